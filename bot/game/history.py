"""Looking back, and going back."""

from dataclasses import dataclass

import msgspec

from bot import limits
from bot.errors import Refusal
from bot.game.desk import Desk
from bot.game.messages import Answer
from bot.game.notices import Recalled, Summary
from bot.game.table import Caller, Table
from bot.store.records import Audience, HistoryLine

PAGE_LINES = 25
REST_LINES = 100


async def step(desk: Desk, caller: Caller, *, back: bool) -> Answer:
    """Undo, or redo, one whole action."""
    async with desk.open(caller) as (ledger, now):
        now.require_referee("undo or redo")
        record = now.record
        target = record.revision + (-1 if back else 1)
        action = await ledger.revision(record.id, max(record.revision, target))
        if not action or not await ledger.revision(record.id, target):
            further = f"undo: it goes back {limits.UNDO} actions at most" if back else "redo: that follows an /undo"
            raise Refusal(f"There is nothing to {further}.")
        await ledger.move_to(record.id, target)
        await ledger.drop_posts_of(record.id, action[0])
        moved = await ledger.game_in(*caller.place)
        assert moved
        t = Table(moved, caller, desk.dice)
        t.undoable = False
        t.play.events.append(
            Recalled("", "↩️ Undone" if back else "↪️ Redone", msgspec.json.decode(action[1], type=Summary))
        )
        if t.game.elapsed != now.game.elapsed:
            t.say(f"It is round {t.game.elapsed + 1:,}.")
        if t.clock:
            t.clock = None
            t.say("⏸️ The clock is paused.")
        return await desk.perform(ledger, t)


@dataclass(frozen=True, slots=True)
class Page:
    game_id: str
    lines: list[HistoryLine]  # one more than a page, if there are more
    start: int
    size: int
    character: tuple[str, str] | None = None  # id and name


async def read(desk: Desk, caller: Caller, name: str | None = None, character_id: str = "", start: int = 0) -> Page:
    async with desk.open(caller) as (ledger, t):
        c = t.find(name) if name is not None else t.pressed(character_id) if character_id else None
        audience, barred = Audience.FULL if t.referee else Audience.PUBLIC, t.sight().barred_tags()
        lines = await ledger.history(t.record.id, audience, barred, c.id if c else "", None, start, PAGE_LINES + 1)
        return Page(t.record.id, lines, start, PAGE_LINES, (c.id, c.name) if c else None)


async def rest_of(desk: Desk, caller: Caller, token: str, audience: int, start: int) -> Page:
    """What did not fit in an action's message."""
    async with desk.open(caller) as (ledger, t):
        if audience != Audience.PUBLIC:
            t.require_referee("read the referee's version")
        barred = t.sight().barred_tags()
        lines = await ledger.history(t.record.id, Audience(audience), barred, "", token, start, REST_LINES + 1)
        return Page(t.record.id, lines, start, REST_LINES)
