"""A kind of treatment: what it can be aimed at, its roll, and what it does."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from bot.rules.dice.expressions import Check, Throw
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import Character, Treatment
from bot.rules.model.types import Location, Result


class Target(NamedTuple):
    """Where on a patient. What is left out, the procedure chooses."""

    location: Location | None = None
    wound: int | None = None  # or with no location, the number of a condition's remedy


ANYWHERE = Target()


class Supply(NamedTuple):
    item: str
    used: int = 1  # 0 when it must be in stock but is not used up


class Outcome(NamedTuple):
    """What a treatment's roll decided."""

    result: Result = "done"
    rounds: int = 0
    points: int = 0
    text: str = ""


class Procedure(ABC):
    """One treatment aimed at one patient. Making it changes nothing, and refuses what could do no good."""

    kind: ClassVar[str]
    label: str  # plain text. An instance may add a user's words to its class's
    surgical: ClassVar[bool] = False  # replaces a dressing, and pauses the bleeding
    on_the_dead: ClassVar[bool] = False
    cannot_fail: ClassVar[bool] = False  # its roll decides only how well it works
    can_improvise: ClassVar[bool] = False
    needs_decision: ClassVar[bool] = False  # a medic on duty leaves it to the players
    only_comforts: ClassVar[bool] = False  # it cannot save a life, so the search for a rescue passes it over
    by_patient: ClassVar[bool] = False  # the patient's own choice, which needs no medic
    caveat: ClassVar[str] = ""  # what the advice must say of it, for the choice to make sense
    extent_die: ClassVar[int] = 0  # the sides of a die that is thrown first, into `extent`, to settle the roll
    rounds = 0  # what a plain success takes
    retry_after = 1  # rounds, after a failure
    supply: Supply | None = None
    extent = 1
    improvised = False

    def __init__(self, ctx: RulesContext, patient: Character, target: Target = ANYWHERE) -> None:
        self.ctx = ctx
        self.patient = patient
        self.target = self.choose(target)
        self.prepare()

    @classmethod
    def targets(cls, ctx: RulesContext, patient: Character) -> list[Target]:
        """All that it can be aimed at, most urgent first."""
        return [ANYWHERE]

    def choose(self, asked: Target) -> Target:
        return ANYWHERE

    def prepare(self) -> None:  # noqa: B027
        """Refuse what could do no good, and settle the supply and the time."""

    @abstractmethod
    def check(self, medic: Character, modifier: int) -> Check | None:
        """The roll that this medic must make, if any. Refuses a medic who cannot give this treatment."""

    def start(self, throw: Throw | None) -> Outcome:
        """Apply what happens at once, and decide the rest."""
        return Outcome("failed" if throw and throw.failed else "done", self.rounds)

    @classmethod
    def has_purpose(cls, ctx: RulesContext, patient: Character, treatment: Treatment) -> bool:
        """C5: whether one that is under way has anything left to do."""
        return True

    @staticmethod
    @abstractmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        """Apply a treatment that did not fail, now that its time is up, and say what it did."""
