"""Events that come from the game's bookkeeping and not from its rules. `who` is empty for those about nobody."""

from dataclasses import dataclass

import msgspec

from bot.game.messages import Line
from bot.rules.dice.expressions import Roll, Throw
from bot.rules.model.events import BaseEvent, Event, Shot
from bot.rules.model.state import Weapon
from bot.rules.model.types import Location


@dataclass(frozen=True, slots=True)
class Note(BaseEvent):
    """Markdown of our own, following the character's name if there is one. `quoted` is a user's text, for its {}."""

    text: str
    veiled: str | None = None  # what the table is told of a veiled NPC, if anything
    quoted: str = ""


@dataclass(frozen=True, slots=True)
class RefereeNote(Note):
    """For the referee alone."""


@dataclass(frozen=True, slots=True)
class NameList(BaseEvent):
    lead: str
    ids: tuple[str, ...]
    deed: bool = True  # something that the action did, which an undo names


@dataclass(frozen=True, slots=True)
class VeiledHit(BaseEvent):
    """A hit on a veiled NPC. It has no look if it did no harm."""

    location: Location
    look: str
    shot: Shot | None = None


@dataclass(frozen=True, slots=True)
class SkillRolled(BaseEvent):
    throw: Throw
    against: str = ""  # the name of a condition that the roll was to resist
    rolls: tuple[Roll, ...] = ()  # for that condition's lengths of time


@dataclass(frozen=True, slots=True)
class WeaponChanged(BaseEvent):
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
class Undone(BaseEvent):
    lead: str
    summary: Summary


AnyEvent = Event | Note | NameList | VeiledHit | SkillRolled | WeaponChanged | Undone
