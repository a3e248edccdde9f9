"""Moving the game's time on, and setting the real-time clock that does so."""

from bot import limits
from bot.errors import Refusal, quote
from bot.game import names, readiness
from bot.game.audience.sight import Sight
from bot.game.context import GameContext
from bot.rules import calendar, durations, rounds, status
from bot.rules.events import Died, DripEnded, Finished, Interrupted
from bot.rules.state import Character
from bot.store.records import Clock


def player_deaths(ctx: GameContext) -> list[tuple[Character, Died]]:
    died = [(ctx.game.character(event.who), event) for event in ctx.events if isinstance(event, Died)]
    return [(c, event) for c, event in died if not c.npc]


def _advance(ctx: GameContext, count: int, stop: rounds.StopWhen | None = None) -> None:
    rounds.advance(ctx.play, count, stop)
    calendar.note_advance(ctx.game, ctx.game.elapsed - ctx.before.elapsed, ctx.rules.round_seconds)
    if ctx.clock:  # the round that now begins gets its full time
        ctx.clock = ctx.clock._replace(due_ms=ctx.caller.now_ms + ctx.clock.every * 1000, idle=0)


def _guard(ctx: GameContext, count: int, force: bool) -> None:
    if count > 1 and not force and (deaths := player_deaths(ctx)):
        start = ctx.before.elapsed
        who = [f"{c.name} in {ctx.rules.span(death.elapsed - start)}, of {death.cause}" for c, death in deaths]
        raise Refusal(
            f"No time has passed, because it would kill {names.listed(who)}. "
            "Treat them or go less far; or repeat the command with force:True."
        )


def next_round(ctx: GameContext, count: int = 1, force: bool = False) -> None:
    ctx.require_referee("move the clock")
    limits.within("count", count, 1, limits.ROUNDS)
    _advance(ctx, count)
    _guard(ctx, count, force)


def next_by_button(ctx: GameContext, elapsed: int) -> None:
    ctx.require_referee("move the clock")
    if elapsed != ctx.game.elapsed:
        raise Refusal(
            f"That button was for the end of {ctx.timeline.name(elapsed)}, and this is round {ctx.timeline.round:,}. "
            "Press the newest one, or use /round next."
        )
    _advance(ctx, 1)


def _at_first_event(ctx: GameContext) -> rounds.StopWhen:
    def signs(c: Character) -> list[str]:
        return [effect.name for effect in status.effects(ctx.game, ctx.rules, c)]

    at_start, seen = {c.id: signs(c) for c in ctx.game.characters if not c.npc}, 0

    known = Sight(ctx.game, ctx.rules, referee=False).names()  # stopping for a hidden NPC would give them away

    def stop(touched: list[Character]) -> bool:
        nonlocal seen
        fresh, seen = ctx.events[seen:], len(ctx.events)
        ended = any(isinstance(event, Finished | Interrupted | DripEnded) and event.who in known for event in fresh)
        return ended or any(signs(c) != at_start[c.id] for c in touched if not c.npc)

    return stop


def skip(ctx: GameContext, duration: str, until_event: bool = False, force: bool = False) -> None:
    ctx.require_referee("move the clock")
    length = durations.read(duration, ctx.rules.round_seconds, ctx.rules.turn)
    if length.most > ctx.rules.horizon:
        verb = "can be" if length.dice else "is"
        raise Refusal(f"One skip covers at most {limits.WEEKS} weeks, and {quote(duration)} {verb} more.")
    count, rolls = length.roll(ctx.play.dice)
    if rolls:
        working = " · ".join(f"{roll.expression} → {roll.total}" for roll in rolls)
        ctx.say(f"🎲 `{working}`" + ("" if count else " No time passes."))
    if not count:
        return
    _advance(ctx, count, _at_first_event(ctx) if until_event else None)
    _guard(ctx, count, force)
    if ctx.game.elapsed - ctx.before.elapsed < count:
        ctx.footer = "Stopped early, at the first event."


def finish(ctx: GameContext, force: bool = False) -> None:
    ctx.require_referee("move the clock")

    def busy() -> bool:
        return any(rounds.under_way(ctx.play, c) for c in ctx.game.characters)

    if not any((c.treatments or c.drip) and not c.frozen for c in ctx.game.characters):
        raise Refusal("No treatment or drip is under way. To pass time, use /round next or /round skip.")
    _advance(ctx, ctx.rules.horizon if busy() else 1, lambda _: not busy())
    _guard(ctx, ctx.game.elapsed - ctx.before.elapsed, force)


def auto(ctx: GameContext, every: str) -> None:
    ctx.require_referee("start the clock")
    seconds, caller = durations.parse(every), ctx.caller
    if not limits.FASTEST_CLOCK <= seconds <= limits.SLOWEST_CLOCK:
        raise Refusal(f"A round takes from 10s to 7d of real time, not {quote(every)}.")
    if caller.bot_lacks and not ctx.record.private:
        raise Refusal(f"The clock cannot post its reports here. Give the bot {', '.join(caller.bot_lacks)} first.")
    channel_id = ctx.record.channel_id if ctx.record.private else caller.channel_id
    ctx.undoable = False
    ctx.clock = Clock(channel_id, seconds, caller.now_ms + seconds * 1000)
    ctx.people = [p for p in ctx.people if p.role != "ready"]
    ctx.say(f"⏱️ The clock is running: a round every {durations.words(seconds)}.")
    sooner = "" if readiness.awaited(ctx) is None else ", or when every player has pressed **Ready**"
    ctx.footer = f"The next falls <t:{ctx.clock.due_ms // 1000}:R>{sooner}. `/round pause` stops it."


def pause(ctx: GameContext) -> None:
    ctx.require_referee("pause the clock")
    if not ctx.clock:
        raise Refusal("The clock is not running. /round auto starts it.")
    ctx.clock, ctx.undoable = None, False
    ctx.say(f"⏸️ The clock is paused in round {ctx.timeline.round:,}.")


def set_time(ctx: GameContext, day: int | None, at: str | None) -> None:
    """With neither, say what time it is."""
    if day is None and at is None:
        ctx.quiet = True
        ctx.undoable = False
    else:
        ctx.require_referee("set the calendar")
    calendar.set_date(ctx.game, ctx.rules.round_seconds, day, None if at is None else calendar.time_of_day(at))
    ctx.say(f"🕗 It is **{ctx.timeline.today}**.")
