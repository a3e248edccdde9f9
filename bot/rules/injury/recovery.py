"""M15 and T10: natural healing. Like bleeding, it is charged in bulk between the boundaries where it matters."""

from bot.rules.injury import blood, wounds
from bot.rules.interface.context import RulesContext
from bot.rules.model.events import Healed
from bot.rules.model.state import Character, Part
from bot.rules.model.types import Location


def _count(since: int | None, now: int, runs: object) -> int | None:
    if not runs:
        return None
    return now if since is None else since


def set_counts(ctx: RulesContext, c: Character) -> None:
    """Start each count that has something to heal, and drop the others. None runs while the character bleeds."""
    rules = ctx.rules
    rests = not c.health.death and not c.bleed_rates
    for location, part in c.health.parts.items():
        runs = rests and part.wounds and rules.healing_period(ctx.game, c, location)
        part.healing_since = _count(part.healing_since, c.now, runs)
    c.health.blood_since = _count(c.health.blood_since, c.now, rests and c.health.lost)
    c.health.plasma_since = _count(
        c.health.plasma_since, c.now, rests and rules.plasma_period and rules.room(c, "plasma")
    )
    if c.health.trail and not c.hurt:
        c.health.trail = []
        for part in c.health.parts.values():
            if not part.lost:  # nothing is left that striking these could undo
                part.closed = []
        c.checkpoint = None


def _headroom(ctx: RulesContext, c: Character, location: Location, part: Part) -> int:
    """Points until one that matters: to the rule set, to a condition there, or because it closes a wound."""
    rules = ctx.rules
    if any(rules.condition_rules[type(condition)].location(condition) == location for condition in c.health.conditions):
        return 1
    return min(rules.healing_headroom(c, location), part.damage - len(part.wounds) + 1)


def dues(ctx: RulesContext, c: Character) -> list[int]:
    """For each count, the next round at which it changes more than a number."""
    rules = ctx.rules
    found = []
    for location, part in c.health.parts.items():
        if part.healing_since is not None and (period := rules.healing_period(ctx.game, c, location)):
            found.append(part.healing_since + period * _headroom(ctx, c, location, part))
    if c.health.blood_since is not None:
        found.append(c.health.blood_since + rules.blood_period * min(c.health.lost, rules.healing_headroom(c, None)))
    if c.health.plasma_since is not None and rules.plasma_period:
        found.append(c.health.plasma_since + rules.plasma_period)
    return found


def catch_up(ctx: RulesContext, c: Character) -> None:
    """Before time passes. A count that a move to a quicker place has left overdue heals one point, next round."""
    for location, part in c.health.parts.items():
        if part.healing_since is not None and (period := ctx.rules.healing_period(ctx.game, c, location)):
            part.healing_since = max(part.healing_since, c.now + 1 - period)


def charge(ctx: RulesContext, c: Character) -> bool:
    """Heal all that has come due, and say whether anything had."""
    rules = ctx.rules
    healed = False
    for location, part in c.health.parts.items():
        if part.healing_since is None or not (period := rules.healing_period(ctx.game, c, location)):
            continue
        if points := min(part.damage, (c.now - part.healing_since) // period):
            part.healing_since += points * period
            wounds.heal_point_by_point(part, points)
            ctx.healed[c.id, location] += points
            healed = True
    if c.health.blood_since is not None and (
        points := min(c.health.lost, (c.now - c.health.blood_since) // rules.blood_period)
    ):
        c.health.blood_since += points * rules.blood_period
        rules.regain(c, points)
        ctx.healed[c.id, None] += points
        healed = True
    if (
        c.health.plasma_since is not None
        and rules.plasma_period
        and c.health.plasma_since + rules.plasma_period <= c.now
    ):
        blood.set_level(c, c.health.lost, c.health.expander + rules.room(c, "plasma"))
        healed = True
    return healed


def tell(ctx: RulesContext) -> None:
    """One event for each location that has healed, however long it took."""
    ctx.events += [Healed(who, location, points) for (who, location), points in ctx.healed.items()]
    ctx.healed.clear()
