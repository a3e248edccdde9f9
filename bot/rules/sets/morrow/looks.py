"""How a Morrow character looks to someone who cannot see their numbers."""

from bot.rules.interface.ruleset import Look
from bot.rules.model.bodies import TORSO
from bot.rules.model.state import Character, Game
from bot.rules.model.types import Location
from bot.rules.sets.morrow import bleeding, body, status


def wound_look(c: Character, location: Location, points: int) -> str:
    if points >= body.frame(c).points[location]:
        return "a terrible wound"
    return "a bad wound" if body.seriousness(c, location, points) == "major" else "a graze"


def look_at(game: Game, c: Character, location: Location) -> Look | None:
    spot = status.spot(game, c, location)
    if spot.severity > 2:
        return Look(spot.word, striking=True)
    if not spot.severity:
        return None
    return Look("badly hurt" if body.seriousness(c, location, c.damage(location)) == "major" else "grazed")


def bearing(game: Game, c: Character) -> str:
    if body.incapacitated(c) or any(body.disabled(c, location) for location in TORSO):
        return "down"
    lame = any(body.disabled(c, leg) or body.one_point_left(game, c, leg) for leg in c.body.carrying)
    return "staggering" if lame or bleeding.band(c) >= 31 else ""
