"""C10: what a named condition does, such as fire, venom or radiation."""

from functools import lru_cache

from msgspec.structs import replace

from bot.rules.dice import averages, durations, expressions
from bot.rules.dice.expressions import Amount, Luck, Roll
from bot.rules.injury import blood, wounds
from bot.rules.injury.wounding import inflict, wound_of
from bot.rules.interface.condition_rule import BoundaryStep, ConditionRule, Effect
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Harm, NamedCondition
from bot.rules.model.events import Harmed
from bot.rules.model.state import Character, Death, Wound
from bot.rules.model.types import CureBy, Location, named
from bot.rules.treatment.settle import stop_donating

_DICE_A_STEP = 5  # so many take about as long to throw as a character does to look over
_amount = lru_cache(maxsize=1024)(expressions.parse)


def _room(rules: RuleSet, c: Character, harm: Harm) -> int:
    """The points by which its wound may still grow."""
    wound = wound_of(c, harm)
    return rules.largest_growth(c, harm.location) - (wound.points if wound else 0)


@lru_cache(maxsize=1024)
def _expected(amount: str, luck: Luck) -> tuple[int, int]:
    """What a forecast takes an amount to come to: so many points in so many rolls."""
    dice = _amount(amount)
    if luck == "mean" and dice.least != dice.most:
        return averages.mean(dice).as_integer_ratio()
    return dice.least if luck == "least" else dice.most, 1


def _can_harm(ctx: RulesContext, harm: Harm) -> bool:
    return not ctx.luck or _expected(harm.amount, ctx.luck)[0] > 0


def _carried_from(condition: NamedCondition, harm: Harm) -> int:
    return max(harm.rolled_at, condition.starts) if harm.mean_from is None else harm.mean_from


def _next_roll(ctx: RulesContext, c: Character, condition: NamedCondition) -> int | None:
    """Rolls keep step with the onset. None is made while the wound is at its largest, so that time can pass in bulk."""
    harm = condition.harm
    if not harm or _room(ctx.rules, c, harm) <= 0 or not _can_harm(ctx, harm):
        return None
    earliest = max(c.now, harm.rolled_at + 1, condition.starts + 1)
    due = earliest + (condition.starts - earliest) % harm.every
    if ctx.luck == "mean":  # it passes over the rolls that only add to the fraction carried
        points, rolls = _expected(harm.amount, ctx.luck)
        nth = (due - _carried_from(condition, harm)) // harm.every
        next_point = (nth - 1) * points // rolls + 1
        due += (-(-next_point * rolls // points) - nth) * harm.every
    return due if condition.ends is None or due <= condition.ends else None


def _roll(ctx: RulesContext, c: Character, condition: NamedCondition, harm: Harm) -> Roll:
    if not ctx.luck:
        ctx.budget.spend(-(-_amount(harm.amount).dice // _DICE_A_STEP))
        return _amount(harm.amount).roll(ctx.dice)
    points, rolls = _expected(harm.amount, ctx.luck)
    if rolls == 1:
        return Roll(harm.amount, points)
    harm.mean_from = _carried_from(condition, harm)
    nth = (c.now - harm.mean_from) // harm.every
    return Roll(harm.amount, nth * points // rolls - (nth - 1) * points // rolls)


def _do_harm(ctx: RulesContext, c: Character, condition: NamedCondition, harm: Harm) -> None:
    name = condition.name
    roll = _roll(ctx, c, condition, harm)
    harm.rolled_at = c.now
    room = _room(ctx.rules, c, harm)
    points = min(roll.total, room)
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
    ctx.events.insert(place, Harmed(c.id, name, harm.location, roll, points, c.health.lost - lost, points == room))


def _over(c: Character, condition: NamedCondition) -> bool:
    return condition.ends is not None and condition.ends <= c.now


def cured_by(by: CureBy, item: str | None) -> str:
    """How a condition is cured, as plain text."""
    means = " with ".join(filter(None, ["" if by == "anyone" else named(by), item and named(item)]))
    return f"cured by {means}" if means else "anyone can end it"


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
        return durations.counted(rounds, "round") if in_rounds else durations.exact(seconds)

    def due(self, ctx: RulesContext, c: Character, condition: NamedCondition) -> int | None:
        if c.now < condition.starts:
            return condition.starts
        return _next_roll(ctx, c, condition) or condition.ends

    def run(self, ctx: RulesContext, c: Character, condition: NamedCondition, step: BoundaryStep) -> None:
        if step == "bleeding":
            if condition.harm and _next_roll(ctx, c, condition) == c.now:
                _do_harm(ctx, c, condition, condition.harm)
        elif _over(c, condition) and (condition.fatal or step == "expiry"):
            c.lose(condition)
            if condition.fatal:
                wounds.die(ctx, c, Death("condition", c.now, name=condition.name))

    def worsens(self, ctx: RulesContext, c: Character, condition: NamedCondition) -> bool:
        """A wound at its largest counts, since it grows again when it has healed a little."""
        return condition.fatal or bool(condition.harm and _can_harm(ctx, condition.harm))

    def dice(self, condition: NamedCondition) -> Amount | None:
        amount = _amount(condition.harm.amount) if condition.harm else None
        return amount if amount and amount.most > amount.least else None

    def hindrance(self, condition: NamedCondition) -> str | None:
        return f"{condition.name} is over" if condition.penalty else None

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
        facts += [cured_by(remedy.by, remedy.item)] if (remedy := condition.remedy) else []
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
        dangerous = condition.fatal or condition.harm
        return replace(condition, fatal=False, harm=None) if dangerous and not condition.remedy else None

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
        others = c.all_of(NamedCondition)
        if remedy := condition.remedy:
            twins = sum(other.remedy is not None and other.remedy.number == remedy.number for other in others)
            if twins > 1 or remedy.number > c.remedies or remedy.by not in rules.cures or remedy.every > rules.horizon:
                return False
        if not (harm := condition.harm):
            return True
        if harm.wound and sum(other.harm is not None and other.harm.wound == harm.wound for other in others) > 1:
            return False
        return (
            str(_amount(harm.amount)) == harm.amount
            and harm.location in rules.locations
            and harm.every <= rules.horizon
            and harm.rolled_at <= c.now
            and harm.mean_from is None
            and (harm.wound or 0) <= c.hits
        )
