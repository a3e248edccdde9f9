"""What happened. `who` is the id of the character it happened to."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.dice import Roll, Throw
from bot.rules.terms import DamageType, Fluid, Location


class Loss(NamedTuple):
    """Why a treatment or a drip ended."""

    reason: str
    about: str | None = None  # the helper of whom the reason tells something


@dataclass(frozen=True, slots=True)
class Happening:
    who: str


@dataclass(frozen=True, slots=True)
class Hit(Happening):
    location: Location
    location_roll: Roll | None
    kind: DamageType
    amount: Roll
    armor: int
    wound: int | None  # None when armour stopped it
    points: int
    seriousness: str
    blood: int
    note: str


@dataclass(frozen=True, slots=True)
class Care(Happening):
    """Something about one treatment."""

    medic: str | None
    label: str
    location: Location | None


@dataclass(frozen=True, slots=True)
class Treated(Care):
    wound: int | None
    throw: Throw | None
    rolls: tuple[Roll, ...]
    rounds: int  # until it lands; 0 when it has
    outcome: str
    failed: bool = False  # it will do no good, which is not so of every failed roll


@dataclass(frozen=True, slots=True)
class Finished(Care):
    outcome: str


@dataclass(frozen=True, slots=True)
class Interrupted(Care):
    loss: Loss


@dataclass(frozen=True, slots=True)
class BagHung(Happening):
    fluid: Fluid
    units: int
    donor: str | None
    first_in: int


@dataclass(frozen=True, slots=True)
class UnitRanIn(Happening):
    fluid: Fluid
    restored: int


@dataclass(frozen=True, slots=True)
class DripEnded(Happening):
    loss: Loss
    returned: int
    item: str


@dataclass(frozen=True, slots=True)
class Supplied(Happening):
    """An item came out of counted supplies."""

    item: str
    used: int
    left: int
    holder: str | None  # None for the common stock


@dataclass(frozen=True, slots=True)
class Caution(Happening):
    text: str


@dataclass(frozen=True, slots=True)
class ConRoll(Happening):
    throw: Throw
    out_for: int | None  # the rounds that a failure costs; None on a try at waking


@dataclass(frozen=True, slots=True)
class Healed(Happening):
    location: Location | None  # None for blood
    points: int


@dataclass(frozen=True, slots=True)
class Strained(Happening):
    location: Location


@dataclass(frozen=True, slots=True)
class Harmed(Happening):
    """A condition has made a wound, or added to it."""

    cause: str  # plain text, which may be a user's
    location: Location
    amount: Roll
    points: int
    blood: int


@dataclass(frozen=True, slots=True)
class Reopened(Happening):
    location: Location


@dataclass(frozen=True, slots=True)
class Died(Happening):
    cause: str  # plain text, which may be a user's
    elapsed: int


# Closed, so that the type checker finds an event that nobody renders.
Event = (
    Hit
    | Treated
    | Finished
    | Interrupted
    | BagHung
    | UnitRanIn
    | DripEnded
    | Supplied
    | Caution
    | ConRoll
    | Healed
    | Strained
    | Harmed
    | Reopened
    | Died
)
