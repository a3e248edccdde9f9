"""/round, /undo and /redo."""

from discord import app_commands
from discord.ext import commands

from bot.game.actions import history, real_time, timing
from bot.runtime.options import options
from bot.runtime.respond import Interaction, act, look, respond
from bot.views import replies

CARE = "Medics on duty treat their side by themselves, following the advice"


class Rounds(commands.GroupCog, group_name="round", description="Move the game's time on (referee)"):
    @app_commands.command(description="Go to the next round, and report who is bleeding")
    @options(count="How many rounds, up to 1,000", care=CARE)
    async def next(self, interaction: Interaction, count: int = 1, force: bool = False, care: bool = False) -> None:
        await act(interaction, lambda ctx: timing.next_round(ctx, count, force, care))

    @app_commands.command(description="Pass minutes, hours or weeks, with one report")
    @options(
        duration="Like 10m, 1h30m, 3 days, 2 turns or 1d4 hours; up to 52w",
        until_event="Stop early when a player's character crosses a threshold, or a treatment ends",
        care=CARE,
    )
    async def skip(
        self,
        interaction: Interaction,
        duration: str,
        until_event: bool = False,
        force: bool = False,
        care: bool = False,
    ) -> None:
        await act(interaction, lambda ctx: timing.skip(ctx, duration, until_event, force, care))

    @app_commands.command(description="Pass time until every treatment and drip is done")
    @options(care=CARE)
    async def finish(self, interaction: Interaction, force: bool = False, care: bool = False) -> None:
        await act(interaction, lambda ctx: timing.finish(ctx, force, care))

    @app_commands.command(description="Let a real-time clock move the rounds on")
    @options(every="Real time for each round, from 10s to 7d; as it last ran if left out", care=CARE)
    async def auto(self, interaction: Interaction, every: str | None = None, care: bool | None = None) -> None:
        await act(interaction, lambda ctx: real_time.auto(ctx, every, care))

    @app_commands.command(description="Set the day and the time, which moves nothing else")
    @options(day="The day's number; a game starts on Day 1", at="The time of day, like 14:20")
    async def time(self, interaction: Interaction, day: int | None = None, at: str | None = None) -> None:
        if day is None and at is None:
            await look(interaction, lambda ctx: replies.plain(timing.tell_time(ctx)))
        else:
            await act(interaction, lambda ctx: timing.set_time(ctx, day, at))

    @app_commands.command(description="Stop the real-time clock")
    async def pause(self, interaction: Interaction) -> None:
        await act(interaction, real_time.pause)


class Undoing(commands.Cog):
    @app_commands.command(description="Take back the last action, up to 100 times (referee)")
    async def undo(self, interaction: Interaction) -> None:
        await respond(interaction, lambda caller: history.step(interaction.client.service, caller, back=True))

    @app_commands.command(description="Put back what /undo took (referee)")
    async def redo(self, interaction: Interaction) -> None:
        await respond(interaction, lambda caller: history.step(interaction.client.service, caller, back=False))
