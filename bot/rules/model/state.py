"""A game as it is stored and exported.

Each character has their own round counter, `now`, which stands still while they are frozen. Every `due`, `at`,
`since` and `until` is an absolute round on the counter of the character who holds it.
"""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, field

from bot import limits
from bot.rules.model.bodies import BODIES, TORSO, BodyPlan
from bot.rules.model.conditions import Condition, Deadline, Definition, Haemostats
from bot.rules.model.house import HouseRules
from bot.rules.model.types import (
    Armor,
    Attribute,
    AttributeName,
    BloodType,
    BodyName,
    Cause,
    Control,
    Count,
    DamageType,
    DeadlineKind,
    Facility,
    Fluid,
    Id,
    Initiative,
    Location,
    Name,
    NoteText,
    Positive,
    Result,
    RulesName,
    Secrecy,
    Side,
    Skill,
    Stored,
)

C = TypeVar("C", bound=Condition)
Stock = Annotated[dict[str, Count], Meta(max_length=32 + limits.ITEMS)]
Conditions = Annotated[list[Condition], Meta(max_length=limits.WOUNDS + 64)]  # any wound may bring a deadline

TRAIL_POINTS = 40
CLOSED_KEPT = 6
BLEED_PERIODS_KEPT = 8
MAIMINGS_KEPT = limits.WOUNDS
BLOCKS_KEPT = 200
SECRETS_KEPT = 2_000
NO_STATUS = msgspec.Raw(b"null")  # left out of a document only if it is this very object


class BrokenOff(Stored):
    """A treatment or a drip that a hit ended."""

    patient: Id
    kind: Name
    location: Location | None = None
    wound: Positive | None = None
    fluid: Fluid | None = None
    units: Annotated[int, Meta(ge=0, le=limits.BATCH)] = 0
    donor: Id | None = None


class Wound(Stored):
    number: Positive
    kind: DamageType
    hit: Positive  # its points when it was made
    points: Count  # 0 once it has closed
    round: Positive  # the game's round, for display
    at: Count
    note: NoteText = ""
    first_aid: bool = False
    med_kit: bool = False
    kit_in_time: bool = False
    medicine_at: Count | None = None
    # What striking it must put back.
    blood: Count = 0  # lost at once
    found: Control = "open"
    unsteadied: bool = False  # it ended a stabilisation
    broke_off: Annotated[list[BrokenOff], Meta(max_length=32)] = []  # which a strike names, and cannot put back

    @property
    def cuts(self) -> bool:
        """Whether it counts toward bleeding."""
        return self.kind != "buffeting" and self.kind != "burn"


class BleedRate(Stored):
    amount: Positive
    every: Positive
    due: Count


class BleedPeriod(Stored):
    """A stretch in which a location bled from the same wounds. It tells a strike what share was one wound's."""

    wounds: Annotated[dict[Positive, Positive], Meta(max_length=limits.WOUNDS)]  # points, by number
    control: Control = "open"
    bled: Count = 0


class Part(Stored):
    """A location that is, or has been, hurt."""

    wounds: list[Wound] = []
    closed: Annotated[list[Wound], Meta(max_length=CLOSED_KEPT)] = []  # the latest, which can still be struck
    control: Control = "open"
    bleed_rate: BleedRate | None = None
    bleed_periods: Annotated[list[BleedPeriod], Meta(max_length=BLEED_PERIODS_KEPT)] = []
    healing_since: Count | None = None
    maimed_by: Annotated[list[Positive], Meta(max_length=MAIMINGS_KEPT)] = []  # wound numbers, open or not
    amputated: bool = False
    # As last settled, so that a rise can be noticed: by all its wounds, and by those that count toward bleeding.
    level: Count = 0
    bleeding_level: Count = 0

    @property
    def damage(self) -> int:
        total = 0
        for wound in self.wounds:  # not sum(), which is several times slower, on the hottest line of a forecast
            total += wound.points
        return total

    @property
    def cut_damage(self) -> int:
        total = 0
        for wound in self.wounds:
            if wound.cuts:
                total += wound.points
        return total

    @property
    def lost(self) -> bool:
        return self.amputated or bool(self.maimed_by)


class Death(Stored):
    cause: Cause
    at: Count
    location: Location | None = None
    wound: Positive | None = None
    revival_tried: bool = False
    name: Name | None = None  # of the condition that killed


