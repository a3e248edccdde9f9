"""What a new wound does at once, whatever made it."""

from bot import limits
from bot.errors import Refusal
from bot.rules import blood
from bot.rules.conditions import Harm, NamedCondition
from bot.rules.play import Play
from bot.rules.state import Character, Game, Part, Wound
from bot.rules.terms import Location


def wound_of(c: Character, harm: Harm) -> Wound | None:
    """The open wound that a condition is growing."""
    if part := c.parts.get(harm.location):
        for wound in part.wounds:
            if wound.number == harm.wound:
                return wound
    return None


def wounds_held(game: Game) -> int:
    """Those that are open, and one for each condition that may open one, since time cannot be refused for it."""
    harms = [(c, each.harm) for c in game.characters for each in c.conditions if type(each) is NamedCondition]
    return game.open_wounds + sum([harm is not None and not wound_of(c, harm) for c, harm in harms])


def require_room(game: Game) -> None:
    if wounds_held(game) >= limits.WOUNDS:
        raise Refusal(f"A game holds at most {limits.WOUNDS:,} open wounds. /npc clear makes room.")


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
