"""Which boards there are, and what each should show now. Sending them is the cogs' job."""

from collections.abc import Callable
from typing import NamedTuple

from bot.errors import Refusal
from bot.game.audience.board import Overview, overview
from bot.game.context import Caller, GameContext
from bot.game.service import GameService
from bot.store.records import Board


class BoardKey(NamedTuple):
    guild_id: int
    message_id: int


def first_draft(ctx: GameContext) -> Overview:
    ctx.require_referee("open a board")
    if ctx.caller.bot_lacks:
        raise Refusal(f"The bot cannot keep a board here. Give it {', '.join(ctx.caller.bot_lacks)} first.")
    return overview(ctx)


async def add(service: GameService, guild_id: int, board: Board) -> None:
    """It retires any other in its channel."""
    async with service.store.transaction(guild_id) as queries:
        await queries.add_board(board)


async def close(service: GameService, caller: Caller) -> None:
    async with service.open(caller) as (queries, ctx):
        ctx.require_referee("close a board")
        if not any(board.channel_id == caller.channel_id for board in ctx.record.boards):
            raise Refusal("This channel has no board to close. /board opens one.")
        await queries.retire_board(caller.channel_id)


async def present(service: GameService, key: BoardKey, now: float) -> tuple[Board | None, Overview | None]:
    """A board has no overview once its channel has stopped showing its game, or has changed in privacy."""
    async with service.store.transaction(key.guild_id) as queries:
        board = await queries.board(key.message_id)
        record = await queries.game_in(board.channel_id, board.parent_id) if board else None
    if not board or not record or (record.id, record.private) != (board.game_id, board.private):
        return board, None
    ctx = await service.context(record, Caller(key.guild_id, board.channel_id, 0, now))
    return board, await service.work(key.guild_id, lambda: overview(ctx))


async def settle(service: GameService, key: BoardKey, up_to_date: Callable[[], bool]) -> None:
    """Note that a restart need not edit it. That is asked in the transaction, where no change can slip between."""
    async with service.store.transaction(key.guild_id) as queries:
        if up_to_date():
            await queries.settle_board(key.message_id)


async def forget(service: GameService, key: BoardKey, why: str = "") -> None:
    """With a reason, the referee hears it at their next command."""
    async with service.store.transaction(key.guild_id) as queries:
        board = await queries.board(key.message_id)
        await queries.drop_board(key.message_id)
        if board and why and (record := await queries.game(board.game_id)):
            text = f"The board in <#{board.channel_id}> is closed: {why}. `/board` opens a new one."
            await queries.set_notice(record.id, f"{record.notice}\n{text}".strip())
