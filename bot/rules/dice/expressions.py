"""Dice: reading an expression, rolling it, and rolls against a target."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from bot import limits
from bot.errors import Refusal, quote
from bot.normalize import plain

Dice = Callable[[int], int]  # the number of sides -> a face
Group = tuple[int, int]  # a count of dice, negative to subtract them, and their sides
Grade = Literal["critical", "special", "success", "failure", "fumble"]
Judge = Callable[[int, int], Grade]  # face, target
Luck = Literal["least", "mean", "most"]  # what a forecast takes an amount to come to
FAILURES = ("failure", "fumble")

_SIGNS = str.maketrans("x*✕✖÷[]", "××××/()")
_TOKEN = re.compile(r"[0-9]* ?d ?(?:[0-9]+|%)|[0-9]+|\S")
_GROUP = re.compile(r"([0-9]*) ?d ?([0-9]+|%)")
_LONGEST = 100
_DEEPEST = 10


def all_ones(_sides: int) -> int:
    """The dice of a forecast, but for a condition's damage, which goes by its `Luck`."""
    return 1


@dataclass(frozen=True, slots=True)
class Roll:
    expression: str
    total: int


def _apply(left: int, operator: str, right: int) -> int:
    return left * right if operator == "×" else -(-left // right)


@dataclass(frozen=True, slots=True)
class Product:
    """An amount multiplied and divided, from left to right. Division rounds up, before the sign is put on."""

    sign: int
    first: "Amount"
    steps: tuple[tuple[str, "Amount"], ...]

    def __str__(self) -> str:
        first = f"({self.first})" if str(self.first).startswith("-") else self.first.as_factor()
        steps = "".join(operator + factor.as_factor() for operator, factor in self.steps)
        return ("+" if self.sign > 0 else "-") + first + steps

    def total(self, dice: Dice) -> int:
        total = self.first.total(dice)
        for operator, factor in self.steps:
            total = _apply(total, operator, factor.total(dice))
        return self.sign * total

    def bounds(self) -> tuple[int, int]:
        low, high = self.first.bounds()
        for operator, factor in self.steps:
            corners = [_apply(left, operator, right) for left in (low, high) for right in factor.bounds()]
            low = min(corners)
            high = max(corners)
        return (low, high) if self.sign > 0 else (-high, -low)


@dataclass(frozen=True, slots=True)
class Amount:
    """A sum of dice and a constant: `Amount(((2, 6),), 1)` is 2d6+1. Its text reads back as the same amount."""

    groups: tuple[Group | Product, ...]
    constant: int = 0

    def __str__(self) -> str:
        terms = "".join(str(term) if isinstance(term, Product) else f"{term[0]:+}d{term[1]}" for term in self.groups)
        return (terms + (f"{self.constant:+}" if self.constant or not terms else "")).removeprefix("+")

    def __neg__(self) -> "Amount":
        terms = (replace(t, sign=-t.sign) if isinstance(t, Product) else (-t[0], t[1]) for t in self.groups)
        return Amount(tuple(terms), -self.constant)

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.groups + other.groups, self.constant + other.constant)

    def as_factor(self) -> str:
        compound = len(self.groups) + bool(self.constant) > 1 or any(isinstance(t, Product) for t in self.groups)
        return f"({self})" if compound else str(self)

    def total(self, dice: Dice) -> int:
        """Unlike a roll, this may be below zero."""
        total = self.constant
        for term in self.groups:
            if isinstance(term, Product):
                total += term.total(dice)
            else:
                count, sides = term
                thrown = sum(dice(sides) for _ in range(abs(count)))
                total += thrown if count > 0 else -thrown
        return total

    def bounds(self) -> tuple[int, int]:
        """The lowest and highest total."""
        ends = [t.bounds() if isinstance(t, Product) else sorted((t[0], t[0] * t[1])) for t in self.groups]
        return self.constant + sum(low for low, _ in ends), self.constant + sum(high for _, high in ends)

    @property
    def least(self) -> int:
        return max(0, self.bounds()[0])

    @property
    def most(self) -> int:
        return max(0, self.bounds()[1])

    @property
    def dice(self) -> int:
        """How many dice one roll throws."""
        factors = [[t.first, *(factor for _, factor in t.steps)] for t in self.groups if isinstance(t, Product)]
        thrown = sum(abs(t[0]) for t in self.groups if not isinstance(t, Product))
        return thrown + sum(factor.dice for each in factors for factor in each)

    def roll(self, dice: Dice) -> Roll:
        return Roll(str(self), max(0, self.total(dice)))


