"""What the shared core asks of a rule set. `catalog.rules_for` makes one for a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import durations
from bot.rules.dice.expressions import Amount, Check, Grade, Roll
from bot.rules.interface.checks import SkillCheck
from bot.rules.interface.condition_rule import ConditionRule, Effect
from bot.rules.interface.context import RulesContext
from bot.rules.interface.diagrams import Spot
from bot.rules.interface.procedure import Procedure, Target
from bot.rules.model.house import HouseRules, Preset
from bot.rules.model.state import Character, Death, Game, Part, Sheet, Treatment, Wound
from bot.rules.model.types import Activity, AttributeName, Cause, CureBy, DamageType, Fluid, Location, Rate, Resistance

Aim = Callable[[RulesContext, Character, Target], Procedure]

_SHARES = {"1": "full", "3/4": "three-quarter", "1/2": "half", "1/4": "quarter"}


class BloodStage(NamedTuple):
    """How far blood loss has gone."""

    rank: int
    label: str
    look: str  # how it seems to an onlooker
    knocks_out: bool = False
    hampers: bool = False  # it brings only a penalty, which the unconscious do not feel


class Look(NamedTuple):
    """How a hurt location seems to an onlooker."""

    word: str
    striking: bool = False  # it says more than that there is a wound


class Pace(NamedTuple):
    """How fast someone can march."""

    share: Fraction  # of the usual pace; 0 if they must be carried
    words: str

    @classmethod
    def of(cls, share: Fraction) -> "Pace":
        return cls(share, f"at {_SHARES.get(str(share), share)} pace")


class Basics(ABC):
    """The tables and times that every part of a rule set may use."""

    title: ClassVar[str]
    short_title: ClassVar[str]
    round_seconds: ClassVar[int]
    turn: ClassVar[int]
    die: ClassVar[int]
    locations: ClassVar[tuple[Location, ...]]
    average: ClassVar[Sheet]  # an NPC whose figures are not given
    sheet_hint: ClassVar[str]  # an example of a new character's options
    causes: ClassVar[Mapping[Cause, str]]
    condition_rules: ClassVar[Mapping[type, ConditionRule[Any]]]
    procedures: ClassVar[Mapping[str, type[Procedure]]]
    first_aid: ClassVar[type[Procedure]]  # the treatment for bleeding, whose place a surgery takes
    line: ClassVar[type[Procedure]]  # placing a drip's line
    choosers: ClassVar[Mapping[str, Aim]] = {}  # commands that pick among procedures
    instead: ClassVar[Mapping[str, str]]  # another rule set's command -> what is lacking here, and what to use
    unused_items: ClassVar[tuple[str, ...]]
    unused_dials: ClassVar[tuple[str, ...]]
    presets: ClassVar[Mapping[Preset, HouseRules]]

    def __init__(self, house: HouseRules) -> None:
        self.house = house
        self.horizon = self.rounds(limits.WEEKS * durations.WEEK)
        self.day = self.rounds(durations.DAY)
        self.drip_period = house.drip_rounds
        self.blood_period = self.rounds(house.blood_hours * durations.HOUR)

    def rounds(self, seconds: int) -> int:
        return -(-seconds // self.round_seconds)

    def span(self, rounds: int) -> str:
        return durations.span(rounds, self.round_seconds)

    def lacks(self, command: str) -> Refusal:
        return Refusal(f"A {self.short_title} game has no {self.instead.get(command, f'/{command}.')}")

    def procedure(self, treatment: Treatment) -> type[Procedure]:
        return self.procedures[treatment.kind]

    def placing(self, c: Character) -> Treatment | None:
        """The treatment under way that is placing a character's line."""
        return next((t for t in c.health.treatments if self.procedure(t) is self.line), None)

    def deadline_in(self, c: Character) -> int | None:
        """Rounds until the nearest deadline. A character with one is dying."""
        if c.health.death:
            return None
        dues = [self.condition_rules[type(condition)].kills_at(condition) for condition in c.health.conditions]
        return min([max(1, due - c.now) for due in dues if due is not None], default=None)

    def penalty(self, c: Character) -> int:
        return sum([self.condition_rules[type(condition)].penalty(c, condition) for condition in c.health.conditions])

    def rolled_harms(self, c: Character) -> list[Amount]:
        """The damage of each condition that rolls dice for it."""
        return [dice for each in c.health.conditions if (dice := self.condition_rules[type(each)].dice(each))]

    def cause_of(self, death: Death) -> str:
        """Plain text, which may be a user's."""
        return death.name or self.causes[death.cause]


