"""The one path of every change: load, act, tell it for each audience, and store it all in one transaction."""

import contextlib
from collections.abc import AsyncIterator, Callable, Hashable
from functools import partial
from typing import TypeVar

import msgspec

from bot.errors import Refusal
from bot.game.audience import routing
from bot.game.audience.narration import Narration, Narrator, tell
from bot.game.boundaries import Action, play
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer, Receipt
from bot.game.saves import document
from bot.game.workers import Workers
from bot.rules.dice.expressions import Dice
from bot.store import faults
from bot.store.queries import Queries
from bot.store.records import GameKey, GameRecord
from bot.store.servers import NoGame, Store

T = TypeVar("T")

_SMALL_STATE = 2_000  # compressed bytes, up to which reading a game is quicker than handing it to a thread


def _size(record: GameRecord) -> int:
    """Roughly, of its JSON."""
    return 10 * len(record.state)


async def _game_of(queries: Queries, caller: Caller) -> GameRecord:
    record = await queries.game_in(*caller.place)
    if caller.game_id and (not record or record.id != caller.game_id):
        raise Refusal("That button or form belongs to a game that has ended, or that is no longer played here.")
    if not record:
        raise NoGame
    return record


async def store_clock(queries: Queries, ctx: GameContext) -> None:
    """Write what has changed of the real-time clock, and mark the game's boards for an edit."""
    record = ctx.record
    if ctx.pace != record.pace:
        await queries.set_pace(record.id, ctx.pace)
    if ctx.clock != record.clock:
        await queries.set_clock(record.id, ctx.clock)
    if record.boards:
        await queries.outdate_boards(record.id)


class GameService:
    def __init__(self, store: Store, narrator: Narrator, dice: Dice) -> None:
        self.store = store
        self.dice = dice
        self._narrator = narrator
        self.attended: set[GameKey] = set()  # running clocks whose game has been used since their last round
        self._workers = Workers()

    async def close(self) -> None:
        self._workers.close()
        await self.store.close()

    async def work(self, guild_id: int, job: Callable[[], T], size: int = 0) -> T:
        """Run a server's job off the event loop, in its turn. Anything that can take long comes through here."""
        return await self._workers.run(guild_id, job, size)

    async def context(self, record: GameRecord, caller: Caller) -> GameContext:
        read = partial(GameContext, record, caller, self.dice)
        if len(record.state) <= _SMALL_STATE:
            return read()
        return await self.work(caller.guild_id, read, _size(record))

    async def _attend(self, queries: Queries, caller: Caller) -> GameRecord:
        record = await _game_of(queries, caller)
        if record.clock:
            self.attended.add(GameKey(caller.guild_id, record.id))
        return record

    @contextlib.asynccontextmanager
    async def open(self, caller: Caller) -> AsyncIterator[tuple[Queries, GameContext]]:
        """A transaction on the caller's game."""
        async with self.store.transaction(caller.guild_id) as queries:
            yield queries, await self.context(await self._attend(queries, caller), caller)

    async def look(self, caller: Caller, query: Callable[[GameContext], T]) -> T:
        """Read the game. The query runs off the event loop, and after the file is free again."""
        async with self.store.transaction(caller.guild_id) as queries:
            record = await self._attend(queries, caller)
        return await self._ask(caller.guild_id, record, caller, query)

    async def glance(self, caller: Caller, query: Callable[[GameContext], T]) -> T:
        """A quick look at the game as last stored, which waits for none of the server's other work."""
        async with self.store.reading(caller.guild_id) as queries:
            record = await _game_of(queries, caller)
        return await self._ask(("glance", caller.guild_id), record, caller, query)

    async def _ask(self, queue: Hashable, record: GameRecord, caller: Caller, query: Callable[[GameContext], T]) -> T:
        """The game is unpacked only when its turn comes, so that a queue of looks takes little memory."""
        with faults.explained(caller.guild_id):
            return await self._workers.run(queue, lambda: query(GameContext(record, caller, self.dice)), _size(record))

    async def show(self, caller: Caller, query: Callable[[GameContext], Answer]) -> Answer:
        """A look that answers a command."""
        ctx, answer = await self.look(caller, lambda ctx: (ctx, query(ctx)))
        if ctx.record.notice:
            async with self.store.transaction(caller.guild_id) as queries:
                await routing.hand_over_notice(queries, ctx, answer)
        return answer

    async def act(self, caller: Caller, action: Action) -> Answer:
        async with self.open(caller) as (queries, ctx):
            return await self.perform(queries, ctx, action)

    async def perform(self, queries: Queries, ctx: GameContext, action: Action) -> Answer:
        """Run an action in an open transaction, store it, and answer the caller."""
        narration = await self.record(queries, ctx, action)
        answer = await routing.answer(queries, ctx, narration)
        if narration.history:
            key = GameKey(ctx.caller.guild_id, ctx.record.id)
            answer.receipt = Receipt(key, ctx.record.entry + 1, ctx.referee, ctx.record.notice if ctx.referee else "")
        return answer

    async def record(self, queries: Queries, ctx: GameContext, action: Action) -> Narration:
        """Run an action, off the event loop, and write what it did."""
        record = ctx.record

        def work() -> tuple[Narration, bytes | None]:
            result = play(ctx, action)
            return tell(ctx, result, self._narrator), document.pack(ctx.game) if result.undoable else None

        narration, state = await self.work(ctx.caller.guild_id, work, _size(record))
        revision = record.revision + 1
        entry = record.entry + bool(narration.history)
        if state:
            await queries.add_revision(record.id, revision, entry, msgspec.json.encode(narration.summary), state)
        if narration.history:
            await queries.add_history(record.id, narration.history)
        if ctx.people != record.people:
            await queries.change_people(record.id, record.people, ctx.people, revision if state else 0)
        await store_clock(queries, ctx)
        await routing.keep_for_referee(queries, ctx, narration)
        return narration
