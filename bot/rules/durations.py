"""Lengths of time, as people type and read them."""

import math
import re
from fractions import Fraction

from bot.errors import Refusal, quote

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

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
_PIECE = r"([0-9]+(?:\.[0-9]+)?) *([a-z]+)"


def parse(text: str) -> int:
    """Whole seconds, rounded up."""
    plain = text.strip().lower()
    pieces = re.findall(_PIECE, plain) if len(text) <= 100 and re.fullmatch(rf"(?:{_PIECE}[ ,]*)+", plain) else []
    if not pieces or any(unit not in _UNITS for _, unit in pieces):
        raise Refusal(f"{quote(text)} is not a length of time. Write it like 30s, 10m, 2h, 3d, 1w or 1h30m.")
    seconds = math.ceil(sum(Fraction(number) * _UNITS[unit] for number, unit in pieces))
    if not seconds:
        raise Refusal(f"{quote(text)} is no time at all. Give something longer, like 10m.")
    return seconds


def clock(seconds: int) -> str:
    """Under an hour as a stopwatch shows it, 1:48; longer in words."""
    return f"{seconds // MINUTE}:{seconds % MINUTE:02}" if seconds < HOUR else words(seconds)


def words(seconds: int) -> str:
    """The two largest units: 2 d 4 h."""
    pieces: list[str] = []
    for unit, size in (("wk", WEEK), ("d", DAY), ("h", HOUR), ("min", MINUTE), ("s", 1)):
        count, seconds = divmod(seconds, size)
        if count or pieces:
            pieces.append(f"{count} {unit}" if count else "")
    return " ".join(pieces[:2]).strip() or "0 s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def span(rounds: int, round_seconds: int) -> str:
    """Rounds while they are few enough to count, then whole minutes alone."""
    seconds = rounds * round_seconds
    if rounds == 1:
        return "1 round"
    return f"{rounds} rounds ({clock(seconds)})" if rounds < 100 else words(seconds - seconds % MINUTE)
