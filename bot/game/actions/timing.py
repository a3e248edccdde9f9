"""Moving the game's time on."""

from msgspec.structs import replace

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game.context import GameContext
from bot.game.notices import NameList
from bot.game.viewer import Viewer
from bot.rules import status
from bot.rules.care.duty import medics_on_duty
from bot.rules.care.watch import Halt, Watch
from bot.rules.dice import durations
from bot.rules.model.events import Died, DripEnded, Finished, Interrupted
from bot.rules.model.state import Character
from bot.rules.time import calendar, rounds

_PERILS = {
    "last_chance": "This round is the last chance to save",
    "death": "The next round would kill",
    "decision": "It takes a decision to save",
    "drips": "Those on duty can do no more than hang drips for",
}


def require_carers(ctx: GameContext) -> None:
    if not medics_on_duty(ctx.game):
        raise Refusal("Nobody is on duty to give care. Name a medic in /character edit, with on_duty:True.")


def watch(ctx: GameContext, *, care: bool) -> Watch:
    public = [c.id for c in ctx.game.characters if c.visibility != "hidden"]
    announced = list(ctx.pace.announced) if ctx.pace.announced_at == ctx.game.elapsed else []
    return Watch(ctx.rules_ctx, public, announced, with_care=care)


def announce(ctx: GameContext, halt: Halt, lead: str) -> None:
    """Say who is in peril and why. A last chance or a decision that has been announced stops time no more."""
    ctx.in_peril = halt.who
    ctx.events.append(NameList("", f"{lead} {_PERILS[halt.why]}", tuple(halt.who)))
    if halt.why in ("last_chance", "decision"):
        told = ctx.pace.announced if ctx.pace.announced_at == ctx.game.elapsed else ()
        ctx.pace = replace(ctx.pace, announced=(*told, *halt.who), announced_at=ctx.game.elapsed)


def _time_has_passed(ctx: GameContext) -> None:
    calendar.note_advance(ctx.game, ctx.game.elapsed - ctx.before.elapsed, ctx.rules.round_seconds)
    if ctx.clock:  # the round that now begins gets its full time
        ctx.clock = ctx.clock._replace(due_ms=ctx.caller.now_ms + ctx.clock.every * 1000, idle=0)


def _advance(ctx: GameContext, count: int, force: bool, stop: rounds.StopWhen | None = None) -> None:
    rounds.advance(ctx.rules_ctx, count, stop)
    _time_has_passed(ctx)
    deaths = [(ctx.game.character(event.who), event) for event in ctx.events if isinstance(event, Died)]
    start = ctx.before.elapsed
    who = [f"{c.name} in {ctx.rules.span(each.elapsed - start)} (of {each.cause})" for c, each in deaths if not c.npc]
    if who and not force and ctx.game.elapsed - start > 1:
        raise Refusal(
            f"No time has passed, because it would kill {names.listed(who)}. "
            "Treat them, go less far, or add care:True to have medics try; force:True lets it happen."
        )


def _advance_with_care(
    ctx: GameContext, count: int, force: bool, stop: rounds.StopWhen | None = None, *, finish: bool = False
) -> Halt | None:
    """Never refused for a death, since trying again would be a free reroll."""
    require_carers(ctx)
    halt = watch(ctx, care=True).run(count, force=force, finish=finish, stop=stop)
    _time_has_passed(ctx)
    ctx.cared = True
    if halt and halt.why == "budget":
        ctx.footer = "Stopped early: that is as much care as one command works out. Repeat it to go on."
    elif halt:
        announce(ctx, halt, "⏸️ Stopped short.")
        onward = "press **Next round**, or add `force:True`" if halt.why == "death" else "repeat the command"
        ctx.footer = f"To go on regardless, {onward}."
    return halt


