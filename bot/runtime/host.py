"""The bot as its cogs see it: the games, and the machinery that runs in the background."""

from typing import Any

from discord.ext import commands

from bot import limits
from bot.game.service import GameService
from bot.runtime.arrivals import Arrivals
from bot.runtime.background import TaskSet
from bot.runtime.board_updater import BoardUpdater
from bot.runtime.discord_errors import FAILED, UNKNOWN_CHANNEL, code_of
from bot.runtime.outbox_sender import OutboxSender
from bot.runtime.throttle import Throttle
from bot.runtime.traffic import Traffic


def serves(shard_ids: list[int] | None, shard_count: int | None, guild_id: int) -> bool:
    """Whether a process with these shards has this server. Files and REST know nothing of shards."""
    return not shard_ids or (guild_id >> 22) % (shard_count or 1) in shard_ids


class Host(commands.AutoShardedBot):
    def __init__(self, service: GameService, backup_days: int, **options: Any) -> None:
        super().__init__(commands.when_mentioned, **options)
        self.service = service
        self.backup_days = backup_days  # for which the process keeps daily copies, as /privacy tells
        self.command_ids: dict[str, int] = {}  # by full name
        self.arrivals = Arrivals()
        self.throttle = Throttle()
        self.typing_throttle = Throttle(limits.KEYSTROKES)
        self.task_set = TaskSet()
        self.traffic = Traffic()
        self.outbox_sender = OutboxSender(self, service, self.task_set, self.traffic)
        self.board_updater = BoardUpdater(self, service, self.task_set, self.traffic)

    def serves(self, guild_id: int) -> bool:
        return serves(self.shard_ids, self.shard_count, guild_id)

    async def is_deleted(self, channel_id: int) -> bool:
        """Whether Discord says that a channel is gone. The cache cannot say, as it lacks archived threads too."""
        if self.get_channel(channel_id):
            return False
        self.traffic.count()
        try:
            await self.fetch_channel(channel_id)
        except FAILED as error:
            return code_of(error) == UNKNOWN_CHANNEL
        return False
