"""Dice: reading an expression, rolling it, and rolls against a target."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from bot import limits
from bot.errors import Refusal, quote

Dice = Callable[[int], int]  # the number of sides -> a face
Grade = Literal["critical", "special", "success", "failure", "fumble"]
Judge = Callable[[int, int], Grade]  # face, target
FAILURES = ("failure", "fumble")

_TERM = r"(?:([0-9]*) *d *([0-9]+)|([0-9]+))"
_LONGEST = 100


def all_ones(_sides: int) -> int:
    """The dice of a forecast."""
    return 1


@dataclass(frozen=True, slots=True)
class Roll:
    expression: str
    total: int


@dataclass(frozen=True, slots=True)
class Amount:
    """A sum of dice and a constant. A negative count of dice subtracts them."""

    groups: tuple[tuple[int, int], ...]
    constant: int = 0

    def __str__(self) -> str:
        terms = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        return (terms + (f"{self.constant:+}" if self.constant else "")).removeprefix("+")

    def roll(self, dice: Dice) -> Roll:
        total = self.constant
        for count, sides in self.groups:
            thrown = sum(dice(sides) for _ in range(abs(count)))
            total += thrown if count > 0 else -thrown
        return Roll(str(self), max(0, total))


def parse(text: str) -> Amount:
    if len(text) > _LONGEST:
        raise Refusal(f"{quote(text)} is too long: an amount has at most {_LONGEST} characters.")
    plain = " ".join(text.lower().replace("−", "-").split())
    if not re.fullmatch(rf"[+-]? *{_TERM}(?: *[+-] *{_TERM})*", plain):
        raise Refusal(f"{quote(text)} is not a number or dice. Write it like 6, 2d6 or 2d6+1.")
    groups, constant = [], 0
    for minus, count, sides, number in re.findall(rf"(-?) *{_TERM}", plain):
        sign = -1 if minus else 1
        if number:
            constant += sign * int(number)
        elif 1 <= int(sides) <= limits.SIDES:
            groups.append((sign * int(count or 1), int(sides)))
        else:
            raise Refusal(f"{quote(text)} cannot be rolled: a die has 1 to {limits.SIDES:,} sides.")
    if sum(abs(count) for count, _ in groups) > limits.DICE:
        raise Refusal(f"{quote(text)} is too many dice: the limit is {limits.DICE}.")
    most = constant + sum(count * sides if count > 0 else count for count, sides in groups)
    if not 1 <= most <= limits.POINTS:
        raise Refusal(f"{quote(text)} comes to {most:,} at best. An amount is from 1 to {limits.POINTS:,}.")
    return Amount(tuple(groups), constant)


@dataclass(frozen=True, slots=True)
class Check:
    """A roll yet to be made: the die, the number to roll at or under, and how that number was reached."""

    sides: int
    target: int
    working: str
    judge: Judge

    @property
    def chance(self) -> int:
        """The percentage of faces that succeed."""
        return _chance(self.judge, self.sides, self.target)

    def throw(self, dice: Dice, given: int | None = None) -> "Throw":
        face = dice(self.sides) if given is None else given
        return Throw(self, face, self.judge(face, self.target), given is not None)


@lru_cache(maxsize=1024)
def _chance(judge: Judge, sides: int, target: int) -> int:
    return 100 * sum(judge(face, target) not in FAILURES for face in range(1, sides + 1)) // sides


@dataclass(frozen=True, slots=True)
class Throw:
    check: Check
    face: int
    grade: Grade
    given: bool  # thrown at the table, not by the bot

    @property
    def failed(self) -> bool:
        return self.grade in FAILURES
