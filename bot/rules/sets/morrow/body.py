"""M1–M3 and M5–M8: hit points, locations, and what damage does to them."""

import math
from functools import lru_cache
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import durations
from bot.rules.dice.expressions import Roll
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import BodyRules
from bot.rules.model.bodies import ARMS, LIMBS, LOCATIONS
from bot.rules.model.conditions import Deadline
from bot.rules.model.state import Character, Game, Sheet, Wound
from bot.rules.model.types import DamageType, Location

ROUND_SECONDS = 12
TURN = 25
DAY = durations.DAY // ROUND_SECONDS
GRAVE = 6  # M7: a wound this far past a location's points


class Frame(NamedTuple):
    points: dict[Location, int]
    mass: float
    blood: int


@lru_cache(maxsize=1024)
def _frame(con: int, siz: int, mass: float | None) -> Frame:
    base = max(2, math.ceil(math.ceil((con + siz) / 2) / 3))
    points = {location: base + (location == "chest") - (location in ARMS) for location in LOCATIONS}
    mass = mass or min(25 * 2 ** (siz / 8), limits.MASS)
    return Frame(points, mass, max(1, math.floor(mass * 4 / 5 + 0.5)))


def frame(c: Character) -> Frame:
    sheet = c.sheet
    return _frame(sheet.con, sheet.siz or 1, sheet.mass)


def is_grave(wound: Wound, points: int) -> bool:
    """Whether this is an M7 wound in a location of so many points."""
    return wound.points >= points + GRAVE and wound.kind != "buffeting"


def disabled(c: Character, location: Location) -> bool:
    return location in c.health.parts and c.health.parts[location].damage >= frame(c).points[location]


def maimed(c: Character, location: Location) -> bool:
    return location in c.health.parts and bool(c.health.parts[location].maimed_by)


def perforated(c: Character, location: Location) -> bool:
    wounds = c.health.parts[location].wounds if location in LIMBS and location in c.health.parts else []
    return any(wound.kind == "impaling" and is_grave(wound, frame(c).points[location]) for wound in wounds)


def one_point_left(game: Game, c: Character, location: Location) -> bool:
    return game.settings.one_point_left and 0 < c.damage(location) == frame(c).points[location] - 1


def incapacitated(c: Character) -> bool:
    points = frame(c).points
    return any(
        perforated(c, location) or any(wound.points > 2 * points[location] for wound in part.wounds)
        for location, part in c.health.parts.items()
    )


def lift(c: Character, location: Location, number: int) -> None:
    """Undo the maiming, or the coming death, that one wound brought."""
    part = c.health.parts[location]
    part.maimed_by = [other for other in part.maimed_by if other != number]
    c.lose(*[deadline for deadline in c.all_of(Deadline) if deadline.wound == number])


def healing_headroom(c: Character, location: Location) -> int:
    part = c.health.parts[location]
    points = frame(c).points[location]
    marks = (2 * points, points + GRAVE - 1)
    gaps = [wound.points - mark for wound in part.wounds for mark in marks]
    gaps += [part.damage - mark for mark in (points - 1, points - 2)]
    return min([gap for gap in gaps if gap > 0], default=part.damage)


class MorrowBody(BodyRules):
    ruin = "maimed"

    def check_sheet(self, sheet: Sheet) -> None:
        if sheet.siz is None:
            raise Refusal("A Morrow Project character needs siz as well as con: hit points come from both.")

    def locate(
        self, ctx: RulesContext, c: Character, location: Location | None, kind: DamageType
    ) -> tuple[Location, Roll | None]:
        if location:
            return location, None
        face = ctx.dice(20)
        return c.body.hit_location(20, face), Roll("d20", face)

    def seriousness(self, c: Character, location: Location, points: int) -> str:
        return "major" if 2 * points >= frame(c).points[location] else "minor"

    def largest_growth(self, c: Character, location: Location) -> int:
        return frame(c).points[location] + GRAVE

    def ruined(self, c: Character, limb: Location) -> bool:
        return maimed(c, limb)
