"""The real-time clock: starting it, its rounds, and pausing it."""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal, quote
from bot.game import readiness
from bot.game.actions import timing
from bot.game.context import GameContext
from bot.rules.dice import durations
from bot.store.records import Clock


def _start(ctx: GameContext, channel_id: int, seconds: int, care: bool) -> None:
    ctx.clock = Clock(channel_id, seconds, ctx.caller.now_ms + seconds * 1000)
    ctx.pace = replace(ctx.pace, channel_id=channel_id, every=seconds, care=care)
    ctx.people = [p for p in ctx.people if p.role != "ready"]


def _stop(ctx: GameContext, clock: Clock) -> None:
    ctx.pace = replace(ctx.pace, channel_id=clock.channel_id, every=clock.every, paused_at=ctx.game.elapsed)
    ctx.clock = None


def _reporting_channel(ctx: GameContext) -> int:
    if ctx.record.private:
        return ctx.record.channel_id
    if lacks := ctx.caller.bot_lacks:
        raise Refusal(f"The clock cannot post its reports here. Give the bot {', '.join(lacks)} first.")
    return ctx.caller.channel_id


def auto(ctx: GameContext, every: str | None = None, care: bool | None = None) -> None:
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
    ctx.undoable = False
    ctx.say(f"⏱️ The clock is running: a round every {durations.words(seconds)}{', with care' if care else ''}.")
    sooner = "" if readiness.awaited(ctx) is None else ", or when every player has pressed **Ready**"
    ctx.footer = f"The next falls <t:{int(ctx.caller.now) + seconds}:R>{sooner}. `/round pause` stops it."


def pause(ctx: GameContext) -> None:
    ctx.require_referee("pause the clock")
    if not ctx.clock:
        raise Refusal("The clock is not running. /round auto starts it.")
    _stop(ctx, ctx.clock)
    ctx.undoable = False
    ctx.say(f"⏸️ The clock is paused in round {ctx.timeline.round:,}.")


def resume(ctx: GameContext, elapsed: int) -> None:
    """Play the round that the clock paused before, whatever it brings, and run on."""
    timing.require_this_round(ctx, elapsed)
    if not ctx.pace.every:
        raise Refusal("This game's clock has not run. /round auto starts it.")
    _start(ctx, _reporting_channel(ctx), ctx.pace.every, ctx.pace.care)
    timing.watch(ctx, care=ctx.pace.care).run(1, force=True)


def timed_round(ctx: GameContext, clock: Clock) -> None:
    if halt := timing.watch(ctx, care=ctx.pace.care).run(1, force=False):
        ctx.undoable = bool(ctx.events)  # medics on duty may have rolled
        timing.announce(ctx, halt, "⏸️ The clock is paused.")
        ctx.footer = "Treat them, then `/round auto` starts it again. **Resume** plays the round as things stand."
        ctx.can_resume = True
    elif clock.idle + 1 >= limits.IDLE_ROUNDS:
        ctx.say(f"⏸️ The clock is paused: nobody has used a command or button for {limits.IDLE_ROUNDS} rounds.")
        ctx.footer = "`/round auto` starts it again."
    else:
        # A round that ran late still leaves the next one at least half its time.
        period = clock.every * 1000
        due_ms = max(clock.due_ms + period, ctx.caller.now_ms + period // 2)
        ctx.clock = clock._replace(due_ms=due_ms, idle=clock.idle + 1)
        return
    _stop(ctx, clock)
    ctx.calls_referee = True