class Treatment(Stored):
    """A treatment under way, held by its patient. Its dice are already rolled."""

    kind: Name
    medic: Id
    started: Count
    due: Count
    result: Result
    points: Count = 0
    location: Location | None = None
    wound: Positive | None = None


class RetryBlock(Stored):
    """A treatment that one medic may not yet retry on this patient."""

    kind: Name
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
    # Where each unit goes back to if it is not used: a character, or None for the common stock. Empty if uncounted.
    sources: Annotated[list[Id | None], Meta(max_length=limits.BATCH)] = []


class Health(Stored):
    """Everything medical about a character. A new one is full health."""

    parts: dict[Location, Part] = {}
    lost: Count = 0  # real blood; in Twilight, the blood-loss wound
    expander: Count = 0
    blood_since: Count | None = None
    plasma_since: Count | None = None
    trail: Annotated[list[tuple[Count, Count]], Meta(max_length=TRAIL_POINTS)] = []
    conditions: Conditions = []
    death: Death | None = None
    treatments: Annotated[list[Treatment], Meta(max_length=16)] = []
    blocks: Annotated[list[RetryBlock], Meta(max_length=BLOCKS_KEPT)] = []
    tried_today: Annotated[list[RetryBlock], Meta(max_length=BLOCKS_KEPT)] = []  # by medics on duty, with no urgency
    drip: Drip | None = None


class Checkpoint(Stored):
    """A character's health as a run of hits found it. While only hits and time follow, a strike replays them."""

    now: Count = 0
    hits: Count = 0
    health: Health = field(default_factory=Health)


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
    body: BodyName = "human"

    def armor_at(self, location: Location) -> int:
        if location in self.plates:
            return self.plates[location]
        if location == "head":
            return self.helmet
        return self.armor + (self.vest if location in TORSO else 0)


class Carried(Stored):
    """One of the game's weapons, in a character's hands."""

    name: Name
    skill: Skill | None = None  # None for the weapon's own


class Character(Stored):
    id: Id
    name: Name
    visibility: Literal["player"] | Secrecy
    sheet: Sheet
    side: Side = "party"
    note: NoteText = ""
    donor: bool = False
    on_duty: bool = False
    facility: Facility | None = None
    frozen: bool = False
    supplies: Stock = {}
    weapons: Annotated[list[Carried], Meta(max_length=limits.CARRIED)] = []  # the last used comes first
    initiative: Initiative | None = None
    last_target: Id | None = None
    now: Count = 0
    hits: Count = 0  # wounds ever taken, which numbers the next
    remedies: Count = 0  # conditions with a cure ever had, which numbers the next
    health: Health = field(default_factory=Health)
    checkpoint: Checkpoint | None = None
    status: msgspec.Raw = NO_STATUS  # derived: written by an export, dropped by an import

    @property
    def npc(self) -> bool:
        return self.visibility != "player"

    @property
    def secret(self) -> bool:
        """Whether players may not see their numbers."""
        return self.visibility in ("veiled", "hidden")

    @property
    def hidden(self) -> bool:
        """Whether, for players, they do not exist."""
        return self.visibility == "hidden"

    @property
    def body(self) -> BodyPlan:
        return BODIES[self.sheet.body]

    @property
    def missing(self) -> int:
        return self.health.lost - self.health.expander

    @property
    def bleed_rates(self) -> list[BleedRate]:
        return [part.bleed_rate for part in self.health.parts.values() if part.bleed_rate]

    @property
    def clamped_until(self) -> int:
        clamp = self.condition(Haemostats)
        return clamp.until if clamp else 0

    @property
    def bleeding(self) -> bool:
        """Losing blood now: haemostats pause it."""
        return bool(self.bleed_rates) and self.clamped_until <= self.now

    @property
    def wounded(self) -> bool:
        return any(part.wounds for part in self.health.parts.values())

    @property
    def open_wounds(self) -> int:
        return sum([len(part.wounds) for part in self.health.parts.values()])

    @property
    def hurt(self) -> bool:
        """Whether there is anything to heal."""
        return self.health.lost > 0 or self.wounded

    def damage(self, location: Location) -> int:
        part = self.health.parts.get(location)
        return part.damage if part else 0

    def condition(self, kind: type[C]) -> C | None:
        for condition in self.health.conditions:
            if type(condition) is kind:
                return condition
        return None

    def all_of(self, kind: type[C]) -> list[C]:
        return [condition for condition in self.health.conditions if isinstance(condition, kind)]

    def deadline(self, kind: DeadlineKind) -> Deadline | None:
        for condition in self.health.conditions:
            if type(condition) is Deadline and condition.kind == kind:
                return condition
        return None

    def gain(self, condition: C) -> C:
        """Conditions stand in the order of their kinds, so that equal states are written alike."""
        self.health.conditions = sorted([*self.health.conditions, condition], key=lambda each: type(each).__name__)
        return condition

    def lose(self, *conditions: Condition | None) -> None:
        for condition in conditions:
            if condition is not None:
                self.health.conditions = [other for other in self.health.conditions if other is not condition]


