"""C10: curing a named condition."""

import math

from bot.errors import Refusal
from bot.rules.dice.expressions import Check, Throw
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Outcome, Procedure, Supply, Target
from bot.rules.model.conditions import NamedCondition, Remedy
from bot.rules.model.state import Character, Treatment


def _urgency(condition: NamedCondition) -> tuple[float, int]:
    """Sort key: what kills or harms soonest, then the greatest penalty."""
    harms = condition.starts + condition.harm.every if condition.harm else math.inf
    return min(harms, condition.ends if condition.fatal and condition.ends else math.inf), -condition.penalty


def curable(c: Character) -> list[tuple[NamedCondition, Remedy]]:
    """The conditions that have a cure, the most urgent first."""
    return [(each, each.remedy) for each in sorted(c.all_of(NamedCondition), key=_urgency) if each.remedy]


class Cure(Procedure):
    kind = "cure"
    label = "Cure"

    @classmethod
    def targets(cls, ctx: RulesContext, patient: Character) -> list[Target]:
        return [Target(wound=remedy.number) for _, remedy in curable(patient)]

    def _wait(self, remedy: Remedy) -> int:
        """Rounds until anyone may try again. One medic's failure holds up all."""
        blocks = [b for b in self.patient.health.blocks if (b.kind, b.wound) == (self.kind, remedy.number)]
        return max([0, *(block.until - self.patient.now for block in blocks)])

    def choose(self, asked: Target) -> Target:
        found = [each for each in curable(self.patient) if asked.wound in (None, each[1].number)]
        if not found:
            what = "no longer has that condition" if asked.wound else "has no condition with a cure"
            raise Refusal(f"{self.patient.name} {what}. /status shows what would help.")
        self.condition, self.remedy = min(found, key=lambda each: self._wait(each[1]) > 0)
        return Target(wound=self.remedy.number)

    def prepare(self) -> None:
        if wait := self._wait(self.remedy):
            when = f"in {self.ctx.rules.span(wait)}" if self.ctx.knows_figures(self.patient) else "later"
            raise Refusal(f"A cure for {self.patient.name}'s {self.condition.name} has failed. Try again {when}.")
        self.label = f"Cure ({self.condition.name})"
        self.retry_after = self.remedy.every
        self.supply = Supply(self.remedy.item) if self.remedy.item else None

    def check(self, medic: Character, modifier: int) -> Check | None:
        return self.ctx.rules.cure_check(self.ctx, medic, self.patient, self.remedy.by, modifier)

    def start(self, throw: Throw | None) -> Outcome:
        if throw and throw.failed:
            return Outcome("failed", text=f"no effect, and the next try is in {self.ctx.rules.span(self.retry_after)}")
        return Outcome()

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        patient.lose(*[condition for condition, remedy in curable(patient) if remedy.number == treatment.wound])
        return "cured"
