"""T9: painkillers, and the exertion that they allow."""

from bot.errors import Refusal
from bot.rules.injury import wounds
from bot.rules.interface.condition_rule import BoundaryStep, ConditionRule, Effect
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import ANYWHERE, Procedure, Supply, Target
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Dose, Exertion, OutOfAction
from bot.rules.model.events import Strained
from bot.rules.model.state import Character, Treatment
from bot.rules.model.types import Activity
from bot.rules.sets.twilight.body import HOUR

DOSE = 4 * HOUR
ROUNDS_A_POINT: dict[Activity, int] = {"heavy": 6, "moving": 120}
COSTS: dict[Activity, str] = {
    "heavy": "1 point every 6 rounds of this heavy work",
    "moving": "1 point every 120 rounds of moving",
    "resting": "wounds' penalties lifted, resting",
}


class DoseRule(ConditionRule[Dose]):
    steps = ("expiry",)

    def due(self, ctx: RulesContext, c: Character, condition: Dose) -> int:
        return condition.until

    def run(self, ctx: RulesContext, c: Character, condition: Dose, step: BoundaryStep) -> None:
        c.lose(condition, c.condition(Exertion))

    def worsens(self, ctx: RulesContext, c: Character, condition: Dose) -> bool:
        return False

    def effect(self, c: Character, condition: Dose) -> Effect:
        return Effect("dose", "on painkillers", COSTS[condition.activity], left=condition.until - c.now)

    def possible(self, rules: RuleSet, c: Character, condition: Dose) -> bool:
        return condition.until <= c.now + DOSE


class ExertionRule(ConditionRule[Exertion]):
    steps = ("bleeding",)

    def due(self, ctx: RulesContext, c: Character, condition: Exertion) -> int:
        return condition.due

    def run(self, ctx: RulesContext, c: Character, condition: Exertion, step: BoundaryStep) -> None:
        condition.due = c.now + ROUNDS_A_POINT[condition.activity]
        location = max(c.health.parts, key=c.damage)
        wounds.by_size(c.health.parts[location].wounds)[0].points += 1
        ctx.events.append(Strained(c.id, location))

    def possible(self, rules: RuleSet, c: Character, condition: Exertion) -> bool:
        return bool(c.condition(Dose)) and condition.due <= c.now + ROUNDS_A_POINT.get(condition.activity, -1)


def update(c: Character) -> None:
    """Start or pause the count of a character's exertion."""
    if not (dose := c.condition(Dose)):
        return
    if c.condition(OutOfAction):
        dose.activity = "resting"
    straining = dose.activity if dose.activity in ROUNDS_A_POINT and c.wounded else None
    exertion = c.condition(Exertion)
    if exertion and exertion.activity != straining:
        dose.paused[exertion.activity] = max(1, exertion.due - c.now)
        c.lose(exertion)
    if straining and not c.condition(Exertion):
        c.gain(Exertion(straining, c.now + dose.paused.pop(straining, ROUNDS_A_POINT[straining])))


class Painkiller(Procedure):
    kind = "painkiller"
    label = "Painkiller"
    supply = Supply("painkiller")
    needs_decision = True
    only_comforts = True
    caveat = "lifts wounds' penalties for 4 hours and heals nothing"

    def prepare(self) -> None:
        c = self.patient
        if not c.hurt:
            raise Refusal(f"{c.name} is unhurt, so a painkiller has nothing to lift.")
        if (dose := c.condition(Dose)) and dose.until == c.now + DOSE:
            raise Refusal(f"{c.name} has just had a dose, and a second would add nothing. It lasts 4 hours.")

    def check(self, medic: Character, modifier: int) -> None:
        return None

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        dose = patient.condition(Dose) or patient.gain(Dose(0))
        dose.until = patient.now + DOSE
        remaining = ", though not a condition's" if ctx.rules.penalty(patient) else ""
        return f"wounds' penalties lifted for 4 hours{remaining}, but work now does harm (/activity)"


class Rest(Procedure):
    """What `/activity resting` does, as a move that the advice can find."""

    kind = "rest"
    label = "Rest"
    by_patient = True
    needs_decision = True

    @classmethod
    def targets(cls, ctx: RulesContext, patient: Character) -> list[Target]:
        return [ANYWHERE] if patient.condition(Exertion) else []

    def prepare(self) -> None:
        if not self.patient.condition(Exertion):
            raise Refusal(f"{self.patient.name} is doing no work that harms them.")

    def check(self, medic: Character, modifier: int) -> None:
        return None

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        ctx.rules.set_activity(ctx, patient, "resting")
        return "the work stops, and its harm with it"