class Settings(Stored):
    facility: Facility = "field"
    one_point_left: bool = True
    instant_treatment: bool = False
    player_rolls: bool = False
    player_damage: bool = False
    count_supplies: bool | None = None  # None until supplies are first added
    pings: bool = True
    reports: Literal["every_round", "changes"] = "every_round"


class Weapon(Stored):
    name: Name
    damage: Annotated[str, Meta(max_length=100)]
    kind: DamageType = "impaling"
    hits: Annotated[int, Meta(ge=1, le=limits.BATCH)] = 1
    skill: Skill | None = None  # of anyone who carries it without a skill of their own
    attribute: AttributeName | None = None


class Fight(Stored):
    held_at: Count | None = None  # `elapsed` when a boundary last waited because a life hung on it


class Calendar(Stored):
    start: int = 8 * 3600  # when the game began, in seconds from the midnight that opens Day 1
    counted_from: Count = 0  # `elapsed` when the present round 1 began
    shown: bool = False


class Game(Stored):
    format: int
    rules: RulesName
    elapsed: Count
    supplies: Stock
    characters: Annotated[list[Character], Meta(max_length=limits.CHARACTERS)]
    name: Annotated[str, Meta(max_length=limits.NAME)] = ""
    settings: Settings = field(default_factory=Settings)
    house_rules: HouseRules | None = None  # None for the standard ones
    # NPCs who were made secret after the table had seen more. What it saw stays secret when they have left the game.
    made_secret: Annotated[dict[Id, Secrecy], Meta(max_length=SECRETS_KEPT)] = {}
    calendar: Calendar = field(default_factory=Calendar)
    weapons: Annotated[list[Weapon], Meta(max_length=limits.WEAPONS)] = []
    last_weapons: dict[Literal["referee", "player"], Name] = {}
    fight: Fight | None = None
    turn: msgspec.Raw = NO_STATUS  # derived: written by an export, dropped by an import
    reserve: Stock = {}  # the party's last so many, which the plan and care keep for someone with a countdown
    definitions: Annotated[list[Definition], Meta(max_length=limits.DEFINITIONS)] = []

    def character(self, character_id: str) -> Character:
        return next(c for c in self.characters if c.id == character_id)

    def in_hospital(self, c: Character) -> bool:
        return (c.facility or self.settings.facility) == "hospital"

    def work_of(self, medic: Character) -> list[tuple[Character, Treatment]]:
        """The treatments that a medic is giving, each with its patient."""
        return [(c, t) for c in self.characters for t in c.health.treatments if t.medic == medic.id]

    def drawing_from(self, donor: Character) -> list[Character]:
        return [c for c in self.characters if c.health.drip and c.health.drip.donor == donor.id]

    @property
    def open_wounds(self) -> int:
        return sum([c.open_wounds for c in self.characters])

    def among(self, characters: list[Character]) -> "Game":
        """The same rules for these characters alone, at round 0 and with nothing in stock. Nothing is copied."""
        game = Game(self.format, self.rules, 0, {}, characters, settings=self.settings, house_rules=self.house_rules)
        game.fight = self.fight and Fight()
        return game


_characters = msgspec.msgpack.Decoder(list[Character])


def copies(characters: list[Character]) -> list[Character]:
    return _characters.decode(msgspec.msgpack.encode(characters))


def working_copies(characters: list[Character]) -> list[Character]:
    """Copies to play on, without what is kept only for looking back."""
    copied = copies(characters)
    for c in copied:
        c.health.trail = []
        c.checkpoint = None
        c.health.tried_today = []
        for part in c.health.parts.values():
            part.closed = []
            part.bleed_periods = []
    return copied
