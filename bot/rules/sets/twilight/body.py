"""T1 and T2: wound levels and their effects."""

import math
from bisect import bisect_right
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bot.errors import Refusal
from bot.rules.dice import durations
from bot.rules.dice.expressions import Roll
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import BodyRules
from bot.rules.model import bodies
from bot.rules.model.bodies import ARMS
from bot.rules.model.conditions import Dose
from bot.rules.model.state import Character, Game
from bot.rules.model.types import DamageType, Location

ROUND_SECONDS = 5
TURN = 6
MINUTE = durations.MINUTE // ROUND_SECONDS
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LOCATIONS: tuple[Location, ...] = (*bodies.LOCATIONS, "body")

NONE, SCRATCH, SLIGHT, SERIOUS, CRITICAL, AMPUTATION = range(6)
LEVELS = ("none", "scratch", "slight", "serious", "critical", "amputation")
FATAL: dict[Location, int] = {"head": CRITICAL, "chest": AMPUTATION, "body": AMPUTATION}
MOVE = (Fraction(1), Fraction(3, 4), Fraction(1, 2), Fraction(1, 4), Fraction(1, 4), Fraction(1, 4))  # by level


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
    damage = c.health.parts[location].damage if location in c.health.parts else 0
    damage += c.health.lost if location == "chest" else 0
    return level_of(c, damage) if damage else NONE


def fatal_locations(c: Character) -> list[Location]:
    hurt = [location for location in FATAL if location in c.health.parts or location == "chest"]
    return [location for location in hurt if level(c, location) >= FATAL[location]]


def amputated(c: Character, location: Location) -> bool:
    return location in c.health.parts and c.health.parts[location].amputated and location in bodies.LIMBS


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
    return NONE if c.condition(Dose) else level(c, location)


def abilities(c: Character) -> Abilities:
    if not c.health.parts and not c.health.lost:
        return normal(c)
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
    legs = c.body.carrying
    if sum(amputated(c, leg) for leg in legs) >= 2:
        return Fraction(0)
    return math.prod([MOVE[_felt(c, leg)] for leg in legs], start=Fraction(1))


def healing_headroom(c: Character, location: Location | None) -> int:
    """The chest's wounds and lost blood heal side by side toward one level, so each is given half the way."""
    gaps = []
    if location:
        part = c.health.parts[location]
        gaps += [_above_floor(c, damage) for damage in (part.damage, part.cut_damage) if damage]
    if location in (None, "chest"):
        gap = _above_floor(c, c.damage("chest") + c.health.lost)
        gaps.append((gap + 1) // 2 if c.health.lost and c.damage("chest") else gap)
    return min(gaps)


def _above_floor(c: Character, damage: int) -> int:
    return damage - floors(c)[level_of(c, damage)] + 1


class TwilightBody(BodyRules):
    ruin = "beyond healing"

    def locate(
        self, ctx: RulesContext, c: Character, location: Location | None, kind: DamageType
    ) -> tuple[Location, Roll | None]:
        if kind == "buffeting":
            return "body", None
        if location and amputated(c, location):
            raise Refusal(
                f"{c.name} has lost that {c.body.name(location)}. Name another location, or none to roll one."
            )
        roll = None
        while not location or amputated(c, location):
            roll = Roll("d10", ctx.dice(10))
            location = c.body.hit_location(10, roll.total)
        return location, roll

    def seriousness(self, c: Character, location: Location, points: int) -> str:
        found = level_of(c, points)
        return "devastating" if found == AMPUTATION else LEVELS[found]

    def largest_growth(self, c: Character, location: Location) -> int:
        return 0 if amputated(c, location) else floors(c)[AMPUTATION]

    def ruined(self, c: Character, limb: Location) -> bool:
        return amputated(c, limb) or level(c, limb) == AMPUTATION

    def healing_period(self, game: Game, c: Character, location: Location) -> int | None:
        """T10 and T7: at amputation level only after surgery, and a restored limb slowly."""
        part = c.health.parts[location]
        if part.damage >= floors(c)[AMPUTATION]:
            if part.control != "repaired":
                return None
            if location in bodies.LIMBS:
                return 7 * DAY
        return super().healing_period(game, c, location)
