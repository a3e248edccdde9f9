"""T6: dressings."""

from bot.rules.dice.expressions import Check, Grade, Throw
from bot.rules.injury import blood, wounds
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Outcome, Supply
from bot.rules.model.conditions import LooseDressing
from bot.rules.model.state import Character, Treatment
from bot.rules.model.types import Difficulty, Location
from bot.rules.sets.twilight import body, tasks
from bot.rules.sets.twilight.body import AMPUTATION, CRITICAL, SERIOUS
from bot.rules.treatment.aiming import AtLocation

DIFFICULTY: dict[int, Difficulty] = {SERIOUS: "easy", CRITICAL: "average", AMPUTATION: "difficult"}
OUTCOMES: dict[int, dict[Grade, Outcome]] = {
    SERIOUS: {
        "critical": Outcome("done", 1),
        "success": Outcome("done", 2),
        "failure": Outcome("done", 10, text="it will hold, but is slow work"),
        "fumble": Outcome("reopens", 10, text="slow work, and it will not hold"),
    },
    CRITICAL: {
        "critical": Outcome("stopped", 12, text="it will stop the bleeding"),
        "success": Outcome("done", 12, text="it will slow the bleeding"),
        "failure": Outcome("done", 60, text="it will slow the bleeding, but is slow work"),
        "fumble": Outcome("done", 60, text="slow work, and the wound is made worse"),
    },
    AMPUTATION: {
        "critical": Outcome("done", 12, text="it will slow the bleeding"),
        "success": Outcome("done", 12, text="it will slow the bleeding"),
        "failure": Outcome("failed", 12, text="the time is wasted"),
        "fumble": Outcome("failed", 12, text="the time is wasted"),
    },
}


class Dressing(AtLocation):
    kind = "firstaid"
    label = "First aid"
    can_improvise = True
    rounds = 2

    @classmethod
    def useless_at(cls, ctx: RulesContext, patient: Character, location: Location) -> str | None:
        part = patient.health.parts[location]
        if part.control == "dressed":
            return "is already dressed"
        return None if part.bleed_rate else "is not bleeding"

    def prepare(self) -> None:
        self.level = body.level_of(self.patient, self.part.cut_damage)
        self.rounds = OUTCOMES[self.level]["success"].rounds
        self.supply = Supply("trauma_pack" if self.level == AMPUTATION else "dressing")

    def check(self, medic: Character, modifier: int) -> Check:
        note = ", a step harder improvised" if self.improvised else ""
        aid = tasks.trauma_aid(self.ctx, medic, tasks.harder(DIFFICULTY[self.level], self.improvised), modifier, note)
        if self.level > SERIOUS:
            return aid
        agl = body.abilities(medic).agl
        difficulty = tasks.harder("average", self.improvised)
        return tasks.best(aid, tasks.task(self.ctx, medic, difficulty, agl, f"AGL {agl}{note}", modifier))

    def start(self, throw: Throw | None) -> Outcome:
        assert throw
        outcome = OUTCOMES[self.level][throw.grade]
        if throw.grade == "fumble" and self.level == CRITICAL:
            wounds.by_size(self.part.wounds)[0].points += self.ctx.roll(1, 6)
            # The harm comes first, so that a rise in level does not undo a dressing that lands at once.
            self.ctx.rules.settle(self.ctx, self.patient)
        return outcome._replace(points=self.ctx.roll(1, 6)) if outcome.result == "reopens" else outcome

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        assert treatment.location
        part = patient.health.parts[treatment.location]
        blood.hold(part, "stopped" if treatment.result == "stopped" else "dressed")
        if treatment.result == "reopens" and part.control == "dressed":
            patient.gain(LooseDressing(treatment.location, patient.now + treatment.points))
            return "dressed, but it will not hold"
        return "dressed, bleeding slowed" if ctx.rules.rate(patient, treatment.location, part) else "bleeding stopped"
