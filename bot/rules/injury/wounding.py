"""What a new wound does at once, whatever made it."""

from bot import limits
from bot.errors import Refusal
from bot.rules.dice.expressions import Roll
from bot.rules.injury import blood
from bot.rules.interface.context import RulesContext
from bot.rules.model.conditions import Harm, NamedCondition
from bot.rules.model.events import Caution
from bot.rules.model.state import Character, Game, Part, Wound
from bot.rules.model.types import DamageType, Location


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


def locate(ctx: RulesContext, c: Character, asked: Location | None, kind: DamageType) -> tuple[Location, Roll | None]:
    """Find where harm lands, and say so once if the rules override the location asked for."""
    location, roll = ctx.rules.locate(ctx, c, asked, kind)
    if asked and asked != location:
        moved = Caution(c.id, f"{kind.capitalize()} goes to the {c.body.name(location)}, not the {c.body.name(asked)}.")
        ctx.events += [] if moved in ctx.events else [moved]
    return location, roll


def require_room(game: Game, c: Character) -> None:
    if c.open_wounds >= limits.OWN_WOUNDS:
        raise Refusal(f"{c.name} has {limits.OWN_WOUNDS} open wounds, the most for one. /referee heal makes room.")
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
