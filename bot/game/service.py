"""The one path of every change: load, act, tell it for each audience, and store it all in one transaction."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

import msgspec

from bot.errors import Refusal
from bot.game import document
from bot.game.audience import routing
from bot.game.audience.telling import Narrator, Telling, tell
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer
from bot.rules.dice import Dice
from bot.store.ledger import Ledger
from bot.store.records import GameKey
from bot.store.servers import NoGame, Store

T = TypeVar("T")
Action = Callable[[GameContext], None]

_LARGE_STATE = 16_000  # compressed bytes, from which any action takes long enough to be worth a thread


class GameService:
    def __init__(self, store: Store, narrator: Narrator, dice: Dice) -> None:
        self.store = store
        self.dice = dice
        self._narrator = narrator
        self.attended: set[GameKey] = set()  # running clocks whose game has been used since their last round

    @contextlib.asynccontextmanager
    async def open(self, caller: Caller) -> AsyncIterator[tuple[Ledger, GameContext]]:
        """A transaction on the caller's game."""
        async with self.store.transaction(caller.guild_id) as ledger:
            record = await ledger.game_in(*caller.place)
            if caller.game_id and (not record or record.id != caller.game_id):
                raise Refusal("That button belongs to a game that has ended, or that is no longer played here.")
            if not record:
                raise NoGame
            ctx = GameContext(record, caller, self.dice)
            if record.clock:
                self.attended.add(GameKey(caller.guild_id, record.id))
            try:
                yield ledger, ctx
            except Refusal as refusal:
                refusal.text = ctx.sight().wording(refusal)
                raise

    async def look(self, caller: Caller, query: Callable[[GameContext], T]) -> T:
        """Read the game. The query runs off the event loop, and after the file is free again."""
        async with self.open(caller) as (_, ctx):
            pass
        return await asyncio.to_thread(query, ctx)

    async def show(self, caller: Caller, query: Callable[[GameContext], Answer]) -> Answer:
        """A look that answers a command."""
        ctx, answer = await self.look(caller, lambda ctx: (ctx, query(ctx)))
        if ctx.record.notice:
            async with self.store.transaction(caller.guild_id) as ledger:
                await routing.hand_over_notice(ledger, ctx, answer)
        return answer

    async def act(self, caller: Caller, action: Action, *, heavy: bool = False) -> Answer:
        async with self.open(caller) as (ledger, ctx):
            return await self.perform(ledger, ctx, action, heavy=heavy)

    async def perform(
        self, ledger: Ledger, ctx: GameContext, action: Action = lambda _: None, *, heavy: bool = False
    ) -> Answer:
        """Run an action in an open transaction, store it, and answer the caller."""
        telling = await self.record(ledger, ctx, action, heavy=heavy)
        return await routing.answer(ledger, ctx, telling)

    async def record(self, ledger: Ledger, ctx: GameContext, action: Action, *, heavy: bool) -> Telling:
        """Run an action and write what it did. A `heavy` one may take long, so it runs off the event loop."""
        record = ctx.record

        def work() -> tuple[Telling, bytes | None]:
            action(ctx)
            return tell(ctx, self._narrator), document.pack(ctx.game) if ctx.undoable else None

        telling, state = await asyncio.to_thread(work) if heavy or len(record.state) > _LARGE_STATE else work()
        revision = record.revision + 1
        entry = record.entry + bool(telling.history)
        if state:
            await ledger.add_revision(record.id, revision, entry, msgspec.json.encode(telling.summary), state)
        if telling.history:
            await ledger.add_history(record.id, telling.history)
        if ctx.people != record.people:
            await ledger.change_people(record.id, record.people, ctx.people, revision if state else 0)
        if ctx.clock != record.clock:
            await ledger.set_clock(record.id, ctx.clock)
        return telling
