"""T6 and T9: dressings and painkillers."""

from bot.errors import Refusal
from bot.rules import blood, wounds
from bot.rules.dice import Check, Grade, Throw
from bot.rules.ruleset import Outcome, Play, Procedure, Supply
from bot.rules.state import Character, Location, Part, Treatment
from bot.rules.twilight import body, tasks
from bot.rules.twilight.body import AMPUTATION, CRITICAL, SERIOUS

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
DOSE = 4 * body.HOUR


def _undressable(_location: Location, part: Part) -> str | None:
    if part.control == "dressed":
        return "is already dressed"
    return None if part.flow else "is not bleeding"


class Dressing(Procedure):
    kind = "firstaid"
    label = "First aid"

    def aim(self) -> None:
        _, self.part = wounds.choose(self, _undressable)
        self.level = body.level_of(self.patient, self.part.damage)
        self.rounds = OUTCOMES[self.level]["success"].rounds
        self.supply = Supply("trauma_pack" if self.level == AMPUTATION else "dressing")

    def check(self, play: Play, medic: Character, modifier: int) -> Check:
        if self.level > SERIOUS:
            return tasks.trauma_aid(medic, "Average" if self.level == CRITICAL else "Difficult", modifier)
        agl = body.abilities(medic).agl
        return tasks.best(tasks.trauma_aid(medic, "Easy", modifier), tasks.task("Average", agl, f"AGL {agl}", modifier))

    def start(self, play: Play, throw: Throw | None) -> Outcome:
        assert throw
        outcome = OUTCOMES[self.level][throw.grade]
        if throw.grade == "fumble" and self.level == CRITICAL:
            wounds.by_size(self.part.wounds)[0].points += play.roll(1, 6)
            # The harm comes first, so that a rise in level does not undo a dressing that lands at once.
            play.rules.settle(play, self.patient)
        return outcome._replace(points=play.roll(1, 6)) if outcome.result == "reopens" else outcome

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        assert treatment.location
        part = patient.parts[treatment.location]
        blood.hold(part, "stopped" if treatment.result == "stopped" else "dressed")
        if treatment.result == "reopens" and part.control == "dressed":
            part.reopens_at = patient.now + treatment.points
            return "dressed, but it will not hold"
        return "dressed, bleeding slowed" if play.rules.rate(patient, treatment.location, part) else "bleeding stopped"


class Painkiller(Procedure):
    kind = "painkiller"
    label = "Painkiller"
    supply = Supply("painkiller")

    def aim(self) -> None:
        c = self.patient
        if not c.hurt:
            raise Refusal(f"{c.name} is unhurt, so a painkiller has nothing to lift.")
        if c.dosed_until == c.now + DOSE:
            raise Refusal(f"{c.name} has just had a dose, and a second would add nothing. It lasts 4 hours.")

    def check(self, play: Play, medic: Character, modifier: int) -> None:
        return None

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        patient.dosed_until = patient.now + DOSE
        return "penalties lifted for 4 hours, but work now does harm (/activity)"
