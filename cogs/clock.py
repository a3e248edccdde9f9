"""The background clock: timed rounds, and tidying up after servers that have removed the bot."""

import logging
from collections.abc import Iterable

import discord
from discord.ext import commands

from bot.errors import Refusal
from bot.game.background import clock
from bot.runtime.background import now
from bot.runtime.host import Host
from bot.store import removals
from bot.store.faults import StorageFault
from bot.store.records import Clock, GameKey
from bot.store.servers import NoGame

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
        self._running: set[GameKey] = set()

    def _reschedule(self, key: GameKey, clock: Clock | None) -> None:
        if clock:
            self._running.add(key)
            self.bot.schedule.set(("round", key), clock.due_ms / 1000, lambda: self._tick(key))
        else:
            self._running.discard(key)
            self.bot.schedule.cancel(("round", key))
            self.bot.service.attended.discard(key)

    async def _tick(self, key: GameKey) -> None:
        """A round that fails has not happened, so it is simply tried again."""
        self.bot.schedule.set(("round", key), now() + RETRY_SECONDS, lambda: self._tick(key))
        try:
            with self.bot.traffic.timed_round(key.guild_id):
                await clock.tick(self.bot.service, key, now())
        except NoGame:
            self._reschedule(key, None)
        except Refusal:
            return
        self.bot.outbox_sender.wake(key)

    async def _resume(self, guild_id: int) -> None:
        try:
            for key in await clock.resume(self.bot.service, guild_id, now()):
                self.bot.outbox_sender.wake(key)
        except StorageFault:
            self.bot.schedule.set(("resume", guild_id), now() + RESUME_RETRY_SECONDS, lambda: self._resume(guild_id))
        except NoGame:
            pass  # no game was ever started there

    def _own_files(self) -> list[int]:
        """REST knows nothing of shards, so each process must keep to its own servers."""
        count = self.bot.shard_count or 1
        shards = self.bot.shard_ids
        return [guild_id for guild_id in self.store.guild_ids() if not shards or (guild_id >> 22) % count in shards]

    async def _resume_each(self, guild_ids: Iterable[int]) -> None:
        for guild_id in guild_ids:
            try:
                await self._resume(guild_id)
            except Exception:
                log.exception("Server %d: its clocks could not be resumed", guild_id)

    async def _resume_all(self) -> None:
        await self._resume_each(filter(self.bot.get_guild, self._own_files()))

    async def _sweep(self) -> None:
        """Servers in an outage stay among the bot's own, so only a removal counts."""
        self.bot.schedule.set("sweep", now() + SWEEP_SECONDS, self._sweep)
        if not any(shard.is_closed() for shard in self.bot.shards.values()):
            await removals.reconcile(self.store, self._own_files(), {guild.id for guild in self.bot.guilds}, now())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            self.bot.task_set.start(self._resume_all)
            self.bot.task_set.start(self._sweep)

    @commands.Cog.listener()
    async def on_time_jump(self, seconds: float) -> None:
        """Sleep counts as downtime, and so does a change of the machine's time."""
        self.bot.task_set.adopt_current()
        for key in self._running:
            self.bot.schedule.cancel(("round", key))
        self.bot.schedule.time_jumped(seconds)
        await self._resume_each({key.guild_id for key in self._running})

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A server that installed only the commands is not among the bot's own. Use shows that it has not left."""
        if interaction.guild_id and not self.bot.get_guild(interaction.guild_id):
            removals.note_present(self.store, interaction.guild_id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        removals.note_present(self.store, guild.id)
        await self._resume(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        removals.note_removed(self.store, guild.id, now())
