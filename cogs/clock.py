"""Play each running clock's rounds as they fall due. The files are the real schedule, and the timers follow them."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.errors import Refusal
from bot.game.background import clock
from bot.game.readiness import reminder_in
from bot.runtime.background import now
from bot.runtime.host import Host
from bot.store.faults import StorageFault
from bot.store.records import Clock, GameKey
from bot.store.servers import NoGame
from bot.views.turns import reminder

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
RESUME_RETRY_SECONDS = 300


class Timekeeper(commands.Cog):
    def __init__(self, bot: Host) -> None:
        self.bot = bot
        self.store = bot.service.store
        self.store.on_clock = self._reschedule
        self._resumed = False
        self._running: set[GameKey] = set()

    def _reschedule(self, key: GameKey, clock: Clock | None) -> None:
        self.bot.task_set.unschedule(("reminder", key))
        if clock:
            if (wait := reminder_in(clock, now())) is not None:
                self.bot.task_set.schedule(("reminder", key), wait, partial(self._remind, key, clock.due_ms))
            self._running.add(key)
            self.bot.task_set.schedule(("round", key), clock.due_ms / 1000 - now(), lambda: self._tick(key))
        else:
            self._running.discard(key)
            self.bot.task_set.unschedule(("round", key))
            self.bot.service.attended.discard(key)

    async def _tick(self, key: GameKey) -> None:
        """A round that fails has not happened, so it is simply tried again."""
        self.bot.task_set.schedule(("round", key), RETRY_SECONDS, lambda: self._tick(key))
        try:
            with self.bot.traffic.timed_round(key.guild_id):
                await clock.tick(self.bot.service, key, now())
        except NoGame:
            self._reschedule(key, None)
        except Refusal:
            return
        self.bot.outbox_sender.wake(key)

    async def _remind(self, key: GameKey, due_ms: int) -> None:
        with suppress(Refusal):  # the round falls on time all the same
            await clock.remind(self.bot.service, key, now(), due_ms, reminder)
            self.bot.outbox_sender.wake(key)

    async def _resume(self, guild_id: int) -> None:
        try:
            for key in await clock.resume(self.bot.service, guild_id, now()):
                self.bot.outbox_sender.wake(key)
            self.bot.dispatch("games_resumed", guild_id)
        except StorageFault:
            self.bot.task_set.schedule(("resume", guild_id), RESUME_RETRY_SECONDS, lambda: self._resume(guild_id))
        except NoGame:
            pass  # no game was ever started there

    async def _resume_each(self, guild_ids: Iterable[int]) -> None:
        self.bot.task_set.adopt_current()
        for guild_id in guild_ids:
            try:
                await self._resume(guild_id)
            except Exception:
                log.exception("Server %d: its clocks could not be resumed", guild_id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """The bot has only its own shards' servers, so no two processes resume one clock."""
        if not self._resumed:
            self._resumed = True
            await self._resume_each(filter(self.bot.get_guild, self.store.guild_ids()))
            log.info("Ready: resumed %d running clocks", len(self._running))

    @commands.Cog.listener()
    async def on_time_jump(self) -> None:
        """Sleep counts as downtime, and so does a change of the machine's time. No other timer goes by that time."""
        for key in self._running:
            self.bot.task_set.unschedule(("round", key))
        await self._resume_each({key.guild_id for key in self._running})

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._resume(guild.id)
