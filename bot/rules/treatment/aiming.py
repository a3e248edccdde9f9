"""Treatments that are aimed at one location, or at one wound."""

from abc import abstractmethod
from typing import ClassVar

from bot.errors import Refusal
from bot.rules.injury import wounds
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Procedure, Target
from bot.rules.model.state import Character, Part, Treatment, Wound
from bot.rules.model.types import Location


class AtLocation(Procedure):
    """A treatment of one location, which takes one at a time."""

    shares_location: ClassVar[bool] = False
    location: Location
    part: Part

    @classmethod
    @abstractmethod
    def useless_at(cls, ctx: RulesContext, patient: Character, location: Location) -> str | None:
        """Why it cannot help at this wounded location, or None if it can."""

    @classmethod
    def targets(cls, ctx: RulesContext, patient: Character) -> list[Target]:
        places = [place for place in wounds.wounded(patient) if not cls.useless_at(ctx, patient, place)]
        return [Target(place) for place in wounds.by_urgency(patient, places)]

    @classmethod
    def has_purpose(cls, ctx: RulesContext, patient: Character, treatment: Treatment) -> bool:
        """Unless overridden, whether it could be begun."""
        location = treatment.location
        return bool(location and patient.damage(location) and not cls.useless_at(ctx, patient, location))

    @classmethod
    def occupied(cls, ctx: RulesContext, patient: Character, location: Location) -> bool:
        here = [t for t in patient.health.treatments if t.location == location]
        return not cls.shares_location and any(
            not (cls.surgical and ctx.rules.procedure(t) is ctx.rules.first_aid) for t in here
        )

    def _obstacle(self, location: Location) -> str | None:
        if not self.patient.damage(location):
            return "is not wounded"
        if reason := self.useless_at(self.ctx, self.patient, location):
            return reason
        return (
            "is already being treated, so wait for that to end"
            if self.occupied(self.ctx, self.patient, location)
            else None
        )

    def refusal(self, why: str) -> Refusal:
        return Refusal(f"{self.label} can do nothing for {self.patient.name}: {why}. /status shows what would help.")

    def choose(self, asked: Target) -> Target:
        reasons = []
        for location in [asked.location] if asked.location else wounds.by_urgency(self.patient):
            if reason := self._obstacle(location):
                reasons.append(self.patient.body.says(location, reason))
            else:
                self.location = location
                self.part = self.patient.health.parts[location]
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
        return wounds.by_size([wound for wound in patient.health.parts[location].wounds if cls.helps(patient, wound)])

    @classmethod
    def useless_at(cls, ctx: RulesContext, patient: Character, location: Location) -> str | None:
        return None if cls._candidates(patient, location) else cls.spent

    @classmethod
    def targets(cls, ctx: RulesContext, patient: Character) -> list[Target]:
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
