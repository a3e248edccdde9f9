"""Events that come from the game's bookkeeping and not from its rules. `who` is empty for those about nobody."""

from dataclasses import dataclass

import msgspec

from bot.game.messages import Line
from bot.rules.dice import Throw
from bot.rules.events import Event, Happening
from bot.rules.state import Weapon
from bot.rules.terms import Location


@dataclass(frozen=True, slots=True)
class Said(Happening):
    """Markdown of our own, following the character's name if there is one. `quoted` is a user's text, for its {}."""

    text: str
    veiled: str | None = None  # what the table is told of a veiled NPC, if anything
    quoted: str = ""


@dataclass(frozen=True, slots=True)
class Confided(Said):
    """For the referee alone."""


@dataclass(frozen=True, slots=True)
class Listed(Happening):
    lead: str
    ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Glimpsed(Happening):
    """A hit on a veiled NPC. It has no look if it did no harm."""

    location: Location
    look: str


@dataclass(frozen=True, slots=True)
class Checked(Happening):
    throw: Throw


@dataclass(frozen=True, slots=True)
class Armed(Happening):
    """A change to the list of weapons, for the referee alone."""

    change: str
    weapon: Weapon


class Summary(msgspec.Struct, frozen=True):
    """How an action was told, in a line for each thing that it did: the first, and the rest."""

    public: Line | None
    full: Line | None
    public_rest: tuple[Line, ...] = ()
    full_rest: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Recalled(Happening):
    lead: str
    summary: Summary


Told = Event | Said | Listed | Glimpsed | Checked | Armed | Recalled
