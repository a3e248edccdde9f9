"""The blood chart's time axis, and spans of time in words."""

from dataclasses import dataclass
from typing import NamedTuple

_WEEK = 604_800
_UNITS = {"wk": _WEEK, "d": 86_400, "h": 3600, "min": 60, "s": 1}
_ROUND_COUNTS = {
    "s": (2, 4, 6, 8, 10, 12, 16, 20, 30, 40, 60, 90),
    "min": (2, 3, 4, 6, 8, 10, 12, 15, 20, 30, 40, 60, 90),
    "h": (2, 3, 4, 6, 8, 12, 18, 24, 36),
    "d": (2, 3, 4, 6, 8, 10, 14),
    "wk": (3, 4, 6, 8, 12, 16, 20, 30, 40, 52),
}
_TICK_ROOM = 124  # a label such as "-90 min" set flush left, and half of the next


def duration(seconds: int) -> str:
    """A span in its largest unit and the next, rounded down: "4 min 20 s"."""
    parts: list[str] = []
    for unit, length in _UNITS.items():
        count, seconds = divmod(seconds, length)
        if count or parts:
            parts.append(f"{count} {unit}" if count else "")
    return " ".join(parts[:2]).strip() or "0 s"


class _Reach(NamedTuple):
    """How far one side of the axis runs from now."""

    number: int
    unit: str

    @property
    def seconds(self) -> int:
        return self.number * _UNITS[self.unit]

    @classmethod
    def covering(cls, seconds: int) -> "_Reach":
        if not seconds:
            return cls(0, "s")
        for unit, counts in _ROUND_COUNTS.items():
            for count in counts:
                if count * _UNITS[unit] >= seconds:
                    return cls(count, unit)
        return cls(-(-seconds // _WEEK), "wk")


@dataclass(frozen=True, slots=True)
class Timeline:
    """Places times between two x positions. Past and forecast share a scale unless that would squash either."""

    left: float
    now: float
    right: float
    back: _Reach
    ahead: _Reach
    broken: bool  # the two sides have different scales

    @classmethod
    def fit(cls, left: float, right: float, seconds_back: int, seconds_ahead: int) -> "Timeline":
        back = _Reach.covering(seconds_back)
        ahead = _Reach.covering(seconds_ahead)
        width = right - left
        if not ahead.number:
            return cls(left, right - 24 if back.number else left + width / 2, right, back, ahead, False)
        if not back.number:
            return cls(left, left + 24, right, back, ahead, False)
        true = width * back.seconds / (back.seconds + ahead.seconds)
        given = max(min(true, width * 0.55), _TICK_ROOM)
        return cls(left, left + given, right, back, ahead, given != true)

    def x(self, seconds: int) -> float:
        if seconds < 0:
            return self.now + (self.now - self.left) * seconds / self.back.seconds
        return self.now + (self.right - self.now) * seconds / (self.ahead.seconds or 1)

    def ticks(self) -> list[tuple[float, str]]:
        """The x and label of each tick but now's."""
        ticks = []
        for sign, (count, unit), end in (("-", self.back, self.left), ("+", self.ahead, self.right)):
            if count:
                span = end - self.now
                steps = next((n for n in (4, 3, 2) if count % n == 0 and abs(span) / n >= _TICK_ROOM), 1)
                ticks += [
                    (self.now + span * step / steps, f"{sign}{count * step // steps} {unit}")
                    for step in range(1, steps + 1)
                ]
        return ticks
