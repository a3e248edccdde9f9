"""Round numbers and the time of day, as the table counts them. No rule depends on either."""

import re

from bot import limits
from bot.errors import Refusal, quote
from bot.normalize import evened
from bot.rules.dice.durations import DAY, HOUR, MINUTE, clock, words
from bot.rules.model.state import Game

_TIME = re.compile(r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-9]{2}))? ?(?:(?P<half>[ap])\.?m\.?)?")


class Timeline:
    """Names the moments of one game. A moment is a count of rounds since its start."""

    def __init__(self, game: Game, round_seconds: int) -> None:
        self._calendar = game.calendar
        self._now = game.elapsed
        self._round_seconds = round_seconds

    @property
    def round(self) -> int:
        return self._now - self._calendar.counted_from + 1

    @property
    def stopwatch(self) -> str:
        """The time since round 1 began."""
        return clock((self.round - 1) * self._round_seconds)

    @property
    def date(self) -> str:
        return self._date(self._now)

    @property
    def today(self) -> str:
        """The day and time, once the game has come to need them."""
        return self.date if self._calendar.shown else ""

    def _seconds(self, moment: int) -> int:
        return self._calendar.start + moment * self._round_seconds

    def _date(self, moment: int) -> str:
        day, seconds = divmod(self._seconds(moment), DAY)
        if day < 0:  # the calendar has been set back since
            return f"{words((self._now - moment) * self._round_seconds)} ago"
        return f"Day {day + 1:,}, {seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"

    def name(self, moment: int) -> str:
        """Its round while that count still runs, and its date afterwards."""
        since = moment - self._calendar.counted_from
        return f"round {since + 1:,}" if since >= 0 else self._date(moment)


def note_advance(game: Game, rounds: int, round_seconds: int) -> None:
    """After an hour or more at one go, whatever follows is a new fight."""
    if rounds * round_seconds >= HOUR:
        game.calendar.counted_from = game.elapsed
        game.calendar.shown = True


def time_of_day(text: str) -> int:
    """Seconds since midnight, from 14:20, 1420 or 2:20 pm."""
    if match := _TIME.fullmatch(evened(text).strip().lower()):
        hour = int(match["hour"])
        minute = int(match["minute"] or 0)
        if minute < 60 and not match["half"] and hour < 24:
            return hour * HOUR + minute * MINUTE
        if minute < 60 and match["half"] and 1 <= hour <= 12:
            return (hour % 12 + (12 if match["half"] == "p" else 0)) * HOUR + minute * MINUTE
    raise Refusal(f"{quote(text)} is not a time of day. Type it like 14:20 or 2:20 pm.")


def set_date(game: Game, round_seconds: int, day: int | None, seconds: int | None) -> None:
    """Say what day it is now, what time, or both."""
    gone = game.elapsed * round_seconds
    days, time = divmod(game.calendar.start + gone, DAY)
    if day is not None:
        limits.within("day", day, 1, limits.DAYS)
        days = day - 1
    game.calendar.start = days * DAY + (time if seconds is None else seconds) - gone
    game.calendar.shown = True
