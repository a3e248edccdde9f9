"""The bot as its cogs see it: the games, and the machinery that runs in the background."""

from typing import Any

from discord.ext import commands

from bot import limits
from bot.game.service import GameService
from cogs.arrivals import Arrivals
from cogs.background import Chores, Schedule
from cogs.courier import Courier
from cogs.keeper import Keeper
from cogs.throttle import Throttle
from cogs.traffic import Traffic


class Host(commands.AutoShardedBot):
    def __init__(self, service: GameService, **options: Any) -> None:
        super().__init__(commands.when_mentioned, **options)
        self.service = service
        self.arrivals = Arrivals()
        self.throttle = Throttle()
        self.typing_throttle = Throttle(limits.KEYSTROKES)
        self.chores = Chores()
        self.schedule = Schedule(self.chores)
        self.traffic = Traffic()
        self.courier = Courier(self, service, self.schedule, self.chores, self.traffic)
        self.keeper = Keeper(self, service, self.schedule, self.chores, self.traffic)
