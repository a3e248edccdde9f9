"""T7: the haemostats that pause all of a patient's bleeding during surgery."""

from bot.rules import blood
from bot.rules.condition_rule import ConditionRule, Step
from bot.rules.conditions import Haemostats, SurgerySetup
from bot.rules.play import Play
from bot.rules.ruleset import RuleSet
from bot.rules.state import Character
from bot.rules.twilight.body import HOUR

LONGEST = 4 * HOUR  # in all, since the last hit


class HaemostatsRule(ConditionRule[Haemostats]):
    outlasts_death = True  # their time is spent all the same

    def possible(self, rules: RuleSet, c: Character, condition: Haemostats) -> bool:
        return condition.until <= c.now + LONGEST


class SurgerySetupRule(ConditionRule[SurgerySetup]):
    steps = ("expiry",)

    def due(self, play: Play, c: Character, condition: SurgerySetup) -> int:
        return condition.due

    def run(self, play: Play, c: Character, condition: SurgerySetup, step: Step) -> None:
        c.lose(condition)


def begin(play: Play, c: Character) -> None:
    """A surgery starts. Haemostats that already hold need no setting up."""
    setup = play.rules.house.surgery_setup_rounds
    if setup and c.clamped_until <= c.now and not c.condition(SurgerySetup):
        c.gain(SurgerySetup(c.now + setup))


def renew(c: Character) -> None:
    if clamp := c.condition(Haemostats):
        clamp.spent = max(0, clamp.until - c.now)
        if not clamp.spent:
            c.lose(clamp)


def update(play: Play, c: Character) -> None:
    """They pause the counts by putting them off for as long as the surgery is expected to last."""
    wanted = max([t.due - c.now for t in c.treatments if play.rules.procedures[t.kind].surgical], default=0)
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
        for flow in c.flows:
            flow.due = max(c.now, flow.due + change)
