"""T1 and T2: wound levels and their effects."""

from bisect import bisect_right
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bot.errors import Refusal
from bot.rules import durations
from bot.rules.dice import Roll
from bot.rules.ruleset import Play
from bot.rules.state import ANATOMY, ARMS, LEGS, LIMBS, Character, DamageType, Game, Location, named

ROUND_SECONDS = 5
TURN = 6
MINUTE = durations.MINUTE // ROUND_SECONDS
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LOCATIONS: tuple[Location, ...] = (*ANATOMY, "body")

NONE, SCRATCH, SLIGHT, SERIOUS, CRITICAL, AMPUTATION = range(6)
LEVELS = ("none", "scratch", "slight", "serious", "critical", "amputation")
FATAL: dict[Location, int] = {"head": CRITICAL, "chest": AMPUTATION, "body": AMPUTATION}
MOVE = (Fraction(1), Fraction(3, 4), Fraction(1, 2), Fraction(1, 4), Fraction(1, 4), Fraction(1, 4))  # by level
HIT_TABLE: dict[Location, int] = {  # the highest face of the d10 for each
    "head": 1,
    "right_arm": 2,
    "left_arm": 3,
    "chest": 4,
    "abdomen": 6,
    "right_leg": 8,
    "left_leg": 10,
}


@cache
def _floors(con: int) -> tuple[int, ...]:
    return (0, 1, con, 2 * con, 4 * con, 8 * con)


def floors(c: Character) -> tuple[int, ...]:
    """The least damage of each level."""
    return _floors(c.sheet.con)


def level_of(c: Character, damage: int) -> int:
    return bisect_right(_floors(c.sheet.con), damage) - 1


def level(c: Character, location: Location) -> int:
    """The level in force, which for the chest includes lost blood."""
    damage = c.parts[location].damage if location in c.parts else 0
    damage += c.lost if location == "chest" else 0
    return level_of(c, damage) if damage else NONE


def seriousness(c: Character, _location: Location, points: int) -> str:
    found = level_of(c, points)
    return "devastating" if found == AMPUTATION else LEVELS[found]


def fatal_locations(c: Character) -> list[Location]:
    return [location for location, fatal in FATAL.items() if level(c, location) >= fatal]


def amputated(c: Character, location: Location) -> bool:
    return location in c.parts and c.parts[location].amputated


def locate(play: Play, c: Character, location: Location | None, kind: DamageType) -> tuple[Location, Roll | None]:
    if kind == "buffeting":
        return "body", None
    if location and amputated(c, location):
        raise Refusal(f"{c.name} has lost that {named(location)}. Name another location, or none to roll one.")
    roll = None
    while not location or amputated(c, location):
        roll = Roll("d10", play.dice(10))
        location = next(place for place, highest in HIT_TABLE.items() if roll.total <= highest)
    return location, roll


class Abilities(NamedTuple):
    strength: int
    agl: int
    con: int
    edu: int


def normal(c: Character) -> Abilities:
    sheet = c.sheet
    return Abilities(sheet.strength or 5, sheet.agl or 5, sheet.con, sheet.edu or 5)


def _felt(c: Character, location: Location) -> int:
    """The level whose penalties apply: painkillers lift all but a lost limb's."""
    if amputated(c, location):
        return AMPUTATION
    return level(c, location) if c.dosed_until is None else NONE


def abilities(c: Character) -> Abilities:
    arms = [_felt(c, arm) for arm in ARMS]
    less = _felt(c, "abdomen") >= SERIOUS
    halvings = (_felt(c, "chest") >= SERIOUS) + (_felt(c, "body") >= SERIOUS)

    def current(value: int, arm_less: int = 0, arm_halvings: int = 0) -> int:
        return max(1, -(-(value - less - arm_less) // (1 << halvings + arm_halvings)))

    strength, agl, con, edu = normal(c)
    return Abilities(
        current(strength, sum(arm >= SLIGHT for arm in arms), sum(arm >= SERIOUS for arm in arms)),
        current(agl, sum(arm >= SCRATCH for arm in arms)),
        current(con),
        current(edu),
    )


def move(c: Character) -> Fraction:
    if all(amputated(c, leg) for leg in LEGS):
        return Fraction(0)
    return MOVE[_felt(c, "left_leg")] * MOVE[_felt(c, "right_leg")]


def healing_period(_game: Game, c: Character, location: Location) -> int | None:
    """T10 and T7: at amputation level only after surgery, and a restored limb slowly."""
    part = c.parts[location]
    if level_of(c, part.damage) < AMPUTATION:
        return DAY
    if part.control != "repaired":
        return None
    return 7 * DAY if location in LIMBS else DAY
