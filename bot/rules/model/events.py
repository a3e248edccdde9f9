"""What happened. `who` is the id of the character it happened to."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.dice.expressions import Roll, Throw
from bot.rules.model.types import DamageType, Fluid, Location


class EndReason(NamedTuple):
    """Why a treatment or a drip ended."""

    reason: str
    about: str | None = None  # the helper of whom the reason tells something


@dataclass(frozen=True, slots=True)
class BaseEvent:
    who: str


class Shot(NamedTuple):
    """One roll of an attack."""

    attacker: str
    weapon: str  # plain text, a user's
    throw: Throw | None  # None where it is a secret


@dataclass(frozen=True, slots=True)
class Missed(BaseEvent):
    shot: Shot


@dataclass(frozen=True, slots=True)
class Hit(BaseEvent):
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
    shot: Shot | None = None


@dataclass(frozen=True, slots=True)
class Care(BaseEvent):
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
    loss: EndReason


@dataclass(frozen=True, slots=True)
class BagHung(BaseEvent):
    fluid: Fluid
    units: int | None  # None where the count is a secret
    donor: str | None
    first_in: int


@dataclass(frozen=True, slots=True)
class UnitRanIn(BaseEvent):
    fluid: Fluid
    restored: int  # of the missing volume
    real: int  # real blood, which may only take the place of expander


@dataclass(frozen=True, slots=True)
class DripEnded(BaseEvent):
    loss: EndReason
    returned: int
    item: str
    began: bool = True  # or else its line was never placed


@dataclass(frozen=True, slots=True)
class Supplied(BaseEvent):
    """An item came out of counted supplies."""

    item: str
    used: int
    left: int
    holder: str | None  # None for the common stock


@dataclass(frozen=True, slots=True)
class Caution(BaseEvent):
    text: str


@dataclass(frozen=True, slots=True)
class ConRoll(BaseEvent):
    throw: Throw
    out_for: int | None  # the rounds that a failure costs; None on a try at waking


@dataclass(frozen=True, slots=True)
class Healed(BaseEvent):
    location: Location | None  # None for blood
    points: int


@dataclass(frozen=True, slots=True)
class Strained(BaseEvent):
    location: Location


@dataclass(frozen=True, slots=True)
class Harmed(BaseEvent):
    """A condition has made a wound, or added to it."""

    cause: str  # plain text, which may be a user's
    location: Location
    amount: Roll
    points: int
    blood: int
    largest: bool  # the wound can grow no further


@dataclass(frozen=True, slots=True)
class Reopened(BaseEvent):
    location: Location


@dataclass(frozen=True, slots=True)
class Died(BaseEvent):
    cause: str  # plain text, which may be a user's
    elapsed: int


# Closed, so that the type checker finds an event that nobody renders.
Event = (
    Hit
    | Missed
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
