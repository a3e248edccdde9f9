"""Advice for a patient whom a condition dooms, and only the referee can end it.

Every line of play then ends in death, which would hide both a rescue from their other dangers and all that could be
mended meanwhile. So they are also planned for as if reprieved.
"""

from dataclasses import replace

from bot.rules.advice.position import Position
from bot.rules.advice.steps import Advice, Lack, different
from bot.rules.interface.context import Budget
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.state import Character

STEPS = 1_000  # for that second plan, at most


def applies(rules: RuleSet, c: Character) -> bool:
    return any(rules.condition_rules[type(condition)].disarmed(condition) for condition in c.health.conditions)


def supposed(position: Position, steps: int) -> tuple[Position, list[str]] | None:
    """The position without the dangers that only the referee can end, and their names. None if there are none."""
    rules = position.setting.rules.condition_rules
    disarmed = [rules[type(condition)].disarmed(condition) for condition in position.patient.health.conditions]
    if not any(disarmed):
        return None
    spared = position.copy(replace(position.setting, budget=Budget(min(steps, STEPS)), lacking=set()))
    spared.patient.health.conditions = [
        new or old for new, old in zip(disarmed, spared.patient.health.conditions, strict=True)
    ]
    return spared, [rules[type(each)].look(each) or "it" for each in disarmed if each]


def merged(doomed: Advice, spared: Advice, names: list[str], dies_in: int, most: int) -> Advice:
    """A rescue from the other dangers comes first, then what gains time, then the mending that there is time for."""
    if spared.urgent and not spared.life:
        return doomed
    for step in spared.steps:
        step.life = None
        step.elective = not spared.urgent
    if spared.urgent:
        steps = spared.steps + doomed.steps
    else:
        steps = doomed.steps + [step for step in spared.steps if step.busy_for < dies_in]
    return Advice(different(steps, most), True, doomed.life, doomed.hopeless, [Lack("reprieve", ", ".join(names))])
