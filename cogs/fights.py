"""/attack, /fight, /initiative, /pass, and the controls of a turn."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands
from msgspec import Meta

from bot.game import groups
from bot.game.actions import fights, weapons
from bot.rules.combat.attacking import Aim
from bot.rules.model.types import Difficulty
from bot.runtime.options import LocationName, group, options, weapon_names
from bot.runtime.presses import pressed
from bot.runtime.respond import Interaction, act

Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]+\Z")]
OWN = {"character": group("controlled")}


class Turns(commands.Cog):
    @app_commands.command(description="Roll an attack, with all that wounds do to it, and land its hits")
    @options(
        {
            "target": group("targets"),
            "attacker": group("controlled"),
            "weapon": weapon_names(lambda ctx, given: weapons.held_by(groups.actors(ctx, given.attacker, "", ""))),
        },
        target="A name, or a group to be dealt among the attackers",
        attacker="A name, or a group like Raider 1-3 or foes; your own character if left out",
        weapon="One that they carry; the last used if left out",
        location="Where a hit lands; rolled if left out",
        modifier="For range, cover or aim: added to the skill in Morrow, and to the asset in Twilight",
        difficulty="Twilight: average if left out",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        attacker: str | None = None,
        weapon: str | None = None,
        location: LocationName | None = None,
        modifier: int = 0,
        difficulty: Difficulty | None = None,
        roll: int | None = None,
    ) -> None:
        aim = Aim(location, modifier, difficulty, roll)
        await act(interaction, lambda ctx: fights.attack(ctx, target, attacker, weapon, aim))

    @app_commands.command(description="Set a place in the order of a fight. It stays until it is changed")
    @options(
        OWN,
        value="A number, dice like 1d10+12, or none. The highest goes first",
        character="A name, or a group, who each roll; your own character if left out",
    )
    async def initiative(self, interaction: Interaction, value: str, character: str | None = None) -> None:
        await act(interaction, lambda ctx: fights.set_initiative(ctx, value, character))

    @app_commands.command(name="pass", description="Spend this round's action on moving, cover, or anything not rolled")
    @options(OWN, character="A name or a group; your own character if left out")
    async def pass_(self, interaction: Interaction, character: str | None = None) -> None:
        await act(interaction, lambda ctx: fights.pass_turn(ctx, character))


class Fights(commands.GroupCog, group_name="fight", description="Take turns, with one action each a round (referee)"):
    @app_commands.command(description="Start taking turns, from round 1 (referee)")
    async def start(self, interaction: Interaction) -> None:
        await act(interaction, fights.start)

    @app_commands.command(description="Stop taking turns, and see to the wounded and the prisoners (referee)")
    async def end(self, interaction: Interaction) -> None:
        await act(interaction, fights.end)


@pressed("attack")
async def _attack(interaction: Interaction, elapsed: int, token: Token, target: str) -> None:
    await act(interaction, lambda ctx: fights.attack_by_menu(ctx, elapsed, token, target))


@pressed("foes")
async def _foes_attack(interaction: Interaction, elapsed: int, token: Token) -> None:
    await act(interaction, lambda ctx: fights.foes_attack(ctx, elapsed, token))


@pressed("pass")
async def _pass(interaction: Interaction, elapsed: int, token: Token) -> None:
    await act(interaction, lambda ctx: fights.pass_by_button(ctx, elapsed, token))


@pressed("endfight")
async def _end(interaction: Interaction, began: int) -> None:
    await act(interaction, lambda ctx: fights.end(ctx, began))


@pressed("wounded")
async def _wounded(interaction: Interaction) -> None:
    await act(interaction, fights.see_to_the_wounded)


@pressed("prisoners")
async def _prisoners(interaction: Interaction, token: str) -> None:
    await act(interaction, lambda ctx: fights.take_prisoners(ctx, token))