class BodyRules(Basics):
    """Where a hit lands, how bad it is, and how fast it heals."""

    ruin: ClassVar[str]  # what is said of a limb that `ruined` holds for

    def check_sheet(self, sheet: Sheet) -> None:
        """Refuse a sheet that lacks a figure."""

    @abstractmethod
    def locate(
        self, ctx: RulesContext, c: Character, location: Location | None, kind: DamageType
    ) -> tuple[Location, Roll | None]: ...

    @abstractmethod
    def largest_growth(self, c: Character, location: Location) -> int:
        """The size at which a condition's wound stops growing here."""

    @abstractmethod
    def seriousness(self, c: Character, location: Location, points: int) -> str: ...

    @abstractmethod
    def ruined(self, c: Character, limb: Location) -> bool:
        """Whether a limb is lost, or past healing by itself."""

    def healing_period(self, game: Game, c: Character, location: Location) -> int | None:
        """Rounds to heal a point here, or None if it does not heal."""
        hours = self.house.hospital_healing_hours if game.in_hospital(c) else self.house.healing_hours
        return self.rounds(hours * durations.HOUR)


class BloodRules(Basics):
    """What follows from wounds: bleeding, unconsciousness and death."""

    @abstractmethod
    def wounded(self, ctx: RulesContext, c: Character, location: Location, wound: Wound) -> None:
        """What a new wound does at once."""

    def grown(self, ctx: RulesContext, c: Character, location: Location, wound: Wound, added: int) -> None:
        """What a condition's addition to its wound does at once."""

    @abstractmethod
    def settle(self, ctx: RulesContext, c: Character) -> None:
        """Bring a living character's deadlines, bleeding and death up to date."""

    @abstractmethod
    def unconscious(self, c: Character) -> bool: ...

    @abstractmethod
    def healing_headroom(self, c: Character, location: Location | None) -> int:
        """The least healing here, or with None of blood, that could change anything."""

    @abstractmethod
    def rate(self, c: Character, location: Location, part: Part) -> Rate | None: ...

    def blood_max(self, c: Character) -> int | None:
        return None

    @abstractmethod
    def fatal_loss(self, c: Character) -> int: ...

    @abstractmethod
    def headroom(self, c: Character) -> int:
        """The least further loss that could change anything."""

    @abstractmethod
    def stage(self, c: Character) -> BloodStage: ...

    def feels_penalties(self, c: Character) -> bool:
        return True

    @abstractmethod
    def thresholds(self, c: Character) -> tuple[tuple[int, str], ...]: ...


class FluidRules(Basics):
    """Getting blood back."""

    strength: ClassVar[Mapping[Fluid, int]]  # how much must be missing for all of a unit to count
    plasma_period: ClassVar[int | None] = None

    @abstractmethod
    def regain(self, c: Character, amount: int) -> None:
        """Give back real blood, as it returns by itself."""

    @abstractmethod
    def room(self, c: Character, fluid: Fluid) -> int:
        """How much this fluid could restore now."""

    @abstractmethod
    def infuse(self, c: Character, fluid: Fluid) -> None: ...

    def check_fluid(self, c: Character, fluid: Fluid) -> None:
        """Refuse a fluid that further bleeding would make no room for."""

    @abstractmethod
    def check_donor(self, donor: Character, amount: int) -> str | None:
        """Refuse the donation, or perhaps return a warning."""


