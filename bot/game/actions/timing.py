"""Moving the game's time on."""

import dataclasses

from msgspec.structs import replace

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game.boundaries import announced, pass_time
from bot.game.context import GameContext
from bot.game.notices import NameList
from bot.game.result import Result
from bot.rules import status
from bot.rules.advice.team import could_treat
from bot.rules.care.duty import can_act, medics_on_duty
from bot.rules.care.watch import Halt
from bot.rules.dice import durations
from bot.rules.model.events import Died, DripEnded, Finished, Interrupted
from bot.rules.model.state import Character
from bot.rules.time import calendar, rounds

_PERILS = {
    "last_chance": "This round is the last chance to save",
    "death": "The next round would kill",
    "may_die": "The next round may kill",
}


class NoCarers(Refusal):
    """Its answer carries a button that puts the party on duty."""

    def __init__(self, text: str, game_id: str) -> None:
        super().__init__(text)
        self.game_id = game_id


def _could_go_on_duty(ctx: GameContext) -> list[Character]:
    return [c for c in ctx.table().characters if c.side == "party" and could_treat(c) and not c.on_duty]


def require_carers(ctx: GameContext) -> None:
    medics = medics_on_duty(ctx.game)
    if any(can_act(ctx.rules_ctx, c) for c in medics):
        return
    text = "Nobody is on duty to give care."
    if medics:
        text = f"Nobody on duty can give care: {names.listed([c.name for c in medics])} cannot act."
    viewer = ctx.viewer()
    if dying := [c.name for c in viewer.characters if c.side != "foes" and viewer.forecaster.of(c).dies_in]:
        text += f" Dying: {names.listed(dying)}."
    if any(can_act(ctx.rules_ctx, c) for c in _could_go_on_duty(ctx)):
        raise NoCarers(
            f"{text} Press the button, or name a medic in /character edit, with on_duty:True.", ctx.record.id
        )
    raise Refusal(f"{text} Nobody else in the party can act, so pass the time without care.")


def put_party_on_duty(ctx: GameContext) -> Result:
    ctx.require_referee("put the party on duty")
    if not (medics := _could_go_on_duty(ctx)):
        raise Refusal("All the party who can treat are on duty already.")
    for c in medics:
        c.on_duty = True
    ctx.events.append(NameList("", "⛑️ Now on duty", tuple(c.id for c in medics), deed=True))
    return Result("Repeat the command with `care:True`, and they see to the wounded.")


def announce(ctx: GameContext, halt: Halt, lead: str) -> None:
    """Say who is in peril and why. A last chance that has been announced stops time no more."""
    ctx.events.append(NameList("", f"{lead} {_PERILS[halt.why]}", tuple(halt.who)))
    if halt.why == "last_chance":
        ctx.pace = replace(ctx.pace, announced=(*announced(ctx), *halt.who), announced_at=ctx.game.elapsed)


def _refuse_deaths(ctx: GameContext) -> None:
    deaths = [(ctx.game.character(event.who), event) for event in ctx.events if isinstance(event, Died)]
    start = ctx.before.elapsed
    who = [f"{c.name} in {ctx.rules.span(each.elapsed - start)} (of {each.cause})" for c, each in deaths if not c.npc]
    if who and ctx.game.elapsed - start > 1:
        raise Refusal(
            f"No time has passed, because it would kill {names.listed(who)}. "
            "Treat them, go less far, or add care:True to have medics try; force:True lets it happen."
        )


def advance(
    ctx: GameContext, count: int, force: bool, care: bool, stop: rounds.StopWhen | None = None, *, finish: bool = False
) -> Result:
    """Pass time for a referee's command. With care it is never refused for a death, which would be a free reroll."""
    if not care:
        pass_time(ctx, count, force=True, stop=stop)
        if not force:
            _refuse_deaths(ctx)
        return Result()
    require_carers(ctx)
    halt = pass_time(ctx, count, force=force, care=True, stop=stop, finish=finish)
    if not halt:
        return Result(cared=True)
    if halt.why == "budget":
        return Result("Stopped early: that is as much care as one command works out. Repeat it to go on.", cared=True)
    announce(ctx, halt, "⏸️ Stopped short.")
    onward = "repeat the command" if halt.why == "last_chance" else "press **Next round**, or add `force:True`"
    return Result(f"To go on regardless, {onward}.", cared=True, in_peril=tuple(halt.who))


def end_fight(ctx: GameContext) -> None:
    """End the fight, if one is under way. Whatever passes time by more than rounds does this first."""
    if ctx.game.fight:
        ctx.game.fight = None
        ctx.say(f"🏁 The fight is over, in round {ctx.timeline.round:,}.")


def next_round(ctx: GameContext, count: int = 1, force: bool = False, care: bool = False) -> Result:
    ctx.require_referee("move the clock")
    limits.within("count", count, 1, limits.ROUNDS)
    return advance(ctx, count, force, care)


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
    pass_time(ctx, 1, force=True)


def _at_first_event(ctx: GameContext) -> rounds.StopWhen:
    def signs(c: Character) -> list[str]:
        return [effect.name for effect in status.effects(ctx.game, ctx.rules, c)]

    at_start = {c.id: signs(c) for c in ctx.game.characters if not c.npc}
    seen = 0
    known = ctx.table().names()  # stopping for a hidden NPC would give them away

    def stop(touched: list[Character]) -> bool:
        nonlocal seen
        fresh = ctx.events[seen:]
        seen = len(ctx.events)
        ended = any(isinstance(event, Finished | Interrupted | DripEnded) and event.who in known for event in fresh)
        return ended or any(signs(c) != at_start[c.id] for c in touched if not c.npc)

    return stop


def skip(ctx: GameContext, duration: str, until_event: bool = False, force: bool = False, care: bool = False) -> Result:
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
        return Result()
    end_fight(ctx)
    result = advance(ctx, count, force, care, _at_first_event(ctx) if until_event else None)
    if not result.footer and ctx.game.elapsed - ctx.before.elapsed < count:
        return dataclasses.replace(result, footer="Stopped early, at the first event.")
    return result


def finish(ctx: GameContext, force: bool = False, care: bool = False) -> Result:
    ctx.require_referee("move the clock")
    end_fight(ctx)
    if care:
        result = advance(ctx, ctx.rules.day, force, care, finish=True)
        if not ctx.events and ctx.game.elapsed == ctx.before.elapsed:
            raise Refusal(
                "Those on duty have nothing more to try today. /triage shows what else would help, "
                "and /round skip with care:True passes the days."
            )
        return result

    seen = ctx.table().characters  # waiting for a hidden NPC would give them away

    def waits() -> list[Character]:
        return [c for c in seen if rounds.under_way(ctx.rules_ctx, c)]

    if not waits():
        held = any(c.health.drip and not c.frozen for c in seen)
        why = (
            "A drip that is being held is not waited for"
            if held
            else "No treatment or drip is under way that players can see"
        )
        raise Refusal(f"{why}. To pass time, use /round next or /round skip; or add care:True to have medics work.")
    return advance(ctx, ctx.rules.horizon, force, care, lambda _: not waits())


def tell_time(ctx: GameContext) -> str:
    return f"🕗 It is **{ctx.timeline.date}**."


def set_time(ctx: GameContext, day: int | None, at: str | None) -> None:
    ctx.require_referee("set the calendar")
    calendar.set_date(ctx.game, ctx.rules.round_seconds, day, None if at is None else calendar.time_of_day(at))
    ctx.say(tell_time(ctx))