def next_round(ctx: GameContext, count: int = 1, force: bool = False, care: bool = False) -> None:
    ctx.require_referee("move the clock")
    limits.within("count", count, 1, limits.ROUNDS)
    if care:
        _advance_with_care(ctx, count, force)
    else:
        _advance(ctx, count, force)


def require_this_round(ctx: GameContext, elapsed: int) -> None:
    """For a button that ends a round."""
    ctx.require_referee("move the clock")
    if elapsed != ctx.game.elapsed:
        raise Refusal(
            f"That button was for the end of {ctx.timeline.name(elapsed)}, and this is round {ctx.timeline.round:,}. "
            "Press the newest one, or use /round next."
        )


def next_by_button(ctx: GameContext, elapsed: int) -> None:
    require_this_round(ctx, elapsed)
    _advance(ctx, 1, force=True)


def _at_first_event(ctx: GameContext) -> rounds.StopWhen:
    def signs(c: Character) -> list[str]:
        return [effect.name for effect in status.effects(ctx.game, ctx.rules, c)]

    at_start = {c.id: signs(c) for c in ctx.game.characters if not c.npc}
    seen = 0
    known = Viewer(ctx.game, ctx.rules, referee=False).names()  # stopping for a hidden NPC would give them away

    def stop(touched: list[Character]) -> bool:
        nonlocal seen
        fresh = ctx.events[seen:]
        seen = len(ctx.events)
        ended = any(isinstance(event, Finished | Interrupted | DripEnded) and event.who in known for event in fresh)
        return ended or any(signs(c) != at_start[c.id] for c in touched if not c.npc)

    return stop


def skip(ctx: GameContext, duration: str, until_event: bool = False, force: bool = False, care: bool = False) -> None:
    ctx.require_referee("move the clock")
    length = durations.read(duration, ctx.rules.round_seconds, ctx.rules.turn)
    if length.most > ctx.rules.horizon:
        verb = "can be" if length.dice else "is"
        raise Refusal(f"One skip covers at most {limits.WEEKS} weeks, and {quote(duration)} {verb} more.")
    count, rolls = length.roll(ctx.rules_ctx.dice)
    if rolls:
        working = " · ".join(f"{roll.expression} → {roll.total}" for roll in rolls)
        ctx.say(f"🎲 `{working}`" + ("" if count else " No time passes."))
    if not count:
        return
    stop = _at_first_event(ctx) if until_event else None
    if not care:
        _advance(ctx, count, force, stop)
    elif _advance_with_care(ctx, count, force, stop):
        return
    if ctx.game.elapsed - ctx.before.elapsed < count:
        ctx.footer = "Stopped early, at the first event."


def finish(ctx: GameContext, force: bool = False, care: bool = False) -> None:
    ctx.require_referee("move the clock")
    if care:
        _advance_with_care(ctx, ctx.rules.day, force, finish=True)
        if not ctx.events and ctx.game.elapsed == ctx.before.elapsed:
            raise Refusal(
                "Those on duty have nothing more to try today. /triage shows what else would help, "
                "and /round skip with care:True passes the days."
            )
        return

    def waits() -> list[Character]:
        return [c for c in ctx.game.characters if rounds.under_way(ctx.rules_ctx, c)]

    if not waits():
        held = any(c.health.drip and not c.frozen for c in ctx.game.characters)
        why = "A drip that is being held is not waited for" if held else "No treatment or drip is under way"
        raise Refusal(f"{why}. To pass time, use /round next or /round skip; or add care:True to have medics work.")
    _advance(ctx, ctx.rules.horizon, force, lambda _: not waits())


def set_time(ctx: GameContext, day: int | None, at: str | None) -> None:
    """With neither, say what time it is."""
    if day is None and at is None:
        ctx.quiet = True
        ctx.undoable = False
    else:
        ctx.require_referee("set the calendar")
    calendar.set_date(ctx.game, ctx.rules.round_seconds, day, None if at is None else calendar.time_of_day(at))
    ctx.say(f"🕗 It is **{ctx.timeline.today}**.")
