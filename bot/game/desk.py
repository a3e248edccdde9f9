"""The one path of every change: load, act, tell it for each audience, and store it all in one transaction."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.game import document, routing
from bot.game.messages import Answer
from bot.game.table import Caller, Table
from bot.game.telling import Narrator, Telling, tell
from bot.rules.dice import Dice
from bot.rules.state import Game
from bot.store.ledger import Ledger
from bot.store.records import GameKey, Record
from bot.store.servers import NoGame, Store

T = TypeVar("T")
Action = Callable[[Table], None]

_LARGE_STATE = 16_000  # compressed bytes, from which any action takes long enough to be worth a thread


class _Last(NamedTuple):
    """A game as its last action stored it, which spares the next from the same place a query and a decoding."""

    caller: Caller
    record: Record
    game: Game


class Desk:
    def __init__(self, store: Store, narrator: Narrator, dice: Dice) -> None:
        self.store = store
        self.dice = dice
        self._narrator = narrator
        self.attended: set[GameKey] = set()  # running clocks whose game has been used since their last round

    @contextlib.asynccontextmanager
    async def open(self, caller: Caller) -> AsyncIterator[tuple[Ledger, Table]]:
        """A transaction on the caller's game."""
        async with self.store.transaction(caller.guild_id) as ledger:
            last = ledger.memo if isinstance(ledger.memo, _Last) and ledger.memo.caller.place == caller.place else None
            record = last.record if last else await ledger.game_in(*caller.place)
            if caller.game_id and (not record or record.id != caller.game_id):
                raise Refusal("That button belongs to a game that has ended, or that is no longer played here.")
            if not record:
                raise NoGame
            t = Table(record, caller, self.dice)
            if last:
                t.before = last.game
            if record.clock:
                self.attended.add(GameKey(caller.guild_id, record.id))
            try:
                yield ledger, t
            except Refusal as refusal:
                refusal.text = t.sight().wording(refusal)
                raise

    async def look(self, caller: Caller, query: Callable[[Table], T]) -> T:
        """Read the game. The query runs off the event loop, and after the file is free again."""
        async with self.open(caller) as (_, t):
            pass
        return await asyncio.to_thread(query, t)

    async def show(self, caller: Caller, query: Callable[[Table], Answer]) -> Answer:
        """A look that answers a command."""
        t, answer = await self.look(caller, lambda t: (t, query(t)))
        if t.record.notice:
            async with self.store.transaction(caller.guild_id) as ledger:
                await routing.hand_over_notice(ledger, t, answer)
        return answer

    async def act(self, caller: Caller, action: Action, *, heavy: bool = False) -> Answer:
        async with self.open(caller) as (ledger, t):
            return await self.perform(ledger, t, action, heavy=heavy)

    async def perform(
        self, ledger: Ledger, t: Table, action: Action = lambda _: None, *, heavy: bool = False
    ) -> Answer:
        """Run an action in an open transaction, store it, and answer the caller."""
        telling, stored = await self.record(ledger, t, action, heavy=heavy)
        answer = await routing.answer(ledger, t, telling)
        if t.people == t.record.people and not stored.notice and len(stored.state) <= _LARGE_STATE:
            ledger.memo = _Last(t.caller, stored, t.game)
        return answer

    async def record(self, ledger: Ledger, t: Table, action: Action, *, heavy: bool) -> tuple[Telling, Record]:
        """Run an action and write what it did. A `heavy` one may take long, so it runs off the event loop."""
        record = t.record

        def work() -> tuple[Telling, bytes | None]:
            action(t)
            return tell(t, self._narrator), document.pack(t.game) if t.undoable and not t.quiet else None

        telling, state = await asyncio.to_thread(work) if heavy or len(record.state) > _LARGE_STATE else work()
        revision, entry = record.revision + bool(state), record.entry + bool(telling.history)
        if state:
            await ledger.add_revision(record.id, revision, entry, msgspec.json.encode(telling.summary), state)
        if telling.history:
            await ledger.add_history(record.id, telling.history)
        if t.people != record.people:
            await ledger.change_people(record.id, record.people, t.people, revision if state else 0)
        if t.clock != record.clock:
            await ledger.set_clock(record.id, t.clock)
        return telling, replace(record, state=state or record.state, revision=revision, entry=entry, clock=t.clock)
