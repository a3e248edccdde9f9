"""M1–M3 and M5–M8: hit points, locations, and what damage does to them."""

import math
from functools import lru_cache
from typing import NamedTuple

from bot.errors import Refusal
from bot.rules import durations
from bot.rules.dice import Roll
from bot.rules.ruleset import Play
from bot.rules.state import ANATOMY, ARMS, LIMBS, Character, DamageType, Game, Location, Sheet, Wound

ROUND_SECONDS = 12
TURN = 25
DAY = durations.DAY // ROUND_SECONDS
WEEK = 7 * DAY
GRAVE = 6  # M7: a wound this far past a location's points
HIT_TABLE: dict[Location, int] = {  # the highest face of the d20 for each
    "right_leg": 4,
    "left_leg": 8,
    "abdomen": 11,
    "chest": 12,
    "right_arm": 15,
    "left_arm": 18,
    "head": 20,
}


class Frame(NamedTuple):
    points: dict[Location, int]
    mass: float
    blood: int


@lru_cache(maxsize=1024)
def _frame(con: int, siz: int, mass: float | None) -> Frame:
    base = max(2, math.ceil(math.ceil((con + siz) / 2) / 3))
    points = {location: base + (location == "chest") - (location in ARMS) for location in ANATOMY}
    mass = mass or 25 * 2 ** (siz / 8)
    return Frame(points, mass, max(1, math.floor(mass * 4 / 5 + 0.5)))


def frame(c: Character) -> Frame:
    sheet = c.sheet
    return _frame(sheet.con, sheet.siz or 1, sheet.mass)


def check_sheet(sheet: Sheet) -> None:
    if sheet.siz is None:
        raise Refusal("A Morrow Project character needs siz as well as con: hit points come from both.")


def locate(play: Play, _c: Character, location: Location | None, _kind: DamageType) -> tuple[Location, Roll | None]:
    if location:
        return location, None
    face = play.dice(20)
    return next(place for place, highest in HIT_TABLE.items() if face <= highest), Roll("d20", face)


def is_grave(wound: Wound, points: int) -> bool:
    """Whether this is an M7 wound in a location of so many points."""
    return wound.points >= points + GRAVE and wound.kind != "buffeting"


def seriousness(c: Character, location: Location, points: int) -> str:
    return "major" if 2 * points >= frame(c).points[location] else "minor"


def disabled(c: Character, location: Location) -> bool:
    return location in c.parts and c.parts[location].damage >= frame(c).points[location]


def maimed(c: Character, location: Location) -> bool:
    return location in c.parts and bool(c.parts[location].maimed_by)


def perforated(c: Character, location: Location) -> bool:
    wounds = c.parts[location].wounds if location in LIMBS and location in c.parts else []
    return any(wound.kind == "impaling" and is_grave(wound, frame(c).points[location]) for wound in wounds)


def one_point_left(game: Game, c: Character, location: Location) -> bool:
    return game.settings.one_point_left and 0 < c.damage(location) == frame(c).points[location] - 1


def incapacitated(c: Character) -> bool:
    points = frame(c).points
    return any(
        perforated(c, location) or any(wound.points > 2 * points[location] for wound in part.wounds)
        for location, part in c.parts.items()
    )


def lift(c: Character, location: Location, number: int) -> None:
    """Undo the maiming, or the coming death, that one wound brought."""
    part = c.parts[location]
    part.maimed_by = [other for other in part.maimed_by if other != number]
    c.deadlines = [deadline for deadline in c.deadlines if deadline.wound != number]


def healing_period(game: Game, c: Character, _location: Location) -> int:
    return 5 * DAY if game.in_hospital(c) else WEEK
