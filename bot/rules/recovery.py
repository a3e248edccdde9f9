"""M15 and T10: natural healing."""

from bot.rules import blood, wounds
from bot.rules.events import Healed
from bot.rules.ruleset import Play
from bot.rules.state import Character


def _count(since: int | None, now: int, runs: object) -> int | None:
    return (now if since is None else since) if runs else None


def set_counts(play: Play, c: Character) -> None:
    """Start each count that has something to heal, and drop the others. None runs while the character bleeds."""
    rules, rests = play.rules, not c.death and not c.flows
    for location, part in c.parts.items():
        runs = rests and part.wounds and rules.healing_period(play.game, c, location)
        part.healing_since = _count(part.healing_since, c.now, runs)
    c.blood_since = _count(c.blood_since, c.now, rests and c.lost)
    c.plasma_since = _count(c.plasma_since, c.now, rests and rules.plasma_period and rules.room(c, "plasma"))
    if c.trail and not c.hurt:
        c.trail = []
        for part in c.parts.values():
            if not part.maimed_by and not part.amputated:  # nothing is left that striking these could undo
                part.closed = []


def dues(play: Play, c: Character) -> list[int]:
    rules = play.rules
    found = [
        part.healing_since + (rules.healing_period(play.game, c, location) or 0)
        for location, part in c.parts.items()
        if part.healing_since is not None
    ]
    if c.blood_since is not None:
        found.append(c.blood_since + rules.blood_period)
    if c.plasma_since is not None and rules.plasma_period:
        found.append(c.plasma_since + rules.plasma_period)
    return found


def heal(play: Play, c: Character) -> bool:
    """Heal whatever is due, and say whether anything was."""
    rules, due = play.rules, dues(play, c)
    if not due or min(due) > c.now:
        return False
    for location, part in c.parts.items():
        since = part.healing_since
        if since is not None and since + (rules.healing_period(play.game, c, location) or 0) <= c.now:
            part.healing_since = c.now
            play.events.append(Healed(c.id, location, wounds.heal(part, 1)))
    if c.blood_since is not None and c.blood_since + rules.blood_period <= c.now:
        c.blood_since = c.now
        blood.restore(c, 1)
        play.events.append(Healed(c.id, None, 1))
    if c.plasma_since is not None and rules.plasma_period and c.plasma_since + rules.plasma_period <= c.now:
        blood.set_level(c, c.lost, c.expander + rules.room(c, "plasma"))
    return True
