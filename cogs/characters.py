"""/character and /npc."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.game.actions import characters, npcs, weapons
from bot.game.context import GameContext
from bot.rules.model.figures import Figures
from bot.rules.model.types import BloodType, BodyName, Secrecy, Side
from bot.runtime.options import LocationName, group, names, options, weapon_names
from bot.runtime.respond import Interaction, act
from cogs.drafts import open_paste

OWN = {"character": group("controlled")}


def _figures(arguments: dict[str, Any]) -> Figures:
    """The sheet's options, from among a command's arguments."""
    return Figures(*(arguments[field] for field in Figures._fields))


def _id(user: discord.User | None) -> int | None:
    if user and user.bot:
        raise Refusal(f"{user.name} is a bot, and cannot act for a character. Name a person.")
    return user.id if user else None


class Characters(commands.GroupCog, group_name="character", description="Add and change players' characters"):
    @app_commands.command(description="Add a character. Morrow needs con and siz; Twilight needs con")
    @options()
    async def add(
        self,
        interaction: Interaction,
        name: str,
        con: int,
        siz: int | None = None,
        mass: float | None = None,
        strength: int | None = None,
        agl: int | None = None,
        edu: int | None = None,
        first_aid: int | None = None,
        medicine: int | None = None,
        surgery: int | None = None,
        blood_type: BloodType | None = None,
        armor: int | None = None,
        vest: int | None = None,
        helmet: int | None = None,
        body: BodyName | None = None,
        side: Side | None = None,
        player: discord.User | None = None,
    ) -> None:
        figures = _figures(locals())
        await act(interaction, lambda ctx: characters.add(ctx, name, figures, _id(player)))

    @app_commands.command(description="Change a character's sheet, note or player")
    @options(
        OWN,
        name="A new name",
        note="Casts, canes and the like, in up to 200 characters; - removes the note",
        donor="Whether other players may draw blood from them",
        on_duty="Let the bot roll this medic's treatments when the referee passes time with care",
        stand_in="Who may act for them while their player is away; name their own player to end it",
        facility="Where they are, in place of the game's setting (referee only)",
        frozen="Take them out of time: no bleeding, healing or deadlines (referee only)",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: str,
        name: str | None = None,
        con: int | None = None,
        siz: int | None = None,
        mass: float | None = None,
        strength: int | None = None,
        agl: int | None = None,
        edu: int | None = None,
        first_aid: int | None = None,
        medicine: int | None = None,
        surgery: int | None = None,
        blood_type: BloodType | None = None,
        armor: int | None = None,
        vest: int | None = None,
        helmet: int | None = None,
        body: BodyName | None = None,
        side: Side | None = None,
        player: discord.User | None = None,
        note: str | None = None,
        donor: bool | None = None,
        stand_in: discord.User | None = None,
        facility: Literal["field", "hospital", "game"] | None = None,
        frozen: bool | None = None,
        on_duty: bool | None = None,
    ) -> None:
        figures = _figures(locals())

        def change(ctx: GameContext) -> None:
            edit = characters.Edit(figures, name, note, donor, _id(player), _id(stand_in), facility, frozen, on_duty)
            characters.edit(ctx, character, edit)

        await act(interaction, change)

    @app_commands.command(description="Set the armour on one location")
    @options(OWN, location="Where", points="Armour points there")
    async def armor(self, interaction: Interaction, character: str, location: LocationName, points: int) -> None:
        await act(interaction, lambda ctx: characters.set_armor(ctx, character, location, points))

    @app_commands.command(description="Remove a character from the game")
    @options(OWN)
    async def remove(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda ctx: characters.remove(ctx, character))

    @app_commands.command(description="Choose which of your characters acts when you name none")
    @options({"character": names("controlled")}, character="Which")
    async def use(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda ctx: characters.use(ctx, character))

    @app_commands.command(description="Take a character that has no player")
    @options({"character": group("claimable")}, character="Which")
    async def claim(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda ctx: characters.claim(ctx, character))


class Npcs(commands.GroupCog, group_name="npc", description="The referee's characters"):
    @app_commands.command(description="Add NPCs. Figures left out are an average person's")
    @options(
        {"weapon": weapon_names(lambda ctx, _: weapons.to_give(ctx))},
        weapon="One of the game's weapons, for /attack",
        skill="Their skill with it; the weapon's own if left out",
        initiative="A number, or dice like 1d10+12, rolled for each",
        count="How many: 3 makes Guard 1 to Guard 3",
        visibility="veiled, the default: name and plain words. open: all is shown. hidden: players see nothing",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        count: int = 1,
        visibility: Secrecy = "veiled",
        weapon: str | None = None,
        skill: int | None = None,
        initiative: str | None = None,
        con: int | None = None,
        siz: int | None = None,
        mass: float | None = None,
        strength: int | None = None,
        agl: int | None = None,
        edu: int | None = None,
        first_aid: int | None = None,
        medicine: int | None = None,
        surgery: int | None = None,
        blood_type: BloodType | None = None,
        armor: int | None = None,
        vest: int | None = None,
        helmet: int | None = None,
        body: BodyName | None = None,
        side: Side | None = None,
    ) -> None:
        figures = _figures(locals())
        arms = npcs.Arms(weapon, skill, initiative)
        await act(interaction, lambda ctx: npcs.add(ctx, name, count, visibility, figures, arms))

    @app_commands.command(description="Add NPCs from stat blocks, pasted into a form")
    async def paste(self, interaction: Interaction) -> None:
        await open_paste(interaction)

    @app_commands.command(description="Change what players see of an NPC")
    @options({"character": group("npcs")})
    async def visibility(self, interaction: Interaction, character: str, visibility: Secrecy) -> None:
        await act(interaction, lambda ctx: npcs.set_visibility(ctx, character, visibility))

    @app_commands.command(description="Remove every NPC among the foes")
    @options(dead_only="Keep those who live")
    async def clear(self, interaction: Interaction, dead_only: bool = False) -> None:
        await act(interaction, lambda ctx: npcs.clear(ctx, dead_only))
