"""Where the answer is not a treatment: what would make the difference, found by supposing that it were there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from bot import limits
from bot.rules.advice import mending, moves, rescue
from bot.rules.advice.position import Position
from bot.rules.advice.steps import Lack
from bot.rules.interface.context import Budget, OverBudget
from bot.rules.model.state import Character, Sheet
from bot.rules.time import rounds
from bot.rules.treatment import supplies

_STEPS = 400  # for each supposition
_IDEAL = Sheet(con=20, siz=20, agl=20, edu=20, first_aid=100, medicine=100, surgery=100)
_IDEAL_ID = "f" * 8


def _suppositions(position: Position, unwilling: list[str]) -> Iterator[tuple[Lack, Position]]:
    def fresh() -> Position:
        supposed = position.copy(replace(position.setting, budget=Budget(_STEPS), lacking=set()))
        if position.patient.health.death:
            supposed.free_at = {}
        return supposed

    for item in sorted(position.setting.lacking):
        stocked = fresh()
        stocked.ctx.game.supplies[supplies.key(item, "O-")] = limits.BATCH
        yield Lack("item", "blood" if item in supplies.BLOOD else item), stocked
    if not position.ctx.game.in_hospital(position.patient):
        moved = fresh()
        moved.patient.facility = "hospital"
        yield Lack("hospital"), moved
    if unwilling and "blood" in position.setting.lacking:
        offered = fresh()
        offered.setting.donors = unwilling
        yield Lack("donor"), offered
    helped = fresh()
    helped.ctx.game.characters.append(Character(_IDEAL_ID, "medic", "open", _IDEAL))
    helped.setting.medics = [_IDEAL_ID]
    yield Lack("medic"), helped


def _found(position: Position, unwilling: list[str], first_move: Callable[[Position], moves.Move | None]) -> list[Lack]:
    found = []
    for lack, supposed in _suppositions(position, unwilling):
        with suppress(OverBudget, rescue.Unsettled):
            if move := first_move(supposed):
                found.append(Lack("medic", moves.label(position.ctx, move)) if lack.kind == "medic" else lack)
    return found


def for_a_rescue(position: Position, unwilling: list[str]) -> list[Lack]:
    """For a patient whom nothing at hand was found to save. `unwilling` could give blood, and have not offered."""

    def deciding_move(supposed: Position) -> moves.Move | None:
        line = rescue.best_case(supposed).line
        return line[-1] if line else None

    if any(c.bleed_rates and c.id in rounds.helpers(position.patient) for c in position.ctx.game.characters[1:]):
        with suppress(OverBudget, rescue.Unsettled):
            setting = replace(position.setting, budget=Budget(_STEPS), lacking=set())
            if rescue.best_case(position.unhindered(setting)).life:
                return [Lack("staunch")]
    found = _found(position, unwilling, deciding_move)
    if last_resort := position.setting.rules.last_resort(position.patient):
        found.append(Lack("last_resort", last_resort))
    return found


def for_a_step(position: Position, unwilling: list[str]) -> list[Lack]:
    """For a patient who is dead, or will live, and for whom nothing can be begun."""

    def first_move(supposed: Position) -> moves.Move | None:
        if supposed.patient.health.death:
            steps = mending.revival(supposed, supposed.free_medics).steps
        else:
            steps = mending.advise(supposed, supposed.free_medics, 1, frozenset()).steps
        return steps[0].move if steps else None

    return _found(position, unwilling, first_move)
