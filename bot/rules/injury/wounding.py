"""What a new wound does at once, whatever made it."""

from bot import limits
from bot.errors import Refusal
from bot.rules.injury import blood
from bot.rules.interface.context import RulesContext
from bot.rules.model.conditions import Harm, NamedCondition
from bot.rules.model.state import Character, Game, Part, Wound
from bot.rules.model.types import Location


def wound_of(c: Character, harm: Harm) -> Wound | None:
    """The open wound that a condition is growing."""
    if part := c.health.parts.get(harm.location):
        for wound in part.wounds:
            if wound.number == harm.wound:
                return wound
    return None


def wounds_held(game: Game) -> int:
    """Those that are open, and one for each condition that may open one, since time cannot be refused for it."""
    harms = [(c, each.harm) for c in game.characters for each in c.health.conditions if type(each) is NamedCondition]
    return game.open_wounds + sum([harm is not None and not wound_of(c, harm) for c, harm in harms])


def require_room(game: Game) -> None:
    if wounds_held(game) >= limits.WOUNDS:
        raise Refusal(f"A game holds at most {limits.WOUNDS:,} open wounds. /npc clear makes room.")


def inflict(ctx: RulesContext, c: Character, location: Location, wound: Wound) -> None:
    """The character is left to be settled."""
    c.hits = wound.number
    part = c.health.parts.setdefault(location, Part())
    wound.found = part.control
    part.wounds.append(wound)
    if wound.cuts:
        part.control = "open"
    blood.begin_bleed_period(part)
    if not c.health.death:
        ctx.rules.wounded(ctx, c, location, wound)
