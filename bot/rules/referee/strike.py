"""Taking back one mistaken hit, and leaving everything else."""

from bot.rules.injury import blood, wounds
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.events import EndReason
from bot.rules.model.state import BleedPeriod, Character, Part, Wound
from bot.rules.model.types import Location
from bot.rules.referee import replay
from bot.rules.treatment.settle import interrupt


def strike(ctx: RulesContext, c: Character, number: int) -> int:
    """Returns the blood given back."""
    location, wound = wounds.find(c, number, closed_too=True)
    lost = c.health.lost
    blood.mark(c)
    if not replay.rewrite_without(ctx, c, number):
        _take_out(ctx.rules, c, location, wound)
        c.checkpoint = None
    blood.mark(c)
    c.health.parts.setdefault(location, Part())
    ctx.rules.struck(c, location, wound)
    interrupt(ctx, c, [t for t in c.health.treatments if t.wound == number], EndReason("the wound was struck"))
    return max(0, lost - c.health.lost)


def _take_out(rules: RuleSet, c: Character, location: Location, wound: Wound) -> None:
    """When more than hits and time have followed: give back the wound's share of each spell of bleeding."""
    part = c.health.parts[location]
    refund = wound.blood + sum(_share(rules, c, location, bleed_period, wound) for bleed_period in part.bleed_periods)
    (part.wounds if wound.points else part.closed).remove(wound)
    later = [other for other in part.wounds + part.closed if other.number > wound.number and other.cuts]
    if not later:
        blood.hold(part, wound.found)
    elif (first := min(later, key=lambda other: other.number)).found == "open":
        first.found = wound.found
    if not rules.rate(c, location, part):  # it never bled, which is not the same as having been stopped
        blood.set_rate(c, part, None, keep_count=False)
    blood.begin_bleed_period(part)
    blood.restore(c, refund)


def _share(rules: RuleSet, c: Character, location: Location, bleed_period: BleedPeriod, struck: Wound) -> int:
    """Take a wound out of a spell, so that striking another does not give the same blood back. Returns its share."""
    if struck.number not in bleed_period.wounds:
        return 0
    part = c.health.parts[location]
    kinds = {wound.number: wound.kind for wound in part.wounds + part.closed}
    present = [Wound(n, kinds.get(n, "impaling"), points, points, 1, 0) for n, points in bleed_period.wounds.items()]
    others = [wound for wound in present if wound.number != struck.number]
    with_it = rules.rate(c, location, Part(present, control=bleed_period.control))
    if not any(wound.number > struck.number and wound.cuts for wound in others):
        bleed_period.control = blood.firmer(bleed_period.control, struck.found)
    without = rules.rate(c, location, Part(others, control=bleed_period.control))
    del bleed_period.wounds[struck.number]
    if not with_it:
        return 0
    anyway = bleed_period.bled * without[0] * with_it[1] // (with_it[0] * without[1]) if without else 0
    share = max(0, bleed_period.bled - anyway)
    bleed_period.bled -= share
    return share
