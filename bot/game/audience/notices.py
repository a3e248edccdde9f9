"""Events that come from the game's bookkeeping and not from its rules. `who` is empty for those about nobody."""

from dataclasses import dataclass

import msgspec

from bot.game.messages import Line
from bot.rules.events import Event


@dataclass(frozen=True, slots=True)
class Said(Event):
    """Markdown of our own, following the character's name if there is one. `quoted` is a user's text, for its {}."""

    text: str
    veiled: str | None = None  # what the table is told of a veiled NPC, if anything
    quoted: str = ""


@dataclass(frozen=True, slots=True)
class Confided(Said):
    """For the referee alone."""


@dataclass(frozen=True, slots=True)
class Listed(Event):
    lead: str
    ids: tuple[str, ...]


class Summary(msgspec.Struct, frozen=True):
    """How an action was told, in one line."""

    public: Line | None
    full: Line | None


@dataclass(frozen=True, slots=True)
class Recalled(Event):
    lead: str
    summary: Summary
