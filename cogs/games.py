"""/game."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal, TypeVar

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice, Transform
from discord.ext import commands

from bot.errors import Refusal
from bot.game.actions import drafts, games, house_rules, settings
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer, Line, Message
from bot.game.result import Result
from bot.rules.model.house import Preset
from bot.rules.model.types import Difficulty, Facility, RulesName
from bot.rules.sets.catalog import RULE_SETS
from bot.runtime.host import Host
from bot.runtime.options import options
from bot.runtime.outbox_sender import unpingable
from bot.runtime.presses import pressed
from bot.runtime.respond import Interaction, act, download, look, respond
from bot.views import replies
from bot.views.drafts import answer as draft_answer

T = TypeVar("T")


class GameChannel(app_commands.Transformer[Host]):
    """The id of a channel that can hold a game. The library's own list has a type that Discord's schema lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        threads = [kind.news_thread, kind.public_thread, kind.private_thread]
        return [kind.text, kind.voice, kind.news, kind.stage_voice, *threads]

    async def transform(self, _interaction: Interaction, value: AppCommandChannel | AppCommandThread, /) -> int:
        return value.id


async def _making_room(interaction: Interaction, caller: Caller, found: Callable[[], Awaitable[T]]) -> T:
    """On a full server, a game whose channel has been deleted gives way, since no command can reach it to end it."""
    client = interaction.client
    try:
        return await found()
    except games.ServerFull as full:
        for channel_id in full.channels:
            if await client.is_deleted(channel_id):
                await games.discard(client.service, caller.guild_id, channel_id)
                return await found()
        raise


