"""/condition and /cure."""

from discord import app_commands
from discord.ext import commands

from bot.game.actions import conditions
from bot.game.actions.treatments import Attempt
from bot.rules.model.conditions import Definition
from bot.rules.model.types import CureBy, DamageType, Resistance
from bot.runtime.options import COMPLETERS, LocationName, options, texts
from bot.runtime.presses import pressed
from bot.runtime.respond import Interaction, act, look
from bot.views import conditions as views

_sufferers = texts(lambda ctx, _, typed: conditions.sufferers(ctx, typed))
_held = texts(lambda ctx, given, typed: conditions.suggestions(ctx, given.character or given.patient, typed))
_kept = texts(lambda ctx, _, typed: conditions.kept_names(ctx, typed))
TERMS = options(
    {"name": _kept, "cure_item": COMPLETERS["item"]},
    character="Who has it: a name or a group",
    name="What the table calls it, such as Alight or Venom. A kept one brings its terms",
    onset="How long until it takes hold, like 10m or 1d4 hours; at once if left out",
    lasts="How long it then holds, like 3 rounds or 2d6 days; until it is cured or removed if left out",
    penalty="Taken off skills in Morrow, and off assets in Twilight, while it holds",
    damage="Points or dice, again and again, to one growing wound. Armour does not help",
    every="How often the damage is rolled and a cure may be tried, like 1h; every round if left out",
    location="Where the damage goes; the chest if left out. In Twilight, buffeting goes to the body",
    kind="The damage's type; buffeting if left out, which never bleeds or maims. Fire is burn",
    fatal="It kills when it ends, unless it is cured or removed first. Needs lasts",
    resist="Each rolls CON at this difficulty, and a success keeps it off",
    cure="The skill that /cure rolls; anyone takes no roll, as in beating out flames",
    cure_item="An item that each try at a cure spends, such as antibiotic",
    roll="A d100 (Morrow) or d20 (Twilight) thrown at the table, which stands for every roll to resist",
)


class Conditions(commands.GroupCog, group_name="condition", description="Fire, venom, radiation and the like"):
    @app_commands.command(description="Add a condition that comes on, does harm, costs skill or kills (referee)")
    @TERMS
    async def add(
        self,
        interaction: Interaction,
        character: str,
        name: str,
        onset: str | None = None,
        lasts: str | None = None,
        penalty: int | None = None,
        damage: str | None = None,
        every: str | None = None,
        location: LocationName | None = None,
        kind: DamageType | None = None,
        fatal: bool | None = None,
        resist: Resistance | None = None,
        cure: CureBy | None = None,
        cure_item: str | None = None,
        roll: int | None = None,
    ) -> None:
        typed = Definition(name, onset, lasts, penalty, damage, every, location, kind, fatal, resist, cure, cure_item)
        await act(interaction, lambda ctx: conditions.add(ctx, character, typed, roll))

    @app_commands.command(description="End a condition, with no roll. Its wounds stay (referee)")
    @options(
        {"character": _sufferers, "name": _held}, character="Who has it: a name or a group", name="Which condition"
    )
    async def remove(self, interaction: Interaction, character: str, name: str) -> None:
        await act(interaction, lambda ctx: conditions.remove(ctx, character, name))

    @app_commands.command(description="Keep a condition's terms under its name, or change them (referee)")
    @TERMS
    async def define(
        self,
        interaction: Interaction,
        name: str,
        onset: str | None = None,
        lasts: str | None = None,
        penalty: int | None = None,
        damage: str | None = None,
        every: str | None = None,
        location: LocationName | None = None,
        kind: DamageType | None = None,
        fatal: bool | None = None,
        resist: Resistance | None = None,
        cure: CureBy | None = None,
        cure_item: str | None = None,
    ) -> None:
        typed = Definition(name, onset, lasts, penalty, damage, every, location, kind, fatal, resist, cure, cure_item)
        await act(interaction, lambda ctx: conditions.define(ctx, typed))

    @app_commands.command(name="list", description="Show the kept conditions, to you alone (referee)")
    async def listing(self, interaction: Interaction) -> None:
        await look(interaction, lambda ctx: views.listing(ctx.record.id, conditions.listing(ctx)))

    @app_commands.command(description="Take a condition off the list (referee)")
    @options({"name": _kept}, name="Which kept condition")
    async def forget(self, interaction: Interaction, name: str) -> None:
        await act(interaction, lambda ctx: conditions.forget(ctx, name))


class Cures(commands.Cog):
    @app_commands.command(description="Cure a condition: beat out flames, or give the antidote")
    @options({"condition": _held}, condition="Which condition; the most urgent that has a cure if left out")
    async def cure(
        self,
        interaction: Interaction,
        patient: str | None = None,
        condition: str | None = None,
        medic: str | None = None,
        modifier: int = 0,
        roll: int | None = None,
    ) -> None:
        await act(interaction, lambda ctx: conditions.cure(ctx, Attempt(patient, medic, modifier, roll), condition))


@pressed("conditions")
async def _more_conditions(interaction: Interaction, start: int) -> None:
    await look(interaction, lambda ctx: views.listing(ctx.record.id, conditions.listing(ctx), start))
