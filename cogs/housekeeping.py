"""Delete what nobody can reach any more: a server's data once the bot is removed, and a deleted channel's game."""

import asyncio
import contextlib

import discord
from discord.ext import commands

from bot.errors import Refusal
from bot.runtime.background import now
from bot.runtime.host import Host
from bot.store import removals

SWEEP_SECONDS = 6 * 3600


class Housekeeper(commands.Cog):
    def __init__(self, bot: Host) -> None:
        self.bot = bot
        self.store = bot.service.store
        self._asking = asyncio.Lock()  # a start may have thousands of archived threads to ask about

    async def _sweep(self) -> None:
        """Servers in an outage stay among the bot's own, so only a removal counts."""
        self.bot.task_set.schedule("sweep", SWEEP_SECONDS, self._sweep)
        if not any(shard.is_closed() for shard in self.bot.shards.values()):
            stored = filter(self.bot.serves, removals.stored(self.store))
            await removals.reconcile(self.store, stored, {guild.id for guild in self.bot.guilds}, now())

    async def _review_channels(self, guild_id: int) -> None:
        """Date the games' channels that Discord has deleted, and delete each game that has had none for 30 days."""
        self.bot.task_set.adopt_current()
        guild = self.bot.get_guild(guild_id)
        if not guild or guild.unavailable:
            return
        with contextlib.suppress(Refusal):  # no games there, or a storage fault, which the store has logged
            async with self.store.transaction(guild_id) as queries:
                channels = await queries.channels()
            deleted = [each for each, date in channels.items() if not date and await self._is_deleted(guild, each)]
            if not deleted and not any(channels.values()):
                return
            if due := await removals.expire_games(self.store, guild_id, deleted, now()):
                self.bot.task_set.schedule(("channels", guild_id), due - now(), lambda: self._review_channels(guild_id))

    async def _is_deleted(self, guild: discord.Guild, channel_id: int) -> bool:
        if guild.get_channel_or_thread(channel_id):
            return False
        async with self._asking:
            return await self.bot.is_deleted(channel_id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.task_set.start(self._sweep)

    @commands.Cog.listener()
    async def on_games_resumed(self, guild_id: int) -> None:
        """A deletion while the bot was away sent no event. The server's file is open now, so looking costs little."""
        await self._review_channels(guild_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._review_channels(channel.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._review_channels(event.guild_id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A server that installed only the commands is not among the bot's own. Use shows that it has not left."""
        if interaction.guild_id and not self.bot.get_guild(interaction.guild_id):
            removals.note_present(self.store, interaction.guild_id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        removals.note_present(self.store, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if self.store.path(guild.id).exists():
            removals.note_removed(self.store, guild.id, now())
