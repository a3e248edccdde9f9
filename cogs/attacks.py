"""/damage, /check, /weapon, and the Hit form."""

from typing import Any, cast

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.game.actions import attacks, checks, weapons
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer
from bot.rules.interface.checks import SkillCheck
from bot.rules.model.types import AttributeName, DamageType, Difficulty, Location
from bot.runtime import forms
from bot.runtime.options import LocationName, group, options, weapon_names
from bot.runtime.presses import pressed
from bot.runtime.respond import Interaction, act, look, respond, suggest
from bot.views import attacks as views
from bot.views.forms import Form

TO_GIVE = {"name": weapon_names(lambda ctx, _: weapons.to_give(ctx)), "character": group("controlled")}


async def _weapons(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    found = await suggest(interaction, lambda ctx: weapons.suggested(ctx, typed))
    return [Choice(name=views.label(weapon), value=weapon.name) for weapon in found[: views.MOST_CHOICES]]


class Attacks(commands.Cog):
    @app_commands.command(description="Record a hit")
    @options(
        {"amount": _weapons},
        character="Who is hit: a name, or a group like Raider 1-3 or foes",
        amount="Points before armour: a number, dice like 2d6+1, or a weapon",
        location="Where; rolled if left out",
        kind="impaling (the default: bullets, stabs), slashing, crushing, buffeting (concussion) or burn",
        hits="A burst: how many hits, each rolled separately",
        also="More victims, with commas between them, each rolled separately",
        ignore_armor="Take no armour off",
        note="What did it, in up to 200 characters",
    )
    async def damage(
        self,
        interaction: Interaction,
        character: str,
        amount: str,
        location: LocationName | None = None,
        kind: DamageType | None = None,
        hits: int | None = None,
        also: str = "",
        ignore_armor: bool = False,
        note: str = "",
    ) -> None:
        hit_options = attacks.HitOptions(amount, location, kind, hits, ignore_armor, note)

        async def work(caller: Caller) -> Answer:
            service = interaction.client.service
            return await attacks.make(service, caller, lambda ctx: attacks.damage(ctx, character, hit_options, also))

        await respond(interaction, work)

    @app_commands.command(description="Roll any skill, with what wounds and blood loss do to it")
    @options(
        {"character": group("controlled")},
        skill="The skill's figure, as on the character sheet",
        character="Who rolls: a name or a group; your own character if left out",
        uses="Morrow: the part of the body that it needs",
        attribute="Twilight: what is added to the skill; agl if left out",
        difficulty="Twilight: average if left out",
    )
    async def check(
        self,
        interaction: Interaction,
        skill: int,
        character: str | None = None,
        uses: LocationName | None = None,
        attribute: AttributeName | None = None,
        difficulty: Difficulty | None = None,
        modifier: int = 0,
        roll: int | None = None,
    ) -> None:
        asked = SkillCheck(skill, modifier, uses, attribute, difficulty)
        await act(interaction, lambda ctx: checks.check(ctx, character, asked, roll))


class Weapons(commands.GroupCog, group_name="weapon", description="This game's weapons, and who carries them"):
    @app_commands.command(description="Name a weapon, or change one, which keeps what you leave out (referee)")
    @options(
        damage="A number, or dice like 2d6+1",
        kind="impaling at first",
        hits="How many hits one attack makes, or with /attack, how many shots; 1 at first",
        skill="The skill of anyone who is given it without one of their own",
        attribute="Twilight: what is added to the skill; str at first",
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        damage: str,
        kind: DamageType | None = None,
        hits: int | None = None,
        skill: int | None = None,
        attribute: AttributeName | None = None,
    ) -> None:
        await act(interaction, lambda ctx: weapons.add(ctx, name, weapons.Typed(damage, kind, hits, skill, attribute)))

    @app_commands.command(description="Arm a character or a group, or change their skill with a weapon")
    @options(TO_GIVE, name="Which weapon", skill="Their skill with it; the weapon's own if left out")
    async def give(self, interaction: Interaction, name: str, character: str, skill: int | None = None) -> None:
        await act(interaction, lambda ctx: weapons.give(ctx, name, character, skill))

    @app_commands.command(description="Take a weapon from someone, or off the list (referee)")
    @options(TO_GIVE, name="Which weapon", character="A name or a group; if left out, it goes from the whole game")
    async def remove(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        await act(interaction, lambda ctx: weapons.remove(ctx, name, character))

    @app_commands.command(name="list", description="Show the weapons, to you alone")
    async def list_(self, interaction: Interaction) -> None:
        await look(interaction, lambda ctx: views.listing(ctx.record.id, weapons.listing(ctx)))


@pressed("hit")
async def _hit(interaction: Interaction) -> None:
    def form(ctx: GameContext) -> Form:
        return views.hit_form(ctx.record.id, attacks.choices(ctx))

    await forms.open_form(interaction, lambda caller: interaction.client.service.glance(caller, form))


@pressed("hitform")
async def _hit_submitted(interaction: Interaction) -> None:
    victims = forms.picked(interaction, "victims")
    others, weapon, amount, where = (
        forms.typed(interaction, key) for key in ("others", "weapon", "amount", "location")
    )

    def attack(ctx: GameContext) -> attacks.Attack:
        location = cast("Location", where) or None  # the rules refuse one that they do not have
        return attacks.by_form(ctx, victims, others, weapon, amount, location)

    await respond(interaction, lambda caller: attacks.make(interaction.client.service, caller, attack))


@pressed("again")
async def _again(interaction: Interaction, token: str) -> None:
    await respond(interaction, lambda caller: attacks.again(interaction.client.service, caller, token))


@pressed("weapons")
async def _more_weapons(interaction: Interaction, start: int) -> None:
    await look(interaction, lambda ctx: views.listing(ctx.record.id, weapons.listing(ctx), start))
