"""What a new wound does at once, whatever made it."""

from bot.rules import blood
from bot.rules.play import Play
from bot.rules.state import Character, Part, Wound
from bot.rules.terms import Location


def inflict(play: Play, c: Character, location: Location, wound: Wound) -> None:
    """The character is left to be settled."""
    c.hits = wound.number
    part = c.parts.setdefault(location, Part())
    wound.found = part.control
    part.wounds.append(wound)
    if wound.cuts:
        part.control = "open"
    blood.begin_spell(part)
    if not c.death:
        play.rules.wounded(play, c, location, wound)
