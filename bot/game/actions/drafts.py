"""Read a file or a paste. What is not certain waits as a draft, which the referee corrects or adds."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import msgspec

from bot import limits
from bot.errors import Refusal
from bot.game.actions import roster
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer
from bot.game.service import GameService
from bot.readers import formats, lines, workbook
from bot.readers.entries import Entry, Reading
from bot.store.queries import Queries

Way = Literal["shown", "hidden", "written"]  # of adding a draft
_MOST_NOTES = 1_000


class Draft(msgspec.Struct, frozen=True):
    """What is stored. The lines are all that is added, so the referee has seen every figure."""

    text: str
    stat_blocks: bool
    as_written: str  # the lines before their figures were divided by five, if they were
    doubts: list[str]
    left_out: list[str]
    unused: list[str]

    def reading(self, way: Way = "shown") -> Reading:
        reading = lines.read(self.as_written if way == "written" else self.text)
        reading.stat_blocks = self.stat_blocks
        for entry in reading.entries:
            entry.visibility = "hidden" if way == "hidden" and entry.visibility != "player" else entry.visibility
        return reading


class Preview(NamedTuple):
    """A stored draft, and what adding it to the game would do."""

    game_id: str
    token: str
    draft: Draft
    entries: list[Entry]  # none if a line cannot be read
    warnings: list[str]
    fault: str  # why it cannot be added as it is


@contextlib.contextmanager
def _all_or_none() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{refusal.text} Nobody was added.") from None


def _require_referee(ctx: GameContext) -> None:
    ctx.require_referee("add characters from a file or a paste")


def _written(ctx: GameContext, entries: list[Entry]) -> str:
    """An NPC's missing CON or SIZ is an average person's, and is marked."""
    for entry in (each for each in entries if each.visibility != "player"):
        for field in ("con", "siz"):
            if field not in entry.values and (average := getattr(ctx.rules.average, field)):
                entry.values[field] = average
                entry.supplied.add(field)
    return lines.written(entries)


def _draft_of(ctx: GameContext, reading: Reading) -> Draft:
    notes = (list(dict.fromkeys(each))[:_MOST_NOTES] for each in (reading.doubts, reading.left_out, reading.unused))
    return Draft(_written(ctx, reading.entries), reading.stat_blocks, _written(ctx, reading.as_written), *notes)


def _tried(ctx: GameContext, draft: Draft) -> Preview:
    """Add the draft to a game that is then thrown away."""
    preview = Preview(ctx.record.id, secrets.token_hex(6), draft, [], [], "")
    try:
        reading = draft.reading()
        preview = preview._replace(
            draft=msgspec.structs.replace(draft, text=_written(ctx, reading.entries)), entries=reading.entries
        )
        return preview._replace(warnings=roster.create_all(ctx, reading)[1])
    except Refusal as refusal:
        return preview._replace(fault=refusal.text)


async def _keep(queries: Queries, preview: Preview) -> Preview:
    await queries.add_draft(preview.game_id, preview.token, msgspec.json.encode(preview.draft))
    return preview


async def _bring(service: GameService, caller: Caller, read: Callable[[], Reading]) -> Answer | Preview:
    def look(ctx: GameContext) -> Reading | Preview:
        _require_referee(ctx)
        with _all_or_none():
            reading = read()
        return reading if reading.certain else _tried(ctx, _draft_of(ctx, reading))

    found = await service.look(caller, look)
    async with service.open(caller) as (queries, ctx):
        if isinstance(found, Preview):
            return await _keep(queries, found._replace(game_id=ctx.record.id))
        _require_referee(ctx)
        with _all_or_none():
            return await service.perform(queries, ctx, lambda ctx: roster.add(ctx, found))


async def upload(service: GameService, caller: Caller, data: bytes) -> Answer | Preview:
    if not workbook.is_workbook(data):
        return await _bring(service, caller, lambda: formats.of_file(data))
    await service.glance(caller, _require_referee)
    book = await asyncio.to_thread(workbook.unpack, data)  # it only waits, so it takes no turn among the workers
    return await _bring(service, caller, lambda: formats.of_workbook(book))


async def paste(service: GameService, caller: Caller, text: str) -> Answer | Preview:
    return await _bring(service, caller, lambda: formats.of_paste(text))


async def _stored(queries: Queries, ctx: GameContext, token: str) -> Draft:
    _require_referee(ctx)
    if not (body := await queries.draft(ctx.record.id, token)):
        raise Refusal(f"That draft has been added or corrected already, or is not among the latest {limits.DRAFTS}.")
    return msgspec.json.decode(body, type=Draft)


async def text_of(service: GameService, caller: Caller, token: str) -> str:
    async with service.open(caller) as (queries, ctx):
        return (await _stored(queries, ctx, token)).text


async def correct(service: GameService, caller: Caller, token: str, text: str) -> Preview:
    """The new draft has a new token, so an Add that was shown beside the old lines adds nothing."""
    async with service.open(caller) as (queries, ctx):
        draft = await _stored(queries, ctx, token)
        if text.split() != draft.text.split():
            draft = msgspec.structs.replace(draft, text=text, as_written="", doubts=[])
        await queries.drop_draft(ctx.record.id, token)
        return await _keep(queries, await service.work(caller.guild_id, lambda: _tried(ctx, draft)))


async def add(service: GameService, caller: Caller, token: str, way: Way) -> Answer:
    async with service.open(caller) as (queries, ctx):
        draft = await _stored(queries, ctx, token)
        with _all_or_none():
            answer = await service.perform(queries, ctx, lambda ctx: roster.add(ctx, draft.reading(way)))
        await queries.drop_draft(ctx.record.id, token)
    answer.redraws = answer.private
    return answer
