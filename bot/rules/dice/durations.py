"""Lengths of time, as people type and read them."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.errors import Refusal, quote
from bot.normalize import plain
from bot.rules.dice import expressions
from bot.rules.dice.expressions import Amount, Dice, Roll

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

_LONGEST = 100
_UNITS = {
    spelling: seconds
    for spellings, seconds in {
        "s sec secs second seconds": 1,
        "m min mins minute minutes": MINUTE,
        "h hr hrs hour hours": HOUR,
        "d day days": DAY,
        "w wk wks week weeks": WEEK,
    }.items()
    for spelling in spellings.split()
}
_ROUNDS = ("r", "rd", "rds", "rnd", "rnds", "round", "rounds", "phase", "phases")
_TURNS = ("turn", "turns")

_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(f"{_ONES} {_TEENS}".split(), 1)}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_NUMBER_WORD = re.compile(rf"\b(?:({_TENS.replace(' ', '|')})[ -](?={_ONES.replace(' ', '|')}))?([a-z]+)\b")
_FRACTIONS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
# Each turns a phrase into figures and units. They run in order, once the numbers are in figures.
_PHRASES = (
    (r"\bmelee (?=round)", ""),
    (r"\b(?:(?:an?|1)[ -])?half\b", "1/2"),
    (r"\b(?:(?:an?|1)[ -])?quarter\b", "1/4"),
    (r"\b3[ -]quarters\b", "3/4"),
    (r"(/[0-9]+)(?: of)?[ -]an?\b", r"\1"),
    (r"\ban?\b", "1"),
    (r"([0-9]) and (?=[0-9]/)", r"\1 "),
    (r"([a-z]+) and ([0-9]/[0-9])$", r"\1 \2 \1"),
    (r"(?<=[0-9])-(?=[a-z]{2})", " "),
)
_PIECE = re.compile(
    r"""
    (?: (?<![a-z]) (?P<dice> (?:[0-9(]+\ ?[-+*x×]\ ?)? [0-9(]* d[0-9%] [-+*/x×÷()0-9d%\ ]* ) (?<=[0-9%)]) \ (?=[a-z])
      | (?: (?P<whole>[0-9]+) \ + )? (?P<fraction> [0-9]+/[1-9][0-9]* )
      | (?P<thousands> [1-9][0-9]{0,2} (?:,[0-9]{3})+ )
      | (?P<decimal> [0-9]*\.[0-9]+ | [0-9]+ (?:,[0-9]{1,2})? )
    )
    \ * (?P<unit>[a-z]+) (?:\.(?![0-9]))? (?: [ ,&+] | \band\b | \bplus\b )*
    """,
    re.VERBOSE,
)
# 1d4h is a day and four hours, and 1d4 hours is dice. What lies between the two could be either.
_DAYS_OR_DICE = re.compile(r"([0-9]+) ?d([0-9]+)(?![0-9.]|[hms](?![a-z])) ?([a-z]*)")


class Length(NamedTuple):
    rounds: int
    rolls: tuple[Roll, ...]  # to show: each expression names its unit, as in 1d4 hours


@dataclass(frozen=True, slots=True)
class Duration:
    """A length of game time, which may be dice. Its results are in whole rounds, rounded up."""

    round_seconds: int
    seconds: Fraction
    dice: tuple[tuple[Amount, int, str], ...]  # each with the seconds and the name of its unit

    def _rounds(self, totals: list[int]) -> int:
        rolled = sum(total * seconds for total, (_, seconds, _) in zip(totals, self.dice, strict=True))
        return math.ceil((self.seconds + rolled) / self.round_seconds)

    @property
    def least(self) -> int:
        """Dice such as 1d4-1 can come to no time at all."""
        return self._rounds([amount.least for amount, _, _ in self.dice])

    @property
    def most(self) -> int:
        return self._rounds([amount.most for amount, _, _ in self.dice])

    def roll(self, dice: Dice) -> Length:
        rolls = tuple(Roll(f"{amount} {unit}", amount.roll(dice).total) for amount, _, unit in self.dice)
        return Length(self._rounds([roll.total for roll in rolls]), rolls)


def _figure(match: re.Match[str]) -> str:
    if match[2] not in _NUMBERS:
        return match[0]
    return str(_NUMBERS.get(match[1], 0) + _NUMBERS[match[2]])


def _in_figures(text: str) -> str:
    figures = _NUMBER_WORD.sub(_figure, plain(text.translate(_FRACTIONS)))
    for phrase, replacement in _PHRASES:
        figures = re.sub(phrase, replacement, figures)
    return figures


def _number(piece: re.Match[str]) -> Fraction:
    if piece["fraction"]:
        return int(piece["whole"] or 0) + Fraction(piece["fraction"])
    return Fraction(piece["thousands"].replace(",", "") if piece["thousands"] else piece["decimal"].replace(",", "."))


def _unreadable(text: str) -> Refusal:
    if both := re.fullmatch(r"([0-9]{1,3}):([0-9]{2})", text.strip()):
        return Refusal(f"{quote(text)} could be {both[1]}h{both[2]}m or {both[1]}m{both[2]}s. Write one of those.")
    return Refusal(f"{quote(text)} is not a length of time. Write it like 30s, 10m, 1h30m, 3 days or 1d4 hours.")


def _pieces(text: str, units: dict[str, int]) -> list[re.Match[str]]:
    figures = _in_figures(text) if len(text) <= _LONGEST else ""
    pieces: list[re.Match[str]] = []
    position = 0
    while position < len(figures) or not pieces:
        piece = _PIECE.match(figures, position)
        both = _DAYS_OR_DICE.match(figures, position)
        if both and not (piece and piece["dice"]):
            count, sides, unit = both.groups()
            raise Refusal(
                f"{quote(text)} could be dice or days. For dice write {count}d{sides} {unit or 'hours'}, "
                f"with the space, and for days {count}d {sides}{unit or 'h'}."
            )
        if not piece or piece["unit"] not in units:
            raise _unreadable(text)
        pieces.append(piece)
        position = piece.end()
    return pieces


def _duration(text: str, pieces: list[re.Match[str]], units: dict[str, int], round_seconds: int) -> Duration:
    seconds = sum((_number(piece) * units[piece["unit"]] for piece in pieces if not piece["dice"]), Fraction())
    rolled = tuple(
        (expressions.parse(piece["dice"]), units[piece["unit"]], piece["unit"]) for piece in pieces if piece["dice"]
    )
    if not seconds and not rolled:
        raise Refusal(f"{quote(text)} is no time at all. Give something longer, like 10m.")
    return Duration(round_seconds, seconds, rolled)


def _units(round_seconds: int, turn: int) -> dict[str, int]:
    return _UNITS | dict.fromkeys(_ROUNDS, round_seconds) | dict.fromkeys(_TURNS, round_seconds * turn)


def read(text: str, round_seconds: int, turn: int) -> Duration:
    """Game time, where a turn is so many rounds."""
    units = _units(round_seconds, turn)
    return _duration(text, _pieces(text, units), units, round_seconds)


def parse(text: str) -> int:
    """Real time, in whole seconds, rounded up."""
    pieces = _pieces(text, _units(1, 1))
    if any(piece["dice"] or piece["unit"] not in _UNITS for piece in pieces):
        raise Refusal(f"Real time takes no dice, rounds or turns, as {quote(text)} has. Write it like 30s or 1h30m.")
    return _duration(text, pieces, _UNITS, 1).most


def clock(seconds: int) -> str:
    """Under an hour as a stopwatch shows it, 1:48; longer in words."""
    return f"{seconds // MINUTE}:{seconds % MINUTE:02}" if seconds < HOUR else words(seconds)


def _units_of(seconds: int) -> list[str]:
    """From the largest unit that it has, with a blank for each smaller one that it lacks."""
    pieces: list[str] = []
    for unit, size in (("wk", WEEK), ("d", DAY), ("h", HOUR), ("min", MINUTE), ("s", 1)):
        count, seconds = divmod(seconds, size)
        if count or pieces:
            pieces.append(f"{count} {unit}" if count else "")
    return pieces


def words(seconds: int) -> str:
    """Roughly, in the two largest units: 2 d 4 h."""
    return " ".join(_units_of(seconds)[:2]).strip() or "0 s"


def enough(seconds: int) -> str:
    """In the two largest units, rounded up, so that a skip of that length is long enough: 4 wk 2 d."""
    step = DAY if seconds >= WEEK else HOUR if seconds >= DAY else MINUTE
    return words(-(-seconds // step) * step)


def exact(seconds: int) -> str:
    """In every unit that it has, to confirm what someone typed: 1 d 30 min."""
    return " ".join(filter(None, _units_of(seconds))) or "0 s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def span(rounds: int, round_seconds: int) -> str:
    """Rounds while they are few enough to count, then whole minutes alone."""
    seconds = rounds * round_seconds
    if rounds == 1:
        return "1 round"
    return f"{rounds} rounds ({clock(seconds)})" if rounds < 100 else words(seconds - seconds % MINUTE)