class Games(commands.GroupCog, group_name="game", description="Start, set up, move and end this channel's game"):
    @app_commands.command(description="Start a game in this channel, with you as its referee")
    @app_commands.choices(rules=[Choice(name=f"{key} ({rules.title})", value=key) for key, rules in RULE_SETS.items()])
    @options(rules="Which house rules", name="The game's name")
    async def start(self, interaction: Interaction, rules: RulesName, name: str = "") -> None:
        async def work(caller: Caller) -> Answer:
            start = partial(games.start, interaction.client.service, caller, rules, name)
            return await _making_room(interaction, caller, start)

        await respond(interaction, work)

    @app_commands.command(description="Change the game's settings; with no option, show them")
    @options(
        facility="Where everyone is, for surgery and healing (field at first)",
        one_point_left="Morrow: a location with one point left halves what uses it (on at first)",
        instant_treatment="Treatments land at once; drips still take time (off at first)",
        player_rolls="Players may enter dice thrown at the table (off at first)",
        player_damage="Players may wound the NPCs that they can see (off at first)",
        count_supplies="Treatments need supplies (on from the first /supplies add)",
        pings="Ping a player when their character is hit, or crosses a threshold (on at first)",
        reports="Post a report at every_round (at first), or only on changes, which suits a /board",
    )
    async def settings(
        self,
        interaction: Interaction,
        facility: Facility | None = None,
        one_point_left: bool | None = None,
        instant_treatment: bool | None = None,
        player_rolls: bool | None = None,
        player_damage: bool | None = None,
        count_supplies: bool | None = None,
        pings: bool | None = None,
        reports: Literal["every_round", "changes"] | None = None,
    ) -> None:
        if given := dict(iter(interaction.namespace)):
            await act(interaction, lambda ctx: settings.change(ctx, given))
        else:
            await look(interaction, lambda ctx: replies.plain(settings.show(ctx)))

    @app_commands.command(description="Change the house rules' figures (referee); with no option, show them")
    @options(None, preset="Sets every dial; any given with it go on top", **house_rules.descriptions())
    async def rules(
        self,
        interaction: Interaction,
        preset: Preset | None = None,
        treatments_per_round: int | None = None,
        bleeding_interval: int | None = None,
        drip_rounds: int | None = None,
        healing_hours: int | None = None,
        hospital_healing_hours: int | None = None,
        blood_hours: int | None = None,
        kit_heals: int | None = None,
        kit_used_up: bool | None = None,
        shock_rounds: int | None = None,
        con_roll: Difficulty | None = None,
        surgery_setup_rounds: int | None = None,
    ) -> None:
        dials = {name: figure for name, figure in interaction.namespace if name != "preset"}
        if preset or dials:
            await act(interaction, lambda ctx: house_rules.change(ctx, preset, dials))
        else:
            await look(interaction, lambda ctx: replies.plain(house_rules.show(ctx)))

    @app_commands.command(description="Join this channel to the game in another")
    @options(game_channel="The channel that has the game", private="A referee's replies here show everything, and stay")
    async def link(
        self, interaction: Interaction, game_channel: Transform[int, GameChannel], private: bool = False
    ) -> None:
        async def work(caller: Caller) -> Answer:
            return replies.linked(await games.link(interaction.client.service, caller, game_channel, private), private)

        await respond(interaction, work)

    @app_commands.command(description="Part this channel from the game that it is linked to")
    async def unlink(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Answer:
            await games.unlink(interaction.client.service, caller)
            return replies.plain("This channel is no longer linked to a game.", private=False)

        await respond(interaction, work)

    @app_commands.command(description="Add or remove a referee")
    @options(action="add or remove", who="A person or a role")
    async def referee(
        self,
        interaction: Interaction,
        action: Literal["add", "remove"],
        who: discord.Member | discord.User | discord.Role,
    ) -> None:
        def appoint(ctx: GameContext) -> Result:
            if action == "add" and not isinstance(who, discord.Role) and who.bot:
                raise Refusal(f"{who.name} is a bot, and cannot referee. Name a person or a role.")
            warning = unpingable([who], interaction.app_permissions) if isinstance(who, discord.Role) else ""
            return settings.appoint(ctx, action, who.id, isinstance(who, discord.Role), warning)

        await act(interaction, appoint)

    @app_commands.command(description="Get the whole game as a file, privately")
    async def export(self, interaction: Interaction) -> None:
        text = "The whole game, secrets included. `/game import` restores it, here or on another server."
        await look(interaction, lambda ctx: replies.plain(text, file=games.export(ctx)))

    @app_commands.command(
        name="import", description="Restore an exported game in this channel, with you as its referee"
    )
    @options(file="The JSON file that /game export gave")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        async def work(caller: Caller) -> Answer:
            restore = partial(games.import_game, interaction.client.service, caller, await download(file))
            result = await _making_room(interaction, caller, restore)
            return result if isinstance(result, Answer) else replies.question(result)

        await respond(interaction, work)

    @app_commands.command(
        description="Add characters from a spreadsheet, or NPCs from stat blocks. /help has a template"
    )
    @options(file="A roster (.csv, .xlsx, .ods), stat blocks (.txt), or .json from Foundry or the Encounter Generator")
    async def roster(self, interaction: Interaction, file: discord.Attachment) -> None:
        async def work(caller: Caller) -> Answer:
            return draft_answer(await drafts.upload(interaction.client.service, caller, await download(file)))

        await respond(interaction, work)

    @app_commands.command(description="End the game and delete it. It asks first")
    async def end(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Answer:
            return replies.question(await games.ask_to_end(interaction.client.service, caller))

        await respond(interaction, work)


@pressed("end")
async def _end(interaction: Interaction) -> None:
    async def work(caller: Caller) -> Answer:
        return replies.ended(caller.user_id, await games.end(interaction.client.service, caller))

    await respond(interaction, work, in_place=True)


@pressed("import")
async def _replace(interaction: Interaction, token: str) -> None:
    async def work(caller: Caller) -> Answer:
        answer, replaced = await games.confirm_import(interaction.client.service, caller, token)
        answer.message = Message([Line("The game is replaced. This file holds the old one, as it last was.")])
        answer.private = True
        answer.files = [replaced]
        return answer

    await respond(interaction, work, in_place=True)


@pressed("keep")
async def _keep(interaction: Interaction) -> None:
    async def work(_: Caller) -> Answer:
        return replies.plain("Nothing was changed.")

    await respond(interaction, work, in_place=True)
