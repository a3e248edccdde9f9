"""/referee and /supplies."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.game.actions import referee, stock
from bot.rules.model.types import BloodType
from bot.runtime.options import LocationName, names, options
from bot.runtime.presses import pressed
from bot.runtime.respond import Interaction, act, look
from bot.views import stock as stock_view


class Rulings(commands.GroupCog, group_name="referee", description="The referee's last word"):
    @app_commands.command(description="Take back one mistaken hit, and leave everything else")
    @options({"character": names("all")}, character="Who took it", wound="The wound's number")
    async def strike(self, interaction: Interaction, character: str, wound: int) -> None:
        await act(interaction, lambda ctx: referee.strike(ctx, character, wound))

    @app_commands.command(description="Heal points of damage")
    @options(amount="A number, or dice like 1d6", location="Where; the worst first if left out")
    async def heal(
        self, interaction: Interaction, character: str, amount: str, location: LocationName | None = None
    ) -> None:
        await act(interaction, lambda ctx: referee.heal(ctx, character, amount, location))

    @app_commands.command(description="Set how much blood a character has lost")
    @options(lost="The real loss, in points. Any expander is cleared")
    async def blood(self, interaction: Interaction, character: str, lost: int) -> None:
        await act(interaction, lambda ctx: referee.blood(ctx, character, lost))

    @app_commands.command(description="Stop bleeding, with no roll")
    @options(location="Where; everywhere if left out")
    async def staunch(self, interaction: Interaction, character: str, location: LocationName | None = None) -> None:
        await act(interaction, lambda ctx: referee.staunch(ctx, character, location))

    @app_commands.command(description="Wake an unconscious character")
    @options()
    async def wake(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda ctx: referee.rule(ctx, character, "wake"))

    @app_commands.command(description="Rule that a character is dead")
    @options()
    async def kill(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda ctx: referee.rule(ctx, character, "kill"))

    @app_commands.command(description="Bring a character back, just short of death")
    @options()
    async def revive(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda ctx: referee.rule(ctx, character, "revive"))

    @app_commands.command(description="Break off the treatments that a character is giving or getting")
    @options()
    async def interrupt(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda ctx: referee.rule(ctx, character, "interrupt"))

    @app_commands.command(description="Restore a character to full health")
    @options()
    async def reset(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda ctx: referee.rule(ctx, character, "reset"))

    @app_commands.command(description="Morrow: put someone who is dying of blood loss in a med berth")
    @options(roll="A d100 thrown at the table; the bot rolls if left out")
    async def medberth(self, interaction: Interaction, character: str, roll: int | None = None) -> None:
        await act(interaction, lambda ctx: referee.med_berth(ctx, character, roll))


STOCK_OPTIONS = options(
    dict.fromkeys(("holder", "to", "source"), names("all")),
    count="How many; 1 if left out",
    blood_type="The type, for whole blood",
    holder="Who carries it; the common stock if left out",
    to="Who gets it; the common stock if left out",
    source="Whose it is now; the common stock's if left out",
)


class Supplies(commands.GroupCog, group_name="supplies", description="The party's medical supplies"):
    @app_commands.command(description="See what is in stock, and who carries what")
    async def show(self, interaction: Interaction) -> None:
        await look(interaction, lambda ctx: stock_view.answer(stock.inventory(ctx)))

    @app_commands.command(description="Add supplies. The first of the usual ones starts their counting (referee)")
    @STOCK_OPTIONS
    async def add(
        self,
        interaction: Interaction,
        item: str,
        count: int = 1,
        blood_type: BloodType | None = None,
        holder: str | None = None,
    ) -> None:
        await act(interaction, lambda ctx: stock.change(ctx, True, item, count, blood_type, holder))

    @app_commands.command(description="Remove supplies (referee)")
    @STOCK_OPTIONS
    async def remove(
        self,
        interaction: Interaction,
        item: str,
        count: int = 1,
        blood_type: BloodType | None = None,
        holder: str | None = None,
    ) -> None:
        await act(interaction, lambda ctx: stock.change(ctx, False, item, count, blood_type, holder))

    @app_commands.command(description="Have the plan and care keep the last few for someone who is dying (referee)")
    @options(count="How many to keep; 0 lifts the reserve", blood_type="The type, for whole blood")
    async def keep(self, interaction: Interaction, item: str, count: int, blood_type: BloodType | None = None) -> None:
        await act(interaction, lambda ctx: stock.keep(ctx, item, count, blood_type))

    @app_commands.command(description="Hand supplies over, or take them from or put them in the common stock")
    @app_commands.rename(source="from")
    @STOCK_OPTIONS
    async def give(
        self,
        interaction: Interaction,
        item: str,
        count: int = 1,
        blood_type: BloodType | None = None,
        to: str | None = None,
        source: str | None = None,
    ) -> None:
        await act(interaction, lambda ctx: stock.give(ctx, item, count, blood_type, source, to))


@pressed("supplies")
async def _more_supplies(interaction: Interaction, whose: Literal["table", "secret"], start: int) -> None:
    await look(interaction, lambda ctx: stock_view.answer(stock.inventory(ctx), start, secret=whose == "secret"))
