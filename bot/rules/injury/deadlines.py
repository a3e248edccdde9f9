"""A deadline: death at a set round, unless something lifts it."""

from collections.abc import Mapping

from bot.rules.injury import wounds
from bot.rules.interface.condition_rule import BoundaryStep, ConditionRule, Effect
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Deadline
from bot.rules.model.state import Character, Death
from bot.rules.model.types import DeadlineKind, Location


class DeadlineRule(ConditionRule[Deadline]):
    steps = ("deadlines",)

    def __init__(self, effects: Mapping[DeadlineKind, Effect], rolled: tuple[DeadlineKind, ...] = ()) -> None:
        self._effects = effects
        self._rolled = rolled

    def due(self, ctx: RulesContext, c: Character, condition: Deadline) -> int:
        return condition.due

    def run(self, ctx: RulesContext, c: Character, condition: Deadline, step: BoundaryStep) -> None:
        wounds.die(ctx, c, Death(condition.kind, c.now, condition.location, condition.wound))

    def kills_at(self, condition: Deadline) -> int:
        return condition.due

    def location(self, condition: Deadline) -> Location | None:
        return condition.location

    def effect(self, c: Character, condition: Deadline) -> Effect | None:
        return self._effects.get(condition.kind)

    def rolled(self, condition: Deadline) -> bool:
        return condition.kind in self._rolled

    def possible(self, rules: RuleSet, c: Character, condition: Deadline) -> bool:
        return condition.kind in rules.causes and condition.location in (None, *c.health.parts)
