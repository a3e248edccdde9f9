"""Looking back, and going back."""

from dataclasses import dataclass

import msgspec

from bot import limits
from bot.errors import Refusal
from bot.game.context import Caller
from bot.game.messages import Answer
from bot.game.notices import Summary, Undone
from bot.game.result import Result
from bot.game.service import GameService
from bot.store.records import Audience, HistoryLine

PAGE_LINES = 25
REST_LINES = 100


async def step(service: GameService, caller: Caller, *, back: bool) -> Answer:
    """Undo, or redo, one whole action."""
    async with service.open(caller) as (queries, now):
        now.require_referee("undo or redo")
        record = now.record
        target = record.revision + (-1 if back else 1)
        action = await queries.revision(record.id, max(record.revision, target))
        if not action or not await queries.revision(record.id, target):
            if not back:
                raise Refusal("There is nothing to redo: that follows an /undo.")
            why = f"it goes back {limits.UNDO} actions at most" if record.revision else "the game is as it began"
            raise Refusal(f"There is nothing to undo: {why}.")
        await queries.move_to(record.id, target)
        await queries.drop_posts_of(record.id, action[0])
        moved = await queries.game_in(*caller.place)
        assert moved
        ctx = await service.context(moved, caller)
        summary = msgspec.json.decode(action[1], type=Summary)
        if summary.full:  # an action that said nothing has no entry of its own
            await queries.mark_undone(record.id, action[0], back)
        ctx.events.append(Undone("", "↩️ Undone" if back else "↪️ Redone", summary))
        if ctx.game.elapsed != now.game.elapsed:
            today = ctx.timeline.today
            ctx.say(f"It is round {ctx.timeline.round:,}{today and f', {today}'}.")
        if ctx.clock and summary.public:  # a pause would tell the table that something secret was undone
            ctx.stop_clock()
            ctx.say("⏸️ The clock is paused. `/round auto` starts it again.")
        return await service.perform(queries, ctx, lambda _: Result(undoable=False))


@dataclass(frozen=True, slots=True)
class Page:
    game_id: str
    lines: list[HistoryLine]  # from `start` outwards; one more than a page, if there are more that way
    start: int
    size: int
    character: tuple[str, str] | None = None  # id and name
    anchor: str = ""  # the token of the entry that `start` counts from, so that later ones shift nothing
    newer: bool = False


async def read(
    service: GameService,
    caller: Caller,
    name: str | None = None,
    character_id: str = "",
    start: int = 0,
    anchor: str = "",
    newer: bool = False,
) -> Page:
    """The lines from `start` back, where 0 is the latest; or with `newer`, those that came after it."""
    async with service.open(caller) as (queries, ctx):
        c = ctx.find(name) if name is not None else ctx.pressed(character_id) if character_id else None
        audience = Audience.FULL if ctx.referee else Audience.PUBLIC
        barred = ctx.viewer().barred_tags()
        game_id = ctx.record.id
        newest = await queries.entry_of(game_id, anchor) if anchor else ctx.record.entry
        first = max(0, start - PAGE_LINES) if newer else start
        most = start - first if newer else PAGE_LINES + 1
        lines = await queries.history(game_id, audience, barred, c.id if c else "", newest, first, most)
        if lines and not anchor:
            anchor = await queries.token_of(game_id, lines[0].entry)
        return Page(
            game_id, lines[::-1] if newer else lines, start, PAGE_LINES, (c.id, c.name) if c else None, anchor, newer
        )


async def rest_of(service: GameService, caller: Caller, token: str, audience: int, start: int) -> Page:
    """What did not fit in an action's message."""
    async with service.open(caller) as (queries, ctx):
        if audience != Audience.PUBLIC:
            ctx.require_referee("read the referee's version")
        barred = ctx.viewer().barred_tags()
        entry = await queries.entry_of(ctx.record.id, token)
        lines = await queries.entry_lines(ctx.record.id, Audience(audience), barred, entry, start, REST_LINES + 1)
        return Page(ctx.record.id, lines, start, REST_LINES)
