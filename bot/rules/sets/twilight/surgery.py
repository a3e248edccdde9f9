"""T7: the five kinds of surgery, and coming back from the dead."""

from typing import ClassVar

from bot.errors import Refusal
from bot.rules.dice.expressions import Check, Throw
from bot.rules.injury import blood, wounds
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Outcome, Procedure, Target
from bot.rules.model.bodies import LIMBS
from bot.rules.model.conditions import Deadline
from bot.rules.model.state import Character, Part, Treatment
from bot.rules.model.types import Difficulty, Location
from bot.rules.sets.twilight import bleeding, body, haemostats, tasks
from bot.rules.sets.twilight.body import AMPUTATION, HOUR, MINUTE
from bot.rules.treatment.aiming import AtLocation
from bot.rules.treatment.treating import require_surgeon

REVIVAL_WINDOW = 60


class Surgery(Procedure):
    surgical = True
    caveat = "with any bleeding paused"
    difficulty: ClassVar[Difficulty] = "average"
    rounds = 30 * MINUTE

    def require_hospital(self) -> None:
        if not self.ctx.game.in_hospital(self.patient):
            raise Refusal(f"{self.label} needs a hospital. The referee sets that with /game settings facility.")

    def check(self, medic: Character, modifier: int) -> Check | None:
        require_surgeon(medic, self.patient)
        return tasks.surgery(self.ctx, medic, self.difficulty, modifier)

    def start(self, throw: Throw | None) -> Outcome:
        assert throw
        haemostats.begin(self.ctx, self.patient)
        if throw.failed:
            return Outcome("failed", self.rounds, text="the time is wasted")
        return Outcome("done", self.rounds)


def _part(patient: Character, treatment: Treatment) -> Part:
    assert treatment.location
    return patient.health.parts[treatment.location]


class Minor(Surgery, AtLocation):
    kind = "minor"
    label = "Minor surgery"

    @classmethod
    def useless_at(cls, ctx: RulesContext, patient: Character, location: Location) -> str | None:
        if not patient.health.parts[location].bleed_rate:
            return "is not bleeding"
        if location in LIMBS and body.level(patient, location) == AMPUTATION:
            return "must be amputated or restored"
        return None

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        blood.hold(_part(patient, treatment), "stopped")
        return "bleeding stopped"


class Amputate(Surgery, AtLocation):
    kind = "amputate"
    label = "Amputation"
    needs_decision = True

    @classmethod
    def useless_at(cls, ctx: RulesContext, patient: Character, location: Location) -> str | None:
        return None if location in LIMBS and location in bleeding.doomed(patient) else "is not a limb beyond healing"

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        part = _part(patient, treatment)
        wounds.heal(part, part.damage)
        blood.hold(part, "stopped")
        part.amputated = True
        return "the limb is gone, and the bleeding and infection with it"


class Restore(Amputate):
    kind = "restore"
    label = "Limb restoration"
    difficulty = "formidable"
    rounds = 2 * HOUR

    def prepare(self) -> None:
        self.require_hospital()

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        blood.hold(_part(patient, treatment), "repaired")
        return "the limb is saved, and will heal slowly"


class Mortal(Surgery, AtLocation):
    kind = "mortal"
    label = "Major surgery"
    difficulty = "difficult"
    rounds = 2 * HOUR

    @classmethod
    def useless_at(cls, ctx: RulesContext, patient: Character, location: Location) -> str | None:
        return None if location == "abdomen" and location in bleeding.doomed(patient) else "has no mortal wound"

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        blood.hold(_part(patient, treatment), "repaired")
        return "the mortal wound is repaired"


class Revive(Surgery):
    kind = "revive"
    label = "Revival"
    caveat = ""
    on_the_dead = True
    extent_die = 10
    rounds = 2 * HOUR

    def prepare(self) -> None:
        c = self.patient
        if not c.health.death:
            raise Refusal(f"{c.name} is not dead. Leave procedure out, and the most urgent surgery is chosen.")
        if self.ctx.rules.revival_window(c) is not None:
            self.require_hospital()
            return
        if c.health.death.cause != "wounds":
            why = "surgery revives only those who died of a wound's level"
        elif c.health.death.revival_tried:
            why = "it may be tried only once"
        else:
            why = f"it must begin within {REVIVAL_WINDOW} rounds of death"
        raise Refusal(f"{c.name} cannot be revived: {why}. The referee has the last word, with /referee revive.")

    def check(self, medic: Character, modifier: int) -> Check | None:
        require_surgeon(medic, self.patient)
        if self.extent >= 9:
            return None
        return tasks.surgery(self.ctx, medic, "formidable" if self.extent <= 4 else "impossible", modifier)

    def start(self, throw: Throw | None) -> Outcome:
        assert self.patient.health.death
        self.patient.health.death.revival_tried = True
        return super().start(throw) if throw else Outcome("failed", text="the damage leaves no chance")

    @classmethod
    def has_purpose(cls, ctx: RulesContext, patient: Character, treatment: Treatment) -> bool:
        return patient.health.death is not None

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        ctx.rules.revive(ctx, patient)
        return "alive, and unconscious"


def most_urgent(ctx: RulesContext, c: Character, asked: Target) -> Procedure:
    """The surgery to do when none is named: for what bleeds fastest, then for what kills soonest."""
    if c.health.death:
        return Revive(ctx, c)
    doomed = [deadline.location for deadline in sorted(c.all_of(Deadline), key=lambda deadline: deadline.due)]
    places = [place for place in wounds.by_urgency(c) if c.health.parts[place].bleed_rate] + doomed
    free = [
        place for place in places if place and asked.location in (None, place) and not Minor.occupied(ctx, c, place)
    ]
    if free and free[0] in doomed:
        return (Amputate if free[0] in LIMBS else Mortal)(ctx, c, Target(free[0]))
    return Minor(ctx, c, Target(free[0] if free else asked.location))
