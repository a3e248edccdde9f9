"""/round, /undo and /redo."""

from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.game.actions import history, ready, real_time, resting, timing
from bot.game.audience.scenes import header_of
from bot.game.background import boards
from bot.game.context import Caller
from bot.game.messages import Answer
from bot.game.service import GameService
from bot.runtime.options import options
from bot.runtime.presses import pressed
from bot.runtime.respond import Interaction, act, look, respond
from bot.views import board, buttons, replies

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

    @app_commands.command(description="Pass time until all the party are able: no penalty is left that can lift")
    @options(care=CARE)
    async def rest(self, interaction: Interaction, care: bool = False, force: bool = False) -> None:
        await act(interaction, lambda ctx: resting.rest(ctx, force, care))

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


async def _by_its_edit(service: GameService, caller: Caller, answer: Answer) -> Answer:
    """A round without news, if it was called from a board, is answered by redrawing that board."""
    if not (answer.no_news and caller.message_id):
        return answer
    try:
        _, overview = await boards.present(service, boards.BoardKey(caller.guild_id, caller.message_id), caller.now)
    except Refusal:  # the round has been played, so it must not seem refused
        return answer
    if overview:
        answer.message = board.message(overview)
        answer.redraws = True
        answer.asides += [answer.unseen] if answer.unseen else []
    return answer


@pressed("next")
async def _next(interaction: Interaction, elapsed: int) -> None:
    service = interaction.client.service

    async def work(caller: Caller) -> Answer:
        answer = await service.act(caller, lambda ctx: timing.next_by_button(ctx, elapsed))
        return await _by_its_edit(service, caller, answer)

    await respond(interaction, work)


@pressed("duty")
async def _duty(interaction: Interaction) -> None:
    await act(interaction, timing.put_party_on_duty)


@pressed("resume")
async def _resume(interaction: Interaction, elapsed: int) -> None:
    await act(interaction, lambda ctx: real_time.resume(ctx, elapsed))


@pressed("ready")
async def _ready(interaction: Interaction, elapsed: int) -> None:
    service = interaction.client.service

    async def work(caller: Caller) -> Answer:
        async with service.open(caller) as (queries, ctx):
            answer = await service.perform(queries, ctx, lambda ctx: ready.press(ctx, elapsed))
        answer.relabelled = next(iter(buttons.ready(header_of(ctx, ctx.viewer()))), None)
        return answer

    await respond(interaction, work)
