"""Edit board messages after a game changes. Nothing waits for this, and no failure here touches a game."""

import contextlib
from dataclasses import dataclass
from typing import Any

import discord
import msgspec

from bot.errors import Refusal
from bot.game.background import boards
from bot.game.background.boards import BoardKey
from bot.game.messages import Message
from bot.runtime.background import now
from bot.runtime.channel_writer import ChannelWriter
from bot.runtime.discord_errors import THREAD_ARCHIVED, UNKNOWN_MESSAGE, is_passing, why_closed
from bot.store.records import Board
from bot.store.servers import NoGame
from bot.views import board as view
from bot.views.payload import payload

GATHER = 0.25  # seconds from a change to its edit, in which the reply or the report goes first
REST = 3  # between two edits of one board
LONGEST_REST = 96  # after failures
SPACING = 0.04  # between any two edits, so that a burst of them leaves half of a second's requests to reports
SETTLE = 30  # of quiet, after which a board is noted as up to date: noting each edit would cost a commit


@dataclass(slots=True)
class _Watch:
    outdated: bool = False
    in_hand: bool = False  # queued, being edited or resting, and sure to be looked at again
    shown: int | None = None  # the fingerprint of what the message holds, if that is known
    rest: float = REST


def _fingerprint(message: Message) -> int:
    return hash(msgspec.json.encode(message))


class BoardUpdater(ChannelWriter):
    def __init__(self, *shared: Any) -> None:
        super().__init__(*shared)
        self._watches: dict[BoardKey, _Watch] = {}
        self._queue: list[BoardKey] = []
        self._service.store.on_board = lambda guild_id, message_id: self._outdate(BoardKey(guild_id, message_id))

    # What commands and buttons ask

    async def post(self, guild_id: int, channel_id: int, message: Message) -> discord.Message:
        self._traffic.count()
        sent = await self._channel(guild_id, channel_id).send(**payload(message))
        key = BoardKey(guild_id, sent.id)
        self._watches[key] = _Watch(in_hand=True, shown=_fingerprint(message))
        self._rest(key)
        return sent

    def overwritten(self, key: BoardKey) -> None:
        """A press has edited this message, and may have crossed with an edit of ours."""
        if watch := self._watches.get(key):
            watch.shown = None
            self._outdate(key)

    # Taking turns

    def _outdate(self, key: BoardKey) -> None:
        watch = self._watches.setdefault(key, _Watch())
        watch.outdated = True
        if not watch.in_hand:
            watch.in_hand = True
            self._task_set.schedule(("board", key), GATHER, lambda: self._look_again(key))

    def _rest(self, key: BoardKey) -> None:
        self._task_set.schedule(("board", key), self._watches[key].rest, lambda: self._look_again(key))

    async def _look_again(self, key: BoardKey) -> None:
        watch = self._watches[key]
        if not watch.outdated:
            watch.in_hand = False
            self._task_set.schedule(("board", key), SETTLE, lambda: self._settle(key, watch))
            return
        self._queue.append(key)
        if len(self._queue) == 1:
            self._task_set.schedule("boards", SPACING, self._next_in_turn)

    async def _next_in_turn(self) -> None:
        if not (wait := self._traffic.wait()):
            key = self._queue.pop(0)
            self._traffic.count()
            self._task_set.start(lambda: self._serve(key))
        if self._queue:
            self._task_set.schedule("boards", max(wait, SPACING), self._next_in_turn)

    async def _settle(self, key: BoardKey, watch: _Watch) -> None:
        with contextlib.suppress(Refusal):  # the next start then edits it once more than it need
            await boards.settle(self._service, key, lambda: not watch.in_hand)
        if not watch.in_hand:
            self._watches.pop(key, None)

    # One edit

    async def _serve(self, key: BoardKey) -> None:
        watch = self._watches[key]
        watch.outdated = False
        try:
            await self._bring_up_to_date(key, watch)
            watch.rest = REST
        except NoGame:
            pass  # the server's data is gone
        except Exception as error:
            self._log_failure(key.guild_id, "a board's edit", error)
            watch.outdated = True
            watch.shown = None
            watch.rest = min(2 * watch.rest, LONGEST_REST)
        self._rest(key)

    async def _bring_up_to_date(self, key: BoardKey, watch: _Watch) -> None:
        board, overview = await boards.present(self._service, key, now())
        if not board:
            return
        try:
            if overview:
                await self._show(key, board, watch, view.message(overview))
            else:
                await self._posted(key, board).delete()  # which unpins it, and works in an archived thread too
                await boards.forget(self._service, key)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            why = "its message was deleted" if error.code == UNKNOWN_MESSAGE else why_closed(error)
            await boards.forget(self._service, key, (why or "Discord refused an edit") if overview else "")

    def _posted(self, key: BoardKey, board: Board) -> discord.PartialMessage:
        return self._channel(key.guild_id, board.channel_id).get_partial_message(key.message_id)

    async def _show(self, key: BoardKey, board: Board, watch: _Watch, message: Message) -> None:
        if watch.shown == _fingerprint(message):
            return
        watch.shown = _fingerprint(message)  # before the edit, so that a press meanwhile can clear it
        try:
            await self._posted(key, board).edit(**payload(message))
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED:
                raise
            self._traffic.count(3)
            thread = await self._client.fetch_channel(board.channel_id)
            assert isinstance(thread, discord.Thread)
            await thread.edit(archived=False)
            await self._posted(key, board).edit(**payload(message))
