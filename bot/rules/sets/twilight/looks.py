"""How a Twilight character looks to someone who cannot see their numbers."""

from bot.rules.interface.ruleset import Look
from bot.rules.model.state import Character, Game
from bot.rules.model.types import Location
from bot.rules.sets.twilight import body

# At each level from scratch to amputation.
_WOUNDS = ("a graze", "a light wound", "a bad wound", "a terrible wound", "a devastating wound")
_PARTS = ("grazed", "hurt", "badly hurt", "terribly hurt", "ruined")


def wound_look(c: Character, location: Location, points: int) -> str:
    return _WOUNDS[body.level_of(c, points) - 1]


def look_at(game: Game, c: Character, location: Location) -> Look | None:
    if body.amputated(c, location):
        return Look("lost", striking=True)
    level = body.level_of(c, c.damage(location))
    return Look(_PARTS[level - 1]) if level else None


def bearing(game: Game, c: Character) -> str:
    move = body.move(c)
    if not move:
        return "down"
    return "staggering" if 2 * move <= 1 or body.abilities(c).con < c.sheet.con else ""
