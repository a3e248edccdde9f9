"""The bot itself: putting it together, syncing its commands, and closing it in order."""

import hashlib
import json
import logging
import random
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.game.service import GameService
from bot.rules.dice.expressions import Dice
from bot.runtime import presses
from bot.runtime.discord_errors import TOO_MANY_SYNCS
from bot.runtime.host import Host
from bot.runtime.respond import Interaction, refuse
from bot.store.servers import Store
from bot.views.reports import narrate
from cogs import (
    attacks,
    boards,
    characters,
    clock,
    conditions,
    fights,
    games,
    housekeeping,
    looking,
    referee,
    rounds,
    treatments,
)

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,
)
COMMAND_COGS: tuple[type[commands.Cog], ...] = (
    games.Games,
    characters.Characters,
    characters.Npcs,
    attacks.Attacks,
    attacks.Weapons,
    fights.Fights,
    fights.Turns,
    treatments.Treatments,
    boards.Boards,
    looking.Looking,
    rounds.Rounds,
    rounds.Undoing,
    referee.Rulings,
    referee.Supplies,
    conditions.Conditions,
    conditions.Cures,
    looking.Privacy,
)
SHUTDOWN_WAIT = 2.5  # seconds, for replies and posts under way
_random = random.SystemRandom()


def fair_dice(sides: int) -> int:
    return _random.randint(1, sides)


class Tree(app_commands.CommandTree[Host]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Commands answer their own errors. This hears of those that never reached one, such as an outdated command."""
        if isinstance(error, app_commands.CommandInvokeError):  # its action may be stored, so invite no repeat
            log.error("Server %s: a reply could not be made", interaction.guild_id, exc_info=error.original)
            return
        if isinstance(error.__cause__, Refusal):  # of an option's value
            await refuse(interaction, error.__cause__)
            return
        log.warning("Server %s: a command could not be run (%s)", interaction.guild_id, type(error).__name__)
        if not interaction.response.is_done() and interaction.type is discord.InteractionType.application_command:
            text = "That command could not be read, perhaps because the bot has just been updated. Try it again."
            await refuse(interaction, Refusal(text))


class Corpsman(Host):
    def __init__(
        self,
        data_dir: Path,
        *,
        shard_ids: list[int] | None = None,
        shard_count: int | None = 1,
        dice: Dice = fair_dice,
        force_sync: bool = False,
        backup_days: int = 0,
    ) -> None:
        """A `shard_count` of None takes the number that Discord recommends."""
        super().__init__(
            GameService(Store(data_dir), narrate, dice),
            backup_days,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            tree_cls=Tree,
            help_command=None,
            max_messages=None,
            shard_ids=shard_ids,
            shard_count=shard_count,
        )
        self._force_sync = force_sync

    async def add_commands(self) -> None:
        for cog in COMMAND_COGS:
            await self.add_cog(cog())

    async def setup_hook(self) -> None:
        await self.add_commands()
        await self.add_cog(clock.Timekeeper(self))
        await self.add_cog(housekeeping.Housekeeper(self))
        self.add_listener(presses.on_interaction)
        registered = await self.tree.fetch_commands()
        if not self.shard_ids or 0 in self.shard_ids:
            registered = await self._sync(registered)
        ids = {command.name: command.id for command in registered}
        self.command_ids = {
            command.qualified_name: ids[top]
            for command in self.tree.walk_commands()
            if isinstance(command, app_commands.Command) and (top := (command.root_parent or command).name) in ids
        }

    async def _sync(self, registered: list[app_commands.AppCommand]) -> list[app_commands.AppCommand]:
        """Only when the commands differ from those last synced, as Discord limits how often they may be created."""
        ours = self.tree.get_commands()
        described = json.dumps([self.application_id, *(command.to_dict(self.tree) for command in ours)], sort_keys=True)
        digest = hashlib.sha256(described.encode()).hexdigest()
        record = self.service.store.folder / "commands.sha256"
        unchanged = not self._force_sync and record.exists() and record.read_bytes() == digest.encode()
        if unchanged and {c.name for c in registered} == {c.name for c in ours}:
            return registered
        try:
            registered = await self.tree.sync()
        except discord.HTTPException as error:
            if error.code != TOO_MANY_SYNCS:
                raise
            log.error("Discord allows no more new commands today, so the old ones stay until the next start")
            return registered
        log.info("Synced %d commands", len(ours))
        try:
            record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            record.write_bytes(digest.encode())
        except OSError as error:
            log.warning("Could not note the sync, so the next start repeats it: %s", error)
        return registered

    @property
    def invite_url(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def close(self) -> None:
        await self.task_set.finish(SHUTDOWN_WAIT)
        try:
            await super().close()
        finally:
            await self.service.close()
