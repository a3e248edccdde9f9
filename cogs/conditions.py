"""/condition."""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.game.actions import conditions
from bot.game.suggestions import MOST_SUGGESTIONS
from bot.rules.model.types import DamageType
from bot.runtime.options import LocationName, options
from bot.runtime.respond import Interaction, act, suggest


async def _sufferers(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await suggest(interaction, lambda ctx: conditions.sufferers(ctx, typed))
    return [Choice(name=name, value=name) for name in found[:MOST_SUGGESTIONS]]


async def _held(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await suggest(interaction, lambda ctx: conditions.suggestions(ctx, interaction.namespace.character, typed))
    return [Choice(name=name, value=name) for name in found[:MOST_SUGGESTIONS]]


class Conditions(commands.GroupCog, group_name="condition", description="Fire, venom, radiation and the like"):
    @app_commands.command(description="Add a condition that comes on, does harm, costs skill or kills (referee)")
    @options(
        character="Who has it: a name or a group",
        name="What the table calls it, such as Alight or Venom, in up to 40 characters",
        onset="How long until it takes hold, like 10m or 1d4 hours; at once if left out",
        lasts="How long it then holds, like 3 rounds or 2d6 days; until you remove it if left out",
        penalty="Taken off skills in Morrow, and off assets in Twilight, while it holds",
        damage="Points or dice, again and again, to one growing wound. Armour does not help",
        every="How often the damage is rolled, like 1h; every round if left out",
        location="Where the damage goes; the chest if left out. In Twilight, buffeting goes to the body",
        kind="The damage's type; buffeting if left out, which never bleeds or maims. Fire is burn",
        fatal="It kills when it ends, unless you remove it first. Needs lasts",
    )
    async def add(
        self,
        interaction: Interaction,
        character: str,
        name: str,
        onset: str | None = None,
        lasts: str | None = None,
        penalty: int = 0,
        damage: str | None = None,
        every: str | None = None,
        location: LocationName | None = None,
        kind: DamageType | None = None,
        fatal: bool = False,
    ) -> None:
        typed = conditions.Typed(onset, lasts, penalty, damage, every, location, kind, fatal)
        await act(interaction, lambda ctx: conditions.add(ctx, character, name, typed))

    @app_commands.command(description="End a condition: the fire is out, or the cure is given. Wounds stay (referee)")
    @options(
        {"character": _sufferers, "name": _held}, character="Who has it: a name or a group", name="Which condition"
    )
    async def remove(self, interaction: Interaction, character: str, name: str) -> None:
        await act(interaction, lambda ctx: conditions.remove(ctx, character, name))
