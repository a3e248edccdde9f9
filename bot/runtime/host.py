"""The bot as its cogs see it: the games, and the machinery that runs in the background."""

from typing import Any

from discord.ext import commands

from bot import limits
from bot.game.service import GameService
from bot.runtime.arrivals import Arrivals
from bot.runtime.background import Schedule, TaskSet
from bot.runtime.board_updater import BoardUpdater
from bot.runtime.outbox_sender import OutboxSender
from bot.runtime.throttle import Throttle
from bot.runtime.traffic import Traffic


class Host(commands.AutoShardedBot):
    def __init__(self, service: GameService, **options: Any) -> None:
        super().__init__(commands.when_mentioned, **options)
        self.service = service
        self.arrivals = Arrivals()
        self.throttle = Throttle()
        self.typing_throttle = Throttle(limits.KEYSTROKES)
        self.task_set = TaskSet()
        self.schedule = Schedule(self.task_set)
        self.traffic = Traffic()
        self.outbox_sender = OutboxSender(self, service, self.schedule, self.task_set, self.traffic)
        self.board_updater = BoardUpdater(self, service, self.schedule, self.task_set, self.traffic)
