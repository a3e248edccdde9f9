"""What happened. `who` is the id of the character it happened to."""

from dataclasses import dataclass

from bot.rules.dice import Roll, Throw
from bot.rules.state import DamageType, Fluid, Location


@dataclass(frozen=True, slots=True)
class Event:
    who: str


@dataclass(frozen=True, slots=True)
class Hit(Event):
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
class Care(Event):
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


@dataclass(frozen=True, slots=True)
class Finished(Care):
    outcome: str


@dataclass(frozen=True, slots=True)
class Interrupted(Care):
    reason: str


@dataclass(frozen=True, slots=True)
class BagHung(Event):
    fluid: Fluid
    units: int
    donor: str | None
    first_in: int


@dataclass(frozen=True, slots=True)
class UnitRanIn(Event):
    fluid: Fluid
    restored: int


@dataclass(frozen=True, slots=True)
class DripEnded(Event):
    reason: str
    returned: int


@dataclass(frozen=True, slots=True)
class Supplied(Event):
    """An item came out of counted supplies."""

    item: str
    used: int
    left: int


@dataclass(frozen=True, slots=True)
class Caution(Event):
    text: str


@dataclass(frozen=True, slots=True)
class ConRoll(Event):
    throw: Throw
    out_for: int | None  # the rounds that a failure costs; None on a try at waking


@dataclass(frozen=True, slots=True)
class Healed(Event):
    location: Location | None  # None for blood
    points: int


@dataclass(frozen=True, slots=True)
class Strained(Event):
    location: Location


@dataclass(frozen=True, slots=True)
class Reopened(Event):
    location: Location


@dataclass(frozen=True, slots=True)
class Died(Event):
    cause: str
    elapsed: int