class _Reader:
    """sum = product, joined by + or -; product = factor, joined by × or /; factor = signs, then n, ndn or (sum)."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _TOKEN.findall(plain(text).translate(_SIGNS))[::-1]
        self.dice = 0

    def refuse(self, why: str = "is not a number or dice. Write it like 6, 2d6+1 or (2d6+1)x2.") -> Refusal:
        return Refusal(f"{quote(self.text)} {why}")

    def ahead(self, *tokens: str) -> bool:
        return bool(self.tokens) and self.tokens[-1] in tokens

    def whole(self) -> Amount:
        if self.tokens.count("(") != self.tokens.count(")"):
            raise self.refuse("has a bracket without its partner. Write it like (2d6+1)x2.")
        amount = self.sum(0)
        if self.tokens:
            raise self.refuse()
        return amount

    def negative(self) -> bool:
        negative = False
        while self.ahead("+", "-"):
            negative ^= self.tokens.pop() == "-"
        return negative

    def sum(self, depth: int) -> Amount:
        amount = Amount(())
        while True:
            amount += -self.product(depth) if self.negative() else self.product(depth)
            if not self.ahead("+", "-"):
                return amount

    def product(self, depth: int) -> Amount:
        first = self.factor(depth)
        steps: list[tuple[str, Amount]] = []
        while self.ahead("×", "/"):
            operator = self.tokens.pop()
            factor = -self.factor(depth) if self.negative() else self.factor(depth)
            if operator == "/":
                self.check_division(first, factor)
            steps.append((operator, factor))
        if not steps:
            return first
        product = Product(1, first, tuple(steps))
        rolled = first.groups or any(factor.groups for _, factor in steps)
        return Amount((product,)) if rolled else Amount((), product.total(all_ones))

    def check_division(self, dividend: Amount, divisor: Amount) -> None:
        low, high = divisor.bounds()
        if low <= 0 <= high:
            raise self.refuse("could divide by zero.")
        if low != high and dividend.groups:  # books print a shotgun's damage as 4d6/2d6/1d6
            raise self.refuse("could be a division, or one damage for each range. Give only the dice that apply.")

    def factor(self, depth: int) -> Amount:
        token = self.tokens.pop() if self.tokens else ""
        if token == "(":
            if depth == _DEEPEST:
                raise self.refuse(f"has too many brackets: they nest {_DEEPEST} deep at most.")
            inner = self.sum(depth + 1)
            if not self.ahead(")"):
                raise self.refuse()
            self.tokens.pop()
            return inner
        if token.isascii() and token.isdigit():
            return Amount((), int(token))
        if not (group := _GROUP.fullmatch(token)):
            raise self.refuse()
        count = int(group[1] or 1)
        sides = 100 if group[2] in ("%", "00") else int(group[2])
        if not 1 <= sides <= limits.SIDES:
            raise self.refuse(f"cannot be rolled: a die has 1 to {limits.SIDES:,} sides.")
        self.dice += count
        if self.dice > limits.DICE:
            raise self.refuse(f"is too many dice: the limit is {limits.DICE}.")
        return Amount(((count, sides),) if count else ())


def parse(text: str) -> Amount:
    # The limit holds for the amount as we write it too, so that one which was stored can always be read again.
    if len(text) > _LONGEST or len(str(amount := _Reader(text).whole())) > _LONGEST:
        raise Refusal(f"{quote(text)} is too long: an amount has at most {_LONGEST} characters.")
    _, most = amount.bounds()
    if not 1 <= most <= limits.POINTS:
        raise Refusal(f"{quote(text)} comes to {most:,} at best. An amount is from 1 to {limits.POINTS:,}.")
    return amount


def check_face(face: int | None, sides: int) -> None:
    """Refuse a roll from the table that the die cannot show. Percentile dice show 100 as 00."""
    if face is not None and (face, sides) != (0, 100):
        limits.within(f"roll is a d{sides}, so it", face, 1, sides)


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

    def grades(self) -> "tuple[Faces, ...]":
        """The ways it can come out, the best first."""
        return _grades(self.judge, self.sides, self.target)

    def throw(self, dice: Dice, given: int | None = None) -> "Throw":
        face = dice(self.sides) if given is None else given or self.sides  # 00 is 100
        return Throw(self, face, self.judge(face, self.target), given is not None)


class Faces(NamedTuple):
    """The faces of a die that give one grade."""

    grade: Grade
    lowest: int
    chance: float

    @property
    def failed(self) -> bool:
        return self.grade in FAILURES


@lru_cache(maxsize=1024)
def _grades(judge: Judge, sides: int, target: int) -> tuple[Faces, ...]:
    grades = [judge(face, target) for face in range(1, sides + 1)]
    return tuple(Faces(each, grades.index(each) + 1, grades.count(each) / sides) for each in dict.fromkeys(grades))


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
