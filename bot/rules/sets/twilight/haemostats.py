"""T7: the haemostats that pause all of a patient's bleeding during surgery."""

from bot.rules.injury import blood
from bot.rules.interface.condition_rule import BoundaryStep, ConditionRule
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Haemostats, SurgerySetup
from bot.rules.model.state import Character
from bot.rules.sets.twilight.body import HOUR

LONGEST = 4 * HOUR  # in all, since the last hit


class HaemostatsRule(ConditionRule[Haemostats]):
    outlasts_death = True  # their time is spent all the same

    def possible(self, rules: RuleSet, c: Character, condition: Haemostats) -> bool:
        return condition.until <= c.now + LONGEST


class SurgerySetupRule(ConditionRule[SurgerySetup]):
    steps = ("expiry",)

    def due(self, ctx: RulesContext, c: Character, condition: SurgerySetup) -> int:
        return condition.due

    def run(self, ctx: RulesContext, c: Character, condition: SurgerySetup, step: BoundaryStep) -> None:
        c.lose(condition)


def begin(ctx: RulesContext, c: Character) -> None:
    """A surgery starts. Haemostats that already hold need no setting up."""
    setup = ctx.rules.house.surgery_setup_rounds
    if setup and c.clamped_until <= c.now and not c.condition(SurgerySetup):
        c.gain(SurgerySetup(c.now + setup))


def renew(c: Character) -> None:
    if clamp := c.condition(Haemostats):
        clamp.spent = max(0, clamp.until - c.now)
        if not clamp.spent:
            c.lose(clamp)


def update(ctx: RulesContext, c: Character) -> None:
    """They pause the counts by putting them off for as long as the surgery is expected to last."""
    wanted = max([t.due - c.now for t in c.health.treatments if ctx.rules.procedure(t).surgical], default=0)
    if setup := c.condition(SurgerySetup):
        if not wanted:
            c.lose(setup)
        return
    clamp = c.condition(Haemostats)
    if not clamp and not wanted:
        return
    clamp = clamp or c.gain(Haemostats())
    planned = max(0, clamp.until - c.now)
    if change := max(0, min(wanted, LONGEST - clamp.spent + planned)) - planned:
        blood.mark(c)
        clamp.spent = max(0, clamp.spent + change)
        clamp.until = c.now + planned + change
        for bleed_rate in c.bleed_rates:
            bleed_rate.due = max(c.now, bleed_rate.due + change)
