"""The real-time clock: starting it, its rounds, and pausing it."""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal, quote
from bot.game import readiness
from bot.game.actions import fights, timing
from bot.game.boundaries import pass_time
from bot.game.context import GameContext
from bot.game.result import Result
from bot.rules.combat import turns
from bot.rules.dice import durations
from bot.store.records import Clock


def _start(ctx: GameContext, channel_id: int, seconds: int, care: bool) -> None:
    ctx.clock = Clock(channel_id, seconds, ctx.caller.now_ms + seconds * 1000)
    ctx.pace = replace(ctx.pace, channel_id=channel_id, every=seconds, care=care)
    ctx.people = [p for p in ctx.people if p.role != "ready"]


def _reporting_channel(ctx: GameContext) -> int:
    if ctx.record.private:
        return ctx.record.channel_id
    if lacks := ctx.caller.bot_lacks:
        raise Refusal(f"The clock cannot post its reports here. Give the bot {', '.join(lacks)} first.")
    return ctx.caller.channel_id


def auto(ctx: GameContext, every: str | None = None, care: bool | None = None) -> Result:
    """With no pace given, it runs as it last did."""
    ctx.require_referee("start the clock")
    last = ctx.clock.every if ctx.clock else ctx.pace.every
    if every is None and not last:
        raise Refusal("Say how long a round takes, like every:30s. After the first time, it may be left out.")
    seconds = last if every is None else durations.parse(every)
    if not limits.FASTEST_CLOCK <= seconds <= limits.SLOWEST_CLOCK:
        raise Refusal(f"A round takes from 10s to 7d of real time, not {quote(every)}.")
    if care:
        timing.require_carers(ctx)
    if care is None:
        care = every is None and ctx.pace.care
    _start(ctx, _reporting_channel(ctx), seconds, care)
    ctx.say(f"⏱️ The clock is running: a round every {durations.exact(seconds)}{', with care' if care else ''}.")
    sooner = "" if readiness.awaited(ctx) is None else ", or when every player has pressed **Ready**"
    sooner = ", or after the last turn" if ctx.game.fight else sooner
    return Result(
        f"The next falls <t:{int(ctx.caller.now) + seconds}:R>{sooner}. `/round pause` stops it.", undoable=False
    )


def pause(ctx: GameContext) -> Result:
    ctx.require_referee("pause the clock")
    if not ctx.clock:
        raise Refusal("The clock is not running. /round auto starts it.")
    ctx.stop_clock()
    ctx.say(f"⏸️ The clock is paused in round {ctx.timeline.round:,}.")
    return Result(undoable=False)


def resume(ctx: GameContext, elapsed: int) -> None:
    """Play the round that the clock paused before, whatever it brings, and run on."""
    timing.require_this_round(ctx, elapsed)
    if not ctx.pace.every:
        raise Refusal("This game's clock has not run. /round auto starts it.")
    _start(ctx, _reporting_channel(ctx), ctx.pace.every, ctx.pace.care)
    pass_time(ctx, 1, force=True, care=ctx.pace.care)


def timed_round(ctx: GameContext, clock: Clock) -> Result:
    if ctx.game.fight:
        fights.time_is_up(ctx)
    attacks = len(ctx.events)
    if halt := pass_time(ctx, 1, force=False, care=ctx.pace.care):
        rolled = bool(ctx.events)  # by medics on duty
        turns.close_round(ctx.rules_ctx)
        timing.announce(ctx, halt, "⏸️ The clock is paused.")
        ctx.stop_clock()
        footer = "Treat them, then `/round auto` starts it again. **Resume** plays the round as things stand."
        return Result(
            footer, undoable=rolled or ctx.game.fight is not None, in_peril=tuple(halt.who), calls_referee=True
        )
    if clock.idle + 1 >= limits.IDLE_ROUNDS:
        ctx.say(f"⏸️ The clock is paused: nobody has used a command or button for {limits.IDLE_ROUNDS} rounds.")
        ctx.stop_clock()
        return Result("`/round auto` starts it again.", calls_referee=True, boundary_at=attacks)
    # A round that ran late still leaves the next one at least half its time.
    period = clock.every * 1000
    ctx.clock = clock._replace(due_ms=max(clock.due_ms + period, ctx.caller.now_ms + period // 2), idle=clock.idle + 1)
    return Result(boundary_at=attacks)
