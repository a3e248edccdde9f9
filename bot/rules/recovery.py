"""M15 and T10: natural healing. Like bleeding, it is charged in bulk between the boundaries where it matters."""

from bot.rules import blood, wounds
from bot.rules.events import Healed
from bot.rules.play import Play
from bot.rules.state import Character, Part
from bot.rules.terms import Location


def _count(since: int | None, now: int, runs: object) -> int | None:
    if not runs:
        return None
    return now if since is None else since


def set_counts(play: Play, c: Character) -> None:
    """Start each count that has something to heal, and drop the others. None runs while the character bleeds."""
    rules = play.rules
    rests = not c.death and not c.flows
    for location, part in c.parts.items():
        runs = rests and part.wounds and rules.healing_period(play.game, c, location)
        part.healing_since = _count(part.healing_since, c.now, runs)
    c.blood_since = _count(c.blood_since, c.now, rests and c.lost)
    c.plasma_since = _count(c.plasma_since, c.now, rests and rules.plasma_period and rules.room(c, "plasma"))
    if c.trail and not c.hurt:
        c.trail = []
        for part in c.parts.values():
            if not part.lost:  # nothing is left that striking these could undo
                part.closed = []
        c.checkpoint = None


def _headroom(play: Play, c: Character, location: Location, part: Part) -> int:
    """Points until one that matters: to the rule set, to a condition there, or because it closes a wound."""
    rules = play.rules
    if any(rules.condition_rules[type(condition)].location(condition) == location for condition in c.conditions):
        return 1
    return min(rules.healing_headroom(c, location), part.damage - len(part.wounds) + 1)


def dues(play: Play, c: Character) -> list[int]:
    """For each count, the next round at which it changes more than a number."""
    rules = play.rules
    found = []
    for location, part in c.parts.items():
        if part.healing_since is not None and (period := rules.healing_period(play.game, c, location)):
            found.append(part.healing_since + period * _headroom(play, c, location, part))
    if c.blood_since is not None:
        found.append(c.blood_since + rules.blood_period * min(c.lost, rules.healing_headroom(c, None)))
    if c.plasma_since is not None and rules.plasma_period:
        found.append(c.plasma_since + rules.plasma_period)
    return found


def catch_up(play: Play, c: Character) -> None:
    """Before time passes. A count that a move to a quicker place has left overdue heals one point, next round."""
    for location, part in c.parts.items():
        if part.healing_since is not None and (period := play.rules.healing_period(play.game, c, location)):
            part.healing_since = max(part.healing_since, c.now + 1 - period)


def charge(play: Play, c: Character) -> bool:
    """Heal all that has come due, and say whether anything had."""
    rules = play.rules
    healed = False
    for location, part in c.parts.items():
        if part.healing_since is None or not (period := rules.healing_period(play.game, c, location)):
            continue
        if points := min(part.damage, (c.now - part.healing_since) // period):
            part.healing_since += points * period
            wounds.heal_point_by_point(part, points)
            play.healed[c.id, location] += points
            healed = True
    if c.blood_since is not None and (points := min(c.lost, (c.now - c.blood_since) // rules.blood_period)):
        c.blood_since += points * rules.blood_period
        rules.regain(c, points)
        play.healed[c.id, None] += points
        healed = True
    if c.plasma_since is not None and rules.plasma_period and c.plasma_since + rules.plasma_period <= c.now:
        blood.set_level(c, c.lost, c.expander + rules.room(c, "plasma"))
        healed = True
    return healed


def tell(play: Play) -> None:
    """One event for each location that has healed, however long it took."""
    play.events += [Healed(who, location, points) for (who, location), points in play.healed.items()]
    play.healed.clear()
