"""A game's own figures in the manual, whose pages mark each as <data value="dial">the standard one</data>."""

import re
from collections.abc import Callable

from bot.rules.dice.durations import counted
from bot.rules.model.house import HouseRules

_MARKED = re.compile(r'<data value="(\w+)(?: ([0-9]+))?">(.*?)</data>')


def _each(count: int, unit: str) -> str:
    """As it reads after "per" or "every"."""
    return unit if count == 1 else counted(count, unit)


def _hours(hours: int, _: int) -> str:
    size, unit = next(pair for pair in ((168, "week"), (24, "day"), (1, "hour")) if hours % pair[0] == 0)
    return _each(hours // size, unit)


# Each takes the dial's figure, and the number that follows its name in the mark.
_WORDS: dict[str, Callable[..., str]] = {
    "treatments_per_round": lambda most, _: counted(most, "treatment") if most else "any number of treatments",
    "bleeding_interval": lambda interval, rounds: _each(interval * rounds, "round"),
    "drip_rounds": lambda rounds, _: _each(rounds, "round"),
    "healing_hours": _hours,
    "hospital_healing_hours": _hours,
    "blood_hours": _hours,
    "kit_heals": lambda points, more: str(points + more),
    "kit_used_up": lambda used_up, _: "is used up by each use" if used_up else "never runs out",
    "shock_rounds": lambda rounds, _: counted(rounds, "round"),
    "con_roll": lambda difficulty, _: difficulty.capitalize(),
    "surgery_setup_rounds": lambda rounds, _: f"from {counted(rounds, 'round')} into it" if rounds else "at once",
}


def filled(text: str, house: HouseRules | None) -> tuple[str, list[str]]:
    """The text under these house rules, or with None as written; and the dials that made a difference."""
    changed: list[str] = []

    def figure(mark: re.Match[str]) -> str:
        dial, number, written = mark.groups()
        words = _WORDS[dial](getattr(house, dial), int(number or 0)) if house else written
        if words == written:
            return words
        changed.append(dial)
        return f"__{words}__"

    return _MARKED.sub(figure, text), list(dict.fromkeys(changed))
