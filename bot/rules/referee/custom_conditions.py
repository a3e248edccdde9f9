"""C10: named conditions, the referee's tool for fire, venom, radiation and the like."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import durations, expressions
from bot.rules.dice.durations import Duration
from bot.rules.dice.expressions import Amount, Roll, all_ones
from bot.rules.injury import blood, wounds
from bot.rules.injury.wounding import inflict, require_room, wound_of
from bot.rules.interface.condition_rule import BoundaryStep, ConditionRule, Effect
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Harm, NamedCondition
from bot.rules.model.events import Harmed
from bot.rules.model.state import Character, Death, Wound
from bot.rules.model.types import DamageType, Location
from bot.rules.treatment.settle import stop_donating
from bot.rules.treatment.treating import require_location

_amount = lru_cache(maxsize=1024)(expressions.parse)


@lru_cache(maxsize=1024)
def _nothing_on_ones(amount: str) -> bool:
    return _amount(amount).total(all_ones) <= 0


def _room(rules: RuleSet, c: Character, harm: Harm) -> int:
    """The points by which its wound may still grow."""
    wound = wound_of(c, harm)
    return rules.largest_growth(c, harm.location) - (wound.points if wound else 0)


def _can_harm(ctx: RulesContext, harm: Harm) -> bool:
    """A forecast has no need to stop for rolls that will all come to 0."""
    return ctx.dice is not all_ones or not _nothing_on_ones(harm.amount)


def _next_roll(ctx: RulesContext, c: Character, condition: NamedCondition) -> int | None:
    """Rolls keep step with the onset. None is made while the wound is at its largest, so that time can pass in bulk."""
    harm = condition.harm
    if not harm or _room(ctx.rules, c, harm) <= 0 or not _can_harm(ctx, harm):
        return None
    earliest = max(c.now, harm.rolled_at + 1, condition.starts + 1)
    due = earliest + (condition.starts - earliest) % harm.every
    return due if condition.ends is None or due <= condition.ends else None


def _do_harm(ctx: RulesContext, c: Character, name: str, harm: Harm) -> None:
    harm.rolled_at = c.now
    roll = _amount(harm.amount).roll(ctx.dice)
    points = min(roll.total, _room(ctx.rules, c, harm))
    if not points:
        return
    lost = c.health.lost
    place = len(ctx.events)
    if wound := wound_of(c, harm):
        wound.points += points
        wound.hit = max(wound.hit, wound.points)
        blood.begin_bleed_period(c.health.parts[harm.location])
        ctx.rules.grown(ctx, c, harm.location, wound, points)
    else:
        harm.wound = c.hits + 1
        inflict(ctx, c, harm.location, Wound(harm.wound, harm.kind, points, points, ctx.game.elapsed + 1, c.now, name))
        stop_donating(ctx, c, "the donor was wounded")
    ctx.events.insert(place, Harmed(c.id, name, harm.location, roll, points, c.health.lost - lost))


def _over(c: Character, condition: NamedCondition) -> bool:
    return condition.ends is not None and condition.ends <= c.now


class NamedConditionRule(ConditionRule[NamedCondition]):
    steps = ("bleeding", "deadlines", "expiry")
    outlasts_death = True  # a death may be struck
    imposed = True

    def __init__(self, round_seconds: int, penalised: str) -> None:
        self._round_seconds = round_seconds
        self._penalised = penalised

    def _period(self, rounds: int) -> str:
        seconds = rounds * self._round_seconds
        in_rounds = rounds <= 12 or (rounds < 100 and seconds % durations.MINUTE)
        return durations.counted(rounds, "round") if in_rounds else durations.words(seconds)

    def due(self, ctx: RulesContext, c: Character, condition: NamedCondition) -> int | None:
        if c.now < condition.starts:
            return condition.starts
        return _next_roll(ctx, c, condition) or condition.ends

    def run(self, ctx: RulesContext, c: Character, condition: NamedCondition, step: BoundaryStep) -> None:
        if step == "bleeding":
            if condition.harm and _next_roll(ctx, c, condition) == c.now:
                _do_harm(ctx, c, condition.name, condition.harm)
        elif _over(c, condition) and (condition.fatal or step == "expiry"):
            c.lose(condition)
            if condition.fatal:
                wounds.die(ctx, c, Death("condition", c.now, name=condition.name))

    def worsens(self, ctx: RulesContext, c: Character, condition: NamedCondition) -> bool:
        """A wound at its largest counts, since it grows again when it has healed a little."""
        return condition.fatal or bool(condition.harm and _can_harm(ctx, condition.harm))

    def may_be_worse(self, condition: NamedCondition) -> bool:
        return bool(condition.harm and _amount(condition.harm.amount).most > _amount(condition.harm.amount).least)

    def kills_at(self, condition: NamedCondition) -> int | None:
        return condition.ends if condition.fatal else None

    def location(self, condition: NamedCondition) -> Location | None:
        return condition.harm.location if condition.harm else None

    def penalty(self, c: Character, condition: NamedCondition) -> int:
        return condition.penalty if condition.starts <= c.now and not _over(c, condition) else 0

    def effect(self, c: Character, condition: NamedCondition) -> Effect:
        name = condition.name
        facts = [f"{self._penalised} −{condition.penalty}"] if condition.penalty else []
        if harm := condition.harm:
            pace = "a round" if harm.every == 1 else f"every {self._period(harm.every)}"
            facts.append(f"{harm.amount} {harm.kind} to the {c.body.name(harm.location)} {pace}")
        facts += ["fatal when it ends"] if condition.fatal else []
        slot = f"named {name}"
        ending = f"{name} is over"
        if c.now >= condition.starts:
            left = None if condition.ends is None else max(1, condition.ends - c.now)
            return Effect(slot, name, ", ".join(facts), ending, left, watched=True)
        facts += [f"will last {self._period(condition.ends - condition.starts)}"] if condition.ends else []
        left = condition.starts - c.now
        return Effect(slot, f"{name} coming on", ", ".join(facts), ending, left, watched=True, countdown="to its onset")

    def look(self, condition: NamedCondition) -> str:
        return condition.name

    def disarmed(self, condition: NamedCondition) -> NamedCondition | None:
        return replace(condition, fatal=False, harm=None) if condition.fatal or condition.harm else None

    def revived(self, c: Character, condition: NamedCondition) -> None:
        """A deadline starts again. Any other has run on meanwhile."""
        if condition.fatal and condition.ends and condition.starts < c.now:
            condition.ends += c.now - condition.starts
            condition.starts = c.now
        elif _over(c, condition):
            c.lose(condition)

    def possible(self, rules: RuleSet, c: Character, condition: NamedCondition) -> bool:
        if condition.starts > c.now + rules.horizon:
            return False
        if condition.ends is None and condition.fatal:
            return False
        if condition.ends is not None and not 0 < condition.ends - condition.starts <= rules.horizon:
            return False
        if not (harm := condition.harm):
            return True
        others = c.all_of(NamedCondition)
        if harm.wound and sum(other.harm is not None and other.harm.wound == harm.wound for other in others) > 1:
            return False
        return (
            str(_amount(harm.amount)) == harm.amount
            and harm.location in rules.locations
            and harm.every <= rules.horizon
            and harm.rolled_at <= c.now
            and (harm.wound or 0) <= c.hits
        )


class Terms(NamedTuple):
    """A condition as the referee gives it. None is an option left out."""

    name: str
    onset: Duration | None = None
    lasts: Duration | None = None
    penalty: int = 0
    damage: Amount | None = None
    every: Duration | None = None
    location: Location | None = None
    kind: DamageType | None = None
    fatal: bool = False


def _check(ctx: RulesContext, c: Character, terms: Terms) -> None:
    if c.health.death:
        raise Refusal(f"{c.name} is dead, and no condition takes hold of the dead. See /referee revive.")
    if len(c.all_of(NamedCondition)) >= limits.CONDITIONS:
        raise Refusal(f"A character has at most {limits.CONDITIONS} named conditions. /condition remove makes room.")
    limits.within("penalty", terms.penalty, 0, limits.SKILL)
    for option, length in (("onset", terms.onset), ("lasts", terms.lasts), ("every", terms.every)):
        if length and length.most > ctx.rules.horizon:
            verb = "can be" if length.dice else "is"
            raise Refusal(f"{option} must be from 1 round to {limits.WEEKS} weeks, and that {verb} more.")
    if terms.fatal and not terms.lasts:
        raise Refusal("A fatal condition kills when it ends. Say when with lasts, such as lasts:2d.")
    if not terms.damage and (terms.every or terms.location or terms.kind):
        raise Refusal("every, location and type describe a condition's damage. Give damage too, or leave them out.")
    if terms.every and terms.lasts and terms.every.least > max(1, terms.lasts.most):
        raise Refusal("That would end before its damage was first rolled. Make every no longer than lasts.")
    require_location(ctx.rules, terms.location)
    if terms.damage:
        require_room(ctx.game)


def add(ctx: RulesContext, c: Character, terms: Terms) -> list[tuple[str, Roll]]:
    """Its lengths of time are rolled once, now. Returns those rolls, each with the name of its option."""
    _check(ctx, c, terms)
    rolls: list[tuple[str, Roll]] = []

    def rounds(option: str, length: Duration | None) -> int:
        if not length:
            return 0
        rolled = length.roll(ctx.dice)
        rolls.extend((option, roll) for roll in rolled.rolls)
        return rolled.rounds

    harm = None
    if terms.damage:
        kind = terms.kind or "buffeting"
        location, _ = ctx.rules.locate(ctx, c, terms.location or "chest", kind)
        harm = Harm(str(terms.damage), 1, location, "buffeting" if location == "body" else kind)
    starts = c.now + rounds("onset", terms.onset)
    ends = starts + max(1, rounds("lasts", terms.lasts)) if terms.lasts else None
    if harm:
        harm.every = max(1, rounds("every", terms.every))
    c.gain(NamedCondition(terms.name, starts, ends, terms.penalty, terms.fatal, harm))
    return rolls
