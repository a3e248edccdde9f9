"""What a rule set supplies to the shared core, and what the core hands to it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from bot import limits
from bot.rules import durations
from bot.rules.diagrams import Spot
from bot.rules.dice import Amount, Check, Dice, Roll, Throw
from bot.rules.events import Event
from bot.rules.state import Cause, Character, DamageType, Fluid, Game, Location, Part, Sheet, Treatment, Wound

Rate = tuple[int, int]  # points, every so many rounds
Step = Literal["treatments", "bleeding", "deadlines"]


@dataclass(slots=True)
class Play:
    """One run of the rules over a game, which it changes in place."""

    game: Game
    rules: "RuleSet"
    dice: Dice
    events: list[Event] = field(default_factory=list)
    bled: Counter[str] = field(default_factory=Counter)  # blood lost to bleeding, by character
    rolls: list[Roll] = field(default_factory=list)  # dice that the next treatment's working shows

    def roll(self, count: int, sides: int, plus: int = 0) -> int:
        self.rolls.append(Amount(((count, sides),), plus).roll(self.dice))
        return self.rolls[-1].total


class Effect(NamedTuple):
    """Something in force on a character. One with a new name in the same slot replaces the old."""

    slot: str
    name: str
    detail: str = ""


class BloodStage(NamedTuple):
    """How far blood loss has gone."""

    rank: int
    label: str
    look: str  # how it seems to an onlooker


class Supply(NamedTuple):
    item: str
    used: int = 1  # 0 when it must be in stock but is not used up


class Outcome(NamedTuple):
    """What a treatment's roll decided."""

    result: Literal["failed", "done", "stopped", "reopens"] = "done"
    rounds: int = 0
    points: int = 0
    text: str = ""


class Procedure(ABC):
    """One treatment aimed at one patient. Making it changes nothing, and refuses what could do no good."""

    kind: ClassVar[str]
    label: ClassVar[str]
    shares_location: ClassVar[bool] = False  # allowed where another treatment is under way
    surgical: ClassVar[bool] = False  # replaces a dressing, and pauses the bleeding
    on_the_dead: ClassVar[bool] = False
    cannot_fail: ClassVar[bool] = False  # its roll decides only how well it works
    staunches_at_once: ClassVar[bool] = False  # a success stops the bleeding without waiting for the time to be up
    rounds = 0  # what a plain success takes
    supply: Supply | None = None

    def __init__(self, game: Game, patient: Character, location: Location | None = None, wound: int | None = None):
        self.game = game
        self.patient = patient
        self.location = location
        self.wound = wound
        self.aim()

    @abstractmethod
    def aim(self) -> None:
        """Settle the location, the wound and the supply."""

    @abstractmethod
    def check(self, play: Play, medic: Character, modifier: int) -> Check | None:
        """The roll that this medic must make, if any. Refuses a medic who cannot give this treatment."""

    def start(self, play: Play, throw: Throw | None) -> Outcome:
        """Apply what happens at once, and decide the rest."""
        return Outcome("failed" if throw and throw.failed else "done", self.rounds)

    @staticmethod
    @abstractmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        """Apply a treatment that did not fail, now that its time is up, and say what it did."""


Aim = Callable[[Game, Character, Location | None, int | None], Procedure]


@dataclass(frozen=True, slots=True)
class Need:
    """Something that would help: a procedure, a drip, or with neither, only advice."""

    text: str
    urgent: bool
    procedure: Procedure | None = None
    fluid: Fluid | None = None

    @property
    def kind(self) -> str | None:
        return self.fluid or (self.procedure.kind if self.procedure else None)


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet:
    title: str
    round_seconds: int
    turn: int
    die: int
    locations: tuple[Location, ...]
    average: Sheet  # an NPC whose figures are not given
    sheet_hint: str  # the options that a new character needs
    causes: Mapping[Cause, str]

    # The body
    check_sheet: Callable[[Sheet], None]
    locate: Callable[[Play, Character, Location | None, DamageType], tuple[Location, Roll | None]]
    wounded: Callable[[Play, Character, Location, Wound], None]  # what a new wound does at once
    seriousness: Callable[[Character, Location, int], str]
    settle: Callable[[Play, Character], None]  # bring a living character's deadlines, bleeding and death up to date
    unconscious: Callable[[Character], bool]
    healing_period: Callable[[Game, Character, Location], int | None]

    # Blood
    rate: Callable[[Character, Location, Part], Rate | None]
    blood_max: Callable[[Character], int | None]
    fatal_loss: Callable[[Character], int]
    headroom: Callable[[Character], int]  # the least further loss that could change anything
    stage: Callable[[Character], BloodStage]
    thresholds: Callable[[Character], tuple[tuple[int, str], ...]]
    blood_period: int
    plasma_period: int | None = None

    # Timers of its own: the rounds at which they are due, and what runs in each step of a boundary
    dues: Callable[[Character], list[int]] = lambda _: []
    steps: Mapping[Step, Callable[[Play, Character], None]] = field(default_factory=dict)

    # Treatment
    procedures: Mapping[str, type[Procedure]]
    choosers: Mapping[str, Aim] = field(default_factory=dict)  # commands that pick among procedures
    instead: Mapping[str, str]  # another rule set's command -> what is lacking here, and what to use
    needs: Callable[[Game, Character], list[Need]]

    # Fluids
    drip_period: int
    strength: Mapping[Fluid, int]
    room: Callable[[Character, Fluid], int]  # how much this fluid could restore now
    infuse: Callable[[Character, Fluid], None]
    check_fluid: Callable[[Character, Fluid], None] = lambda _c, _fluid: None
    check_donor: Callable[[Character, int], str | None]  # refuses the donation, or may return a warning

    # The referee's last word
    struck: Callable[[Character, Location, Wound], None]  # drop what no longer has a cause
    healed: Callable[[Character, Location], None] = lambda _c, _location: None
    blood_set: Callable[[Character], None] = lambda _c: None
    wake: Callable[[Character], None]
    revive: Callable[[Play, Character], None]
    med_berth: Callable[[Play, Character, int | None], None] | None = None

    # Status
    effects: Callable[[Game, Character], list[Effect]]
    ability: Callable[[Game, Character], str]
    spot: Callable[[Game, Character, Location], Spot]
    sheet_lines: Callable[[Character], list[str]]
    status: Callable[[Game, Character], dict[str, Any]]  # this rule set's part of an export's status

    def rounds(self, seconds: int) -> int:
        return -(-seconds // self.round_seconds)

    def span(self, rounds: int) -> str:
        return durations.span(rounds, self.round_seconds)

    @property
    def horizon(self) -> int:
        return self.rounds(limits.WEEKS * durations.WEEK)
