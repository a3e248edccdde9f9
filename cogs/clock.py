"""The background clock: timed rounds, and tidying up after servers that have removed the bot."""

import logging

import discord
from discord.ext import commands

from bot.game import clock
from bot.store import removals
from bot.store.records import Clock, GameKey
from bot.store.servers import NoGame, StorageFault
from cogs.background import now
from cogs.host import Host

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
RESUME_RETRY_SECONDS = 300
SWEEP_SECONDS = 6 * 3600


class Timekeeper(commands.Cog):
    def __init__(self, bot: Host) -> None:
        self.bot = bot
        self.store = bot.service.store
        self.store.on_clock = self._reschedule
        self._resumed = False

    def _reschedule(self, key: GameKey, clock: Clock | None) -> None:
        if clock:
            self.bot.schedule.set(("round", key), clock.due_ms / 1000, lambda: self._tick(key))
        else:
            self.bot.schedule.cancel(("round", key))
            self.bot.service.attended.discard(key)

    async def _tick(self, key: GameKey) -> None:
        """A round that fails has not happened, so it is simply tried again."""
        self.bot.schedule.set(("round", key), now() + RETRY_SECONDS, lambda: self._tick(key))
        try:
            await clock.tick(self.bot.service, key, now())
        except StorageFault:
            return
        except NoGame:
            self._reschedule(key, None)
        self.bot.courier.wake(key)

    async def _resume(self, guild_id: int) -> None:
        try:
            for key in await clock.resume(self.bot.service, guild_id, now()):
                self.bot.courier.wake(key)
        except StorageFault:
            self.bot.schedule.set(("resume", guild_id), now() + RESUME_RETRY_SECONDS, lambda: self._resume(guild_id))
        except NoGame:
            pass  # no game was ever started there

    def _own_files(self) -> list[int]:
        """REST knows nothing of shards, so each process must keep to its own servers."""
        count, shards = self.bot.shard_count or 1, self.bot.shard_ids
        return [guild_id for guild_id in self.store.guild_ids() if not shards or (guild_id >> 22) % count in shards]

    async def _resume_all(self) -> None:
        for guild_id in self._own_files():
            if self.bot.get_guild(guild_id):
                try:
                    await self._resume(guild_id)
                except Exception:
                    log.exception("Server %d: its clocks could not be resumed", guild_id)

    async def _sweep(self) -> None:
        """Servers in an outage stay among the bot's own, so only a removal counts."""
        self.bot.schedule.set("sweep", now() + SWEEP_SECONDS, self._sweep)
        if not any(shard.is_closed() for shard in self.bot.shards.values()):
            await removals.reconcile(self.store, self._own_files(), {guild.id for guild in self.bot.guilds}, now())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            self.bot.chores.start(self._resume_all)
            self.bot.chores.start(self._sweep)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        removals.note_present(self.store, guild.id)
        await self._resume(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        removals.note_removed(self.store, guild.id, now())
