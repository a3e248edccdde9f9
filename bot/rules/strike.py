"""Taking back one mistaken hit, and leaving everything else."""

from bot.rules import blood, replay, wounds
from bot.rules.events import Loss
from bot.rules.play import Play
from bot.rules.ruleset import RuleSet
from bot.rules.settle import interrupt
from bot.rules.state import Character, Part, Spell, Wound
from bot.rules.terms import Location


def strike(play: Play, c: Character, number: int) -> int:
    """Returns the blood given back."""
    location, wound = wounds.find(c, number, closed_too=True)
    lost = c.lost
    blood.mark(c)
    if not replay.rewrite_without(play, c, number):
        _take_out(play.rules, c, location, wound)
        c.checkpoint = None
    blood.mark(c)
    c.parts.setdefault(location, Part())
    play.rules.struck(c, location, wound)
    interrupt(play, c, [t for t in c.treatments if t.wound == number], Loss("the wound was struck"))
    return max(0, lost - c.lost)


def _take_out(rules: RuleSet, c: Character, location: Location, wound: Wound) -> None:
    """When more than hits and time have followed: give back the wound's share of each spell of bleeding."""
    part = c.parts[location]
    refund = wound.blood + sum(_share(rules, c, location, spell, wound) for spell in part.spells)
    (part.wounds if wound.points else part.closed).remove(wound)
    later = [other for other in part.wounds + part.closed if other.number > wound.number and other.cuts]
    if not later:
        blood.hold(part, wound.found)
    elif (first := min(later, key=lambda other: other.number)).found == "open":
        first.found = wound.found
    if not rules.rate(c, location, part):  # it never bled, which is not the same as having been stopped
        blood.set_rate(c, part, None, keep_count=False)
    blood.begin_spell(part)
    blood.restore(c, refund)


def _share(rules: RuleSet, c: Character, location: Location, spell: Spell, struck: Wound) -> int:
    """Take a wound out of a spell, so that striking another does not give the same blood back. Returns its share."""
    if struck.number not in spell.wounds:
        return 0
    part = c.parts[location]
    kinds = {wound.number: wound.kind for wound in part.wounds + part.closed}
    present = [Wound(n, kinds.get(n, "impaling"), points, points, 1, 0) for n, points in spell.wounds.items()]
    others = [wound for wound in present if wound.number != struck.number]
    with_it = rules.rate(c, location, Part(present, control=spell.control))
    if not any(wound.number > struck.number and wound.cuts for wound in others):
        spell.control = blood.firmer(spell.control, struck.found)
    without = rules.rate(c, location, Part(others, control=spell.control))
    del spell.wounds[struck.number]
    if not with_it:
        return 0
    anyway = spell.bled * without[0] * with_it[1] // (with_it[0] * without[1]) if without else 0
    share = max(0, spell.bled - anyway)
    spell.bled -= share
    return share
