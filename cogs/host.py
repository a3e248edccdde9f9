"""The bot as its cogs see it: the games, and the machinery that runs in the background."""

from typing import Any

from discord.ext import commands

from bot.game.service import GameService
from cogs.background import Chores, Schedule
from cogs.courier import Courier


class Host(commands.AutoShardedBot):
    def __init__(self, service: GameService, **options: Any) -> None:
        super().__init__(commands.when_mentioned, **options)
        self.service = service
        self.chores = Chores()
        self.schedule = Schedule(self.chores)
        self.courier = Courier(self, service, self.schedule, self.chores)
