"""Advice for a patient who will live: keep the limb, restore points, lift penalties."""

from contextlib import suppress
from dataclasses import dataclass

from bot.rules.advice import moves
from bot.rules.advice.moves import Attempt, Move
from bot.rules.advice.position import Branch, Position, Prognosis
from bot.rules.advice.steps import Advice, different, step_for
from bot.rules.interface.context import OverBudget
from bot.rules.model.state import Character
from bot.rules.model.types import Location

_A_LIMB = 1_000_000  # in points: more than any wound
_EQUAL = 0.25  # points


@dataclass(slots=True)
class Candidate:
    attempt: Attempt
    branches: list[Branch]
    limbs: int  # kept, on the best roll
    points: int  # restored, on the best roll
    relief: int  # of impairment
    spoils: bool = False  # another step at its location would end better if it went first


def _loss(prognosis: Prognosis) -> int:
    return _A_LIMB * prognosis.limbs_lost + prognosis.harm


def _candidate(position: Position, move: Move, medics: list[Character]) -> Candidate | None:
    units = moves.units_that_count(position.ctx, position.patient, move.fluid, part_units=False) if move.fluid else 1
    if not (attempt := position.best_attempt(move, units, medics)):
        return None
    best = position.after(attempt, attempt.grades[0].lowest)
    now = position.prognosis
    then = best.prognosis
    failure = sum(faces.chance for faces in attempt.grades if faces.failed)
    branches = [Branch(1 - failure, best, failed=False), Branch(failure, position, failed=True)]
    found = Candidate(attempt, branches, now.limbs_lost - then.limbs_lost, now.harm - then.harm, 0)
    found.relief = now.impairment - then.impairment
    if then.dies_in:
        return None
    if move.fluid and not found.relief:  # a donor only to lift a penalty, and a unit only if all of it counts
        return found if not move.donor and found.points >= position.setting.rules.strength[move.fluid] else None
    return found if max(found.limbs, found.points, found.relief) > 0 else None


def _expected_loss(position: Position, attempt: Attempt, location: Location, done: frozenset[str]) -> float:
    """After this attempt and the best order of the other treatments there, each tried once, with ordinary rolls."""
    successes = [faces for faces in attempt.grades if not faces.failed]
    success = 1 if attempt.cannot_fail else sum(faces.chance for faces in successes)
    done |= {attempt.move.kind}
    later = position.after(attempt, successes[-1].lowest)
    if later.patient.health.treatments:
        later = later.waited
    loss = success * _least_loss(later, location, done)
    return loss + (1 - success) * _least_loss(position, location, done) if success < 1 else loss


def _least_loss(position: Position, location: Location, done: frozenset[str]) -> float:
    firsts: dict[str, Move] = {}
    for move in moves.treatments(position.ctx, position.patient):
        if move.location == location and move.kind not in done:
            firsts.setdefault(move.kind, move)
    attempts = filter(None, map(position.best_attempt, firsts.values()))
    return min([_loss(position.prognosis), *(_expected_loss(position, each, location, done) for each in attempts)])


def _mark_spoilers(position: Position, candidates: list[Candidate]) -> None:
    """At the location that comes first, some treatments shut others out, so the order matters."""
    location = candidates[0].attempt.move.location
    firsts: dict[str, Candidate] = {}
    for each in candidates:
        if each.attempt.move.location == location:
            firsts.setdefault(each.attempt.move.kind, each)
    if location and len(firsts) > 1:
        ends = {kind: _expected_loss(position, each.attempt, location, frozenset()) for kind, each in firsts.items()}
        for each in candidates:
            move = each.attempt.move
            each.spoils = move.location == location and ends[move.kind] > min(ends.values()) + _EQUAL


def _rank(position: Position, each: Candidate) -> tuple[object, ...]:
    """Steps that do not shut each other out all get done in the end, so the quicker and surer goes first."""
    attempt = each.attempt
    helps_in = attempt.rounds + (position.setting.rules.drip_period if attempt.move.fluid else 0)
    restores = each.points > 0 or attempt.move.fluid is not None
    worth = (-each.relief, attempt.move.donor is not None, -each.points, attempt.supplies)
    return -each.limbs, not restores, each.spoils, helps_in, -moves.odds(attempt)[0], worth


def advise(position: Position, medics: list[Character], most: int, barred: frozenset[Move]) -> Advice:
    """`barred` are moves not to offer."""
    c = position.patient
    listed = moves.treatments(position.ctx, c) + ([] if c.health.drip else moves.fluids(c, position.setting.donors))
    candidates: list[Candidate] = []
    with suppress(OverBudget):
        for move in listed:
            if move._replace(fluid=None) not in barred and (found := _candidate(position, move, medics)):
                candidates.append(found)
        if candidates:
            candidates.sort(key=lambda each: _rank(position, each))
            _mark_spoilers(position, candidates)
    candidates.sort(key=lambda each: _rank(position, each))
    steps = different([step_for(position, each.attempt, each.branches) for each in candidates], most)
    return Advice(steps)


def _chance_of_success(position: Position, attempt: Attempt) -> float:
    """Over each face of the die that settles the roll, if there is one."""
    procedure = moves.aim(position.ctx, attempt.move, position.patient)
    extents = range(1, (procedure.extent_die or 1) + 1)
    total = 0.0
    for extent in extents:
        procedure.extent = extent
        check = procedure.check(position.ctx.game.character(attempt.medic), 0)
        total += check.chance / 100 if check else 0
    return total / len(extents)


def revival(position: Position, medics: list[Character]) -> Advice:
    """For the dead, any success is a life."""
    steps = []
    for move in moves.treatments(position.ctx, position.patient):
        if attempt := position.best_attempt(move, 1, medics):
            life = _chance_of_success(position, attempt)
            steps.append(step_for(position, attempt, [Branch(life, position, failed=False)], life))
    return Advice(steps, urgent=True, life=steps[0].life if steps else None)
