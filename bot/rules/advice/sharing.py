"""Sharing the medics out, so that nobody is named for two jobs that take time, and most of the party is saved."""

from collections.abc import Iterator
from itertools import islice, permutations

from bot.rules.advice.advisor import Advisor
from bot.rules.advice.emergency import EQUAL
from bot.rules.advice.rescue import SURE
from bot.rules.advice.steps import Advice
from bot.rules.model.state import Character

Shares = dict[str, Advice]  # by patient
_FEW = 4
_IN_DOUBT = 0.8  # in a crowd, the chance of living below which another order is tried


def _limited(advisor: Advisor) -> bool:
    """Whether even a step that takes no time uses up a medic's round."""
    return advisor.ctx.rules.house.treatments_per_round == 1


def _advice(advisor: Advisor, patient: Character, engaged: dict[str, int], *, few: bool) -> Advice:
    return advisor.advise(patient, most=1, engaged=engaged) if few else advisor.first_step(patient, engaged, _IN_DOUBT)


def _in_turn(advisor: Advisor, patients: list[Character]) -> Shares:
    """Each patient has the pick of the medics that those before have left."""
    engaged: dict[str, int] = {}
    shares = {}
    for patient in patients:
        advice = shares[patient.id] = _advice(advisor, patient, engaged, few=len(patients) <= _FEW)
        for step in advice.steps[:1]:
            if step.busy_for or _limited(advisor):
                engaged = engaged | {step.medic: max(1, step.busy_for)}
            if step.busy_for and advisor.ctx.rules.procedures[step.move.kind].surgical:  # and treats nobody meanwhile
                engaged = engaged | {patient.id: step.busy_for}
    return shares


def _lives(shares: Shares) -> float:
    return sum(advice.life or 0 for advice in shares.values())


def _other_orders(patients: list[Character], shares: Shares) -> Iterator[list[Character]]:
    """Among a few with a countdown, every order. Among more, each who is in doubt at the front."""
    urgent = [c for c in patients if shares[c.id].urgent]
    others = [c for c in patients if not shares[c.id].urgent]
    if len(urgent) <= _FEW:
        yield from ([*order, *others] for order in islice(permutations(urgent), 1, None))
    else:
        in_doubt = [c for c in urgent[1:] if (shares[c.id].life or 0) < _IN_DOUBT]
        yield from ([first, *(c for c in patients if c is not first)] for first in in_doubt)


def share(advisor: Advisor, patients: list[Character]) -> Shares:
    """The first step for each. `patients` come most urgent first, and are served so unless another order saves more."""
    best = _in_turn(advisor, patients)
    few = len(patients) <= _FEW
    in_doubt = [c for c in patients if best[c.id].urgent and (best[c.id].life or 0) < (SURE if few else _IN_DOUBT)]
    if not any(step.busy_for for advice in best.values() for step in advice.steps) and not _limited(advisor):
        return best
    # Nobody can do better than with every medic to themself.
    alone = {c.id: _advice(advisor, c, {}, few=few) for c in in_doubt}
    most = _lives(best | alone)
    for order in _other_orders(patients, best):
        if _lives(best) >= most - EQUAL or advisor.steps_left <= 0:
            break
        if _lives(shares := _in_turn(advisor, order)) > _lives(best) + EQUAL:
            best = shares
    return best
