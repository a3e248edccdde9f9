"""What the advice comes to."""

from typing import Literal

import msgspec

from bot.rules.advice import moves
from bot.rules.advice.moves import Attempt, Move
from bot.rules.advice.position import Branch, Position
from bot.rules.interface.ruleset import RuleSet


class Step(msgspec.Struct, array_like=True):
    """Something that a medic can begin now, and that helps on some face of the dice."""

    move: Move
    label: str
    medic: str
    units: int
    chance: int | None  # that the roll succeeds, in per cent; None when there is no roll to fail
    busy_for: int  # rounds
    needs_decision: bool
    life: float | None = None  # the chance of living if it is begun now and followed up; None if not worked out
    alternative: bool = False  # the other side of a choice about a limb, which is shown wherever the step before it is
    elective: bool = False  # it does nothing about the countdown

    def is_long(self, rules: RuleSet) -> bool:
        """As surgery is, and a dressing is not."""
        return self.busy_for > 2 * rules.turn


class Lack(msgspec.Struct, array_like=True, frozen=True):
    """Something other than a treatment that would make the difference."""

    kind: Literal["item", "hospital", "donor", "medic", "last_resort", "reprieve", "carried", "staunch"]
    what: str = ""  # the item; the treatment that nobody can give; the rule set's last resort; or conditions' names


class Advice(msgspec.Struct, array_like=True):
    steps: list[Step] = []  # the best first, each a different treatment
    urgent: bool = False
    life: float | None = None  # the best chance of living that was found, for a patient with a countdown
    hopeless: bool = False  # no faces of the dice would do
    lacks: list[Lack] = []


def step_for(position: Position, attempt: Attempt, branches: list[Branch], life: float | None = None) -> Step:
    move = attempt.move
    rolled = attempt.check is not None and not attempt.cannot_fail
    chance = round(100 * sum(branch.chance for branch in branches if not branch.failed)) if rolled else None
    decision = moves.needs_decision(position.ctx, move)
    return Step(
        move, moves.label(position.ctx, move), attempt.medic, attempt.units, chance, attempt.rounds, decision, life
    )


def different(steps: list[Step], most: int) -> list[Step]:
    """The first of each kind of treatment."""
    firsts: dict[str, Step] = {}
    for step in steps:
        firsts.setdefault(step.move.kind, step)
    return [step for place, step in enumerate(firsts.values()) if place < most + step.alternative]
