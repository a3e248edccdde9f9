"""A game as it is stored and exported.

Each character has their own round counter, `now`, which stands still while they are frozen. Every `due`, `at`,
`since` and `until` is an absolute round on the counter of the character who holds it.

Fields equal to their default are left out of the document, so a default is part of the format.
"""

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, field

from bot import limits

Location = Literal["head", "chest", "abdomen", "left_arm", "right_arm", "left_leg", "right_leg", "body"]
DamageType = Literal["impaling", "slashing", "crushing", "buffeting"]
BloodType = Literal["O-", "O+", "A-", "A+", "B-", "B+", "AB-", "AB+"]
Fluid = Literal["saline", "plasma", "blood", "direct"]
Activity = Literal["resting", "moving", "heavy"]
Facility = Literal["field", "hospital"]
Secrecy = Literal["open", "veiled", "hidden"]
RulesName = Literal["morrow", "twilight"]
# What holds a location's bleeding, weakest first. "repaired" is major surgery, which also ends a deadline.
Control = Literal["open", "dressed", "stopped", "repaired"]
DeadlineKind = Literal["shock", "collapse", "torso", "mortal", "infection"]
Cause = DeadlineKind | Literal["head", "bled_out", "wounds", "referee"]

ARMS: tuple[Location, ...] = ("left_arm", "right_arm")
LEGS: tuple[Location, ...] = ("left_leg", "right_leg")
LIMBS = ARMS + LEGS
TORSO: tuple[Location, ...] = ("chest", "abdomen")
ANATOMY: tuple[Location, ...] = ("head", *TORSO, *LIMBS)
BLOOD_TYPES: tuple[BloodType, ...] = get_args(BloodType)
CONTROLS: tuple[Control, ...] = get_args(Control)

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Attribute = Annotated[int, Meta(ge=1, le=limits.ATTRIBUTE)]
Skill = Annotated[int, Meta(ge=0, le=limits.SKILL)]
Armor = Annotated[int, Meta(ge=0, le=limits.POINTS)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Note = Annotated[str, Meta(max_length=limits.NOTE)]
Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]
TRAIL_POINTS = 40
CLOSED_KEPT = 6
NO_STATUS = msgspec.Raw(b"null")  # left out of a document only if it is this very object


def named(key: str) -> str:
    """A location or an item as people write it."""
    return key.replace("_", " ")


