"""The bot as its cogs see it: the desk, and the machinery that runs in the background."""

from typing import Any

from discord.ext import commands

from bot.game.desk import Desk
from cogs.background import Chores, Schedule
from cogs.courier import Courier


class Host(commands.AutoShardedBot):
    def __init__(self, desk: Desk, **options: Any) -> None:
        super().__init__(commands.when_mentioned, **options)
        self.desk = desk
        self.chores = Chores()
        self.schedule = Schedule(self.chores)
        self.courier = Courier(self, desk, self.schedule, self.chores)