class SkillRules(Basics):
    """Skill rolls."""

    cures: ClassVar[tuple[CureBy, ...]]

    @abstractmethod
    def resistance(self, ctx: RulesContext, c: Character, difficulty: Resistance) -> Check:
        """The roll that keeps a condition off."""

    @abstractmethod
    def cure_check(
        self, ctx: RulesContext, medic: Character, patient: Character, by: CureBy, modifier: int
    ) -> Check | None:
        """The roll that cures a condition, if it takes one. Refuses a medic who cannot try."""

    @abstractmethod
    def skill_check(self, ctx: RulesContext, c: Character, asked: SkillCheck) -> Check:
        """Any skill roll of someone awake, or a refusal if their wounds rule it out."""

    @abstractmethod
    def medical_skills(self, c: Character) -> tuple[int, ...]:
        """By the sheet, to pick out the likeliest medics in a crowd."""


class AttackRules(SkillRules):
    """Attacks (C13), and who still has a part in a fight (C14)."""

    weapon_attribute: ClassVar[AttributeName | None] = None  # a weapon's unless it names another, if they have one

    @abstractmethod
    def attack_check(self, ctx: RulesContext, c: Character, asked: SkillCheck) -> Check:
        """The roll for a shot by someone awake, or a refusal if their wounds rule it out."""

    def shot_damage(self, amount: Amount, kind: DamageType, grade: Grade) -> tuple[Amount, bool]:
        """What a successful roll does, and whether it ignores armour."""
        return amount, False

    def could_treat(self, c: Character, *, on_self: bool) -> bool:
        """Whether the wounds of a human who is awake leave them any treatment to give."""
        return True


class RulingRules(Basics):
    """What the referee's commands mean."""

    @abstractmethod
    def struck(self, c: Character, location: Location, wound: Wound) -> None:
        """Drop what no longer has a cause."""

    def healed(self, c: Character, location: Location) -> None:
        """Lift what the referee's healing has taken the cause of."""

    @abstractmethod
    def blood_set(self, c: Character) -> None: ...

    @abstractmethod
    def wake(self, c: Character) -> None: ...

    @abstractmethod
    def revive(self, ctx: RulesContext, c: Character) -> None: ...

    def med_berth(self, ctx: RulesContext, c: Character, roll: int | None) -> None:
        raise self.lacks("medberth")

    def set_activity(self, ctx: RulesContext, c: Character, activity: Activity) -> bool:
        """Returns whether it makes any difference."""
        raise self.lacks("activity")

    def revival_window(self, c: Character) -> int | None:
        """For the dead: the rounds that may still pass before a revival begins, or None if there can be none."""
        return None


class StatusRules(BodyRules, BloodRules):
    """A character's state, in words and for the export."""

    @abstractmethod
    def effects(self, game: Game, c: Character) -> list[Effect]:
        """Those of wounds and blood loss. Each condition adds its own."""

    @abstractmethod
    def hindrances(self, game: Game, c: Character) -> list[str]:
        """The penalties and disabilities that healing can lift, each as the words for its lifting.

        A grave one brings the milder ones that it will pass through. Painkillers hide none.
        """

    @abstractmethod
    def pace(self, game: Game, c: Character) -> Pace: ...

    @abstractmethod
    def ability(self, game: Game, c: Character) -> str: ...

    @abstractmethod
    def wound_look(self, c: Character, location: Location, points: int) -> str: ...

    @abstractmethod
    def look_at(self, game: Game, c: Character, location: Location) -> Look | None: ...

    @abstractmethod
    def bearing(self, game: Game, c: Character) -> str:
        """How someone awake holds themself, if not as usual."""

    @abstractmethod
    def spot(self, game: Game, c: Character, location: Location) -> Spot: ...

    @abstractmethod
    def sheet_lines(self, c: Character) -> list[str]: ...

    @abstractmethod
    def status(self, game: Game, c: Character) -> dict[str, Any]:
        """This rule set's part of an export's status."""

    @abstractmethod
    def impairment(self, game: Game, c: Character) -> int:
        """A measure of the penalties in force: 0 for none, and more for worse."""

    def last_resort(self, c: Character) -> str | None:
        """What the referee could bring to save them, if anything. Markdown."""
        return None


class RuleSet(StatusRules, FluidRules, AttackRules, RulingRules):
    """A whole rule set, which inherits its own class for each part."""