class Stored(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Records refer to each other by id and never in a cycle, so the garbage collector can skip them."""


class Wound(Stored):
    number: Positive
    kind: DamageType
    hit: Positive  # its points when it was made
    points: Count  # 0 once it has closed
    round: Positive  # the game's round, for display
    at: Count
    note: Note = ""
    first_aid: bool = False
    med_kit: bool = False
    kit_in_time: bool = False
    medicine_at: Count | None = None
    # What striking it must put back: the blood it cost at once, and the location as the hit found it.
    blood: Count = 0
    found: Control = "open"
    was_bleeding: bool = False
    bled_before: Count = 0
    unsteadied: bool = False  # it ended a stabilisation


class Flow(Stored):
    amount: Positive
    every: Positive
    due: Count


class Part(Stored):
    """A location that is, or has been, hurt."""

    wounds: list[Wound] = []
    closed: Annotated[list[Wound], Meta(max_length=CLOSED_KEPT)] = []  # the latest, which can still be struck
    control: Control = "open"
    flow: Flow | None = None
    bled: Count = 0
    healing_since: Count | None = None
    maimed_by: list[Positive] = []  # wound numbers, kept after those wounds close
    amputated: bool = False
    level: Count = 0  # as last settled, so that a rise can be noticed
    reopens_at: Count | None = None

    @property
    def damage(self) -> int:
        total = 0
        for wound in self.wounds:  # not sum(), which is several times slower, on the hottest line of a forecast
            total += wound.points
        return total


class Deadline(Stored):
    kind: DeadlineKind
    due: Count
    location: Location | None = None
    wound: Positive | None = None


class Death(Stored):
    cause: Cause
    at: Count
    location: Location | None = None
    wound: Positive | None = None
    revival_tried: bool = False


class Treatment(Stored):
    """A treatment under way, held by its patient. Its dice are already rolled."""

    kind: str
    medic: Id
    started: Count
    due: Count
    result: Literal["failed", "done", "stopped", "reopens"]
    points: Count = 0
    location: Location | None = None
    wound: Positive | None = None


class RetryBlock(Stored):
    """A treatment that one medic may not yet retry on this patient."""

    kind: str
    medic: Id
    until: Count
    location: Location | None = None
    wound: Positive | None = None


class Drip(Stored):
    fluid: Fluid
    units: Annotated[int, Meta(ge=1, le=limits.BATCH)]
    due: Count | None = None  # None while the line is being placed
    blood_type: BloodType | None = None
    donor: Id | None = None
    stocked: bool = False  # the units came out of counted supplies, and unused ones go back


class Exertion(Stored):
    activity: Activity
    due: Count


class Sheet(Stored):
    """What the character sheet says. None leaves a figure to the rule set's default."""

    con: Attribute
    siz: Attribute | None = None
    mass: Annotated[float, Meta(gt=0, le=limits.MASS)] | None = None
    strength: Attribute | None = field(default=None, name="str")
    agl: Attribute | None = None
    edu: Attribute | None = None
    first_aid: Skill | None = None
    medicine: Skill | None = None
    surgery: Skill | None = None
    blood_type: BloodType | None = None
    armor: Armor = 0
    vest: Armor = 0
    helmet: Armor = 0
    plates: dict[Location, Armor] = {}  # armour set for one location, in place of the three above

    def armor_at(self, location: Location) -> int:
        worn = self.helmet if location == "head" else self.armor + (self.vest if location in TORSO else 0)
        return self.plates.get(location, worn)


class Character(Stored):
    id: Id
    name: Name
    visibility: Literal["player"] | Secrecy
    sheet: Sheet
    note: Note = ""
    donor: bool = False
    facility: Facility | None = None
    frozen: bool = False
    now: Count = 0
    hits: Count = 0  # wounds ever taken, which numbers the next
    parts: dict[Location, Part] = {}
    lost: Count = 0  # real blood; in Twilight, the blood-loss wound
    expander: Count = 0
    blood_since: Count | None = None
    plasma_since: Count | None = None
    trail: Annotated[list[tuple[Count, Count]], Meta(max_length=TRAIL_POINTS)] = []
    deadlines: Annotated[list[Deadline], Meta(max_length=limits.WOUNDS + 2)] = []  # and two for blood loss
    death: Death | None = None
    treatments: Annotated[list[Treatment], Meta(max_length=16)] = []
    bars: list[RetryBlock] = []
    drip: Drip | None = None
    # Morrow
    stabilised: bool = False
    relief: Count = 0  # volume put back since the 25-round deadline began
    # Twilight
    total_lost: Count = 0
    saline_given: Count = 0
    plasma_given: Count = 0
    chest_level: Count = 0  # as last settled, blood loss included
    out_until: Count | None = None
    must_rouse: bool = False  # waking takes a CON roll
    clamped_until: Count = 0
    clamp_spent: Count = 0
    dosed_until: Count | None = None
    activity: Activity = "resting"
    exertion: Exertion | None = None
    exertion_left: dict[Activity, Positive] = {}  # paused counts
    status: msgspec.Raw = NO_STATUS  # derived: written by an export, dropped by an import

    @property
    def npc(self) -> bool:
        return self.visibility != "player"

    @property
    def missing(self) -> int:
        return self.lost - self.expander

    @property
    def flows(self) -> list[Flow]:
        return [part.flow for part in self.parts.values() if part.flow]

    @property
    def bleeding(self) -> bool:
        """Losing blood now: haemostats pause it."""
        return self.clamped_until <= self.now and bool(self.flows)

    @property
    def wounded(self) -> bool:
        return any(part.wounds for part in self.parts.values())

    @property
    def hurt(self) -> bool:
        return self.lost > 0 or self.wounded

    def damage(self, location: Location) -> int:
        part = self.parts.get(location)
        return part.damage if part else 0

    def deadline(self, kind: DeadlineKind) -> Deadline | None:
        return next((deadline for deadline in self.deadlines if deadline.kind == kind), None)


class Settings(Stored):
    facility: Facility = "field"
    one_point_left: bool = True
    instant_treatment: bool = False
    player_rolls: bool = False
    player_damage: bool = False
    count_supplies: bool | None = None  # None until supplies are first added
    pings: bool = True


class Game(Stored):
    format: int
    rules: RulesName
    elapsed: Count
    supplies: dict[str, Count]
    characters: Annotated[list[Character], Meta(max_length=limits.CHARACTERS)]
    name: Annotated[str, Meta(max_length=limits.NAME)] = ""
    settings: Settings = field(default_factory=Settings)

    def character(self, character_id: str) -> Character:
        return next(c for c in self.characters if c.id == character_id)

    def in_hospital(self, c: Character) -> bool:
        return (c.facility or self.settings.facility) == "hospital"

    def work_of(self, medic: Character) -> list[tuple[Character, Treatment]]:
        """The treatments that a medic is giving, each with its patient."""
        return [(c, t) for c in self.characters for t in c.treatments if t.medic == medic.id]

    def drawing_from(self, donor: Character) -> list[Character]:
        return [c for c in self.characters if c.drip and c.drip.donor == donor.id]

    @property
    def open_wounds(self) -> int:
        return sum([len(part.wounds) for c in self.characters for part in c.parts.values()])


_characters = msgspec.msgpack.Decoder(list[Character])


def copies(characters: list[Character]) -> list[Character]:
    return _characters.decode(msgspec.msgpack.encode(characters))
