"""A kind of treatment: what it can be aimed at, its roll, and what it does."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from bot.errors import Refusal
from bot.rules import wounds
from bot.rules.dice import Check, Throw
from bot.rules.play import Play
from bot.rules.state import Character, Part, Treatment, Wound
from bot.rules.terms import Location, Result


class Target(NamedTuple):
    """Where on a patient. What is left out, the procedure chooses."""

    location: Location | None = None
    wound: int | None = None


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
    label: ClassVar[str]
    surgical: ClassVar[bool] = False  # replaces a dressing, and pauses the bleeding
    on_the_dead: ClassVar[bool] = False
    cannot_fail: ClassVar[bool] = False  # its roll decides only how well it works
    can_improvise: ClassVar[bool] = False
    needs_decision: ClassVar[bool] = False  # a medic on duty leaves it to the players
    only_comforts: ClassVar[bool] = False  # it cannot save a life, so the search for a rescue passes it over
    by_patient: ClassVar[bool] = False  # the patient's own choice, which needs no medic
    caveat: ClassVar[str] = ""  # what the advice must say of it, for the choice to make sense
    retry_after: ClassVar[int] = 1  # rounds, after a failure
    extent_die: ClassVar[int] = 0  # the sides of a die that is thrown first, into `extent`, to settle the roll
    rounds = 0  # what a plain success takes
    supply: Supply | None = None
    extent = 1
    improvised = False

    def __init__(self, play: Play, patient: Character, target: Target = ANYWHERE) -> None:
        self.play = play
        self.patient = patient
        self.target = self.choose(target)
        self.prepare()

    @classmethod
    def targets(cls, play: Play, patient: Character) -> list[Target]:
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
    def has_purpose(cls, play: Play, patient: Character, treatment: Treatment) -> bool:
        """C5: whether one that is under way has anything left to do."""
        return True

    @staticmethod
    @abstractmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        """Apply a treatment that did not fail, now that its time is up, and say what it did."""


class AtLocation(Procedure):
    """A treatment of one location, which takes one at a time."""

    shares_location: ClassVar[bool] = False
    location: Location
    part: Part

    @classmethod
    @abstractmethod
    def useless_at(cls, play: Play, patient: Character, location: Location) -> str | None:
        """Why it cannot help at this wounded location, or None if it can."""

    @classmethod
    def targets(cls, play: Play, patient: Character) -> list[Target]:
        places = [place for place in wounds.wounded(patient) if not cls.useless_at(play, patient, place)]
        return [Target(place) for place in wounds.by_urgency(patient, places)]

    @classmethod
    def has_purpose(cls, play: Play, patient: Character, treatment: Treatment) -> bool:
        """Unless overridden, whether it could be begun."""
        location = treatment.location
        return bool(location and patient.damage(location) and not cls.useless_at(play, patient, location))

    @classmethod
    def occupied(cls, patient: Character, location: Location) -> bool:
        here = [t for t in patient.treatments if t.location == location]
        return not cls.shares_location and any(not (cls.surgical and t.kind == "firstaid") for t in here)

    def _obstacle(self, location: Location) -> str | None:
        if not self.patient.damage(location):
            return "is not wounded"
        if reason := self.useless_at(self.play, self.patient, location):
            return reason
        return "is already being treated, so wait for that to end" if self.occupied(self.patient, location) else None

    def refusal(self, why: str) -> Refusal:
        return Refusal(f"{self.label} can do nothing for {self.patient.name}: {why}. /status shows what would help.")

    def choose(self, asked: Target) -> Target:
        reasons = []
        for location in [asked.location] if asked.location else wounds.by_urgency(self.patient):
            if reason := self._obstacle(location):
                reasons.append(f"the {self.patient.body.name(location)} {reason}")
            else:
                self.location = location
                self.part = self.patient.parts[location]
                return Target(location)
        raise self.refusal("; ".join(sorted(reasons)) or "there is no wound")


class AtWound(AtLocation):
    """A treatment of one wound: the one named, else the largest that it can help."""

    spent: ClassVar[str]  # said of a location whose wounds it cannot help
    wound: Wound

    @classmethod
    @abstractmethod
    def helps(cls, patient: Character, wound: Wound) -> bool: ...

    @classmethod
    def _candidates(cls, patient: Character, location: Location) -> list[Wound]:
        return wounds.by_size([wound for wound in patient.parts[location].wounds if cls.helps(patient, wound)])

    @classmethod
    def useless_at(cls, play: Play, patient: Character, location: Location) -> str | None:
        return None if cls._candidates(patient, location) else cls.spent

    @classmethod
    def targets(cls, play: Play, patient: Character) -> list[Target]:
        places = wounds.by_urgency(patient)
        return [Target(place, wound.number) for place in places for wound in cls._candidates(patient, place)]

    def choose(self, asked: Target) -> Target:
        c = self.patient
        if asked.wound is None:
            super().choose(asked)
            self.wound = self._candidates(c, self.location)[0]
            return Target(self.location, self.wound.number)
        location, self.wound = wounds.find(c, asked.wound)
        place = c.body.name(location)
        if asked.location not in (None, location):
            raise Refusal(f"{c.name}'s wound {asked.wound} is in the {place}. Name the wound or the location.")
        if not self.helps(c, self.wound):
            raise self.refusal(f"the {place} {self.spent}")
        super().choose(Target(location))
        return Target(location, asked.wound)
