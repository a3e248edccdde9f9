"""The chance of saving a patient who has a countdown: a search over moves, grades of the roll, and waiting.

Below the first move it follows the likeliest-looking line, and leaves that only `slack` times. So it can be run again
with more slack for as long as the budget lasts, and each run gives a chance that some real course of action reaches.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from bot import limits
from bot.rules.advice import moves
from bot.rules.advice.moves import Attempt, Move
from bot.rules.advice.position import Branch, Position, highest
from bot.rules.interface.context import OverBudget
from bot.rules.treatment import treating

SURE = 0.99  # chances within one point in a hundred are equal
_MOST_BAGS = 4  # on one line of play: drips alone can keep someone from dying for days
_DEEPEST = 60


class Fate(NamedTuple):
    life: float
    limbs_lost: float = 0  # weighted by the chance of living with that loss
    line: tuple[Move, ...] = ()  # what is done if every roll goes well


DEAD = Fate(0)


class Unsettled(Exception):
    """The search could not tell, within its bounds."""


def helpful_moves(position: Position) -> list[Move]:
    """The treatments that could bear on whether the patient lives."""
    procedures = position.setting.rules.procedures
    aimed = moves.treatments(position.ctx, position.patient)
    return [move for move in aimed if move.location in position.live and not procedures[move.kind].only_comforts]


def bag_size(position: Position, move: Move) -> int:
    """In the search, a bleeding patient's bag is as good as hung again whenever it runs out."""
    if not move.fluid or position.patient.bleed_rates:
        return limits.BATCH
    return moves.units_that_count(position.ctx, position.patient, move.fluid, part_units=True)


def _beyond_treatment(position: Position, treatments: list[Move]) -> bool:
    """Whether they bleed, and no medic has anything left to try. A drip can then only put off the end."""
    c = position.patient
    if not c.bleed_rates or c.health.treatments or position.delays:
        return False
    return not any(position.best_attempt(move, 1, position.medics) for move in treatments)


def _settled(position: Position) -> Fate | None:
    if position.patient.health.death:
        return DEAD
    return Fate(1, position.limbs_lost) if position.safe or position.out_of_time else None


class Search:
    def __init__(self, ranking: list[Move]) -> None:
        """`ranking` is the order in which to try moves. Those that it lacks come after."""
        self._rank = {move._replace(improvised=False): place for place, move in enumerate(ranking)}
        self._known: dict[tuple[bytes, int, str], tuple[float, Fate]] = {}
        self.finest = 0.02  # a branch less likely than this is estimated, and not played
        self.favoured = ""  # a kind of treatment to try before others that take time
        self.narrowed = False  # whether a move was passed over for want of slack

    def _options(self, position: Position, bags: int) -> Iterator[Attempt | None]:
        """The likeliest first. None is waiting."""
        c = position.patient
        treatments = helpful_moves(position)
        fluids = [] if c.health.drip or bags >= _MOST_BAGS else moves.fluids(c, position.setting.donors)
        candidates = sorted(treatments + fluids, key=lambda move: self._rank.get(move, len(self._rank)))
        procedures = position.setting.rules.procedures
        instant = position.ctx.game.settings.instant_treatment
        slow = [move for move in candidates if procedures[move.kind].rounds and not instant]
        slow.sort(key=lambda move: move.kind != self.favoured)

        def possible(listed: list[Move]) -> Iterator[Attempt]:
            in_vain = None
            for move in listed:
                if move.fluid and in_vain is None:
                    in_vain = _beyond_treatment(position, treatments)
                if move.fluid and in_vain:
                    continue
                if attempt := position.best_attempt(move, bag_size(position, move)):
                    yield attempt

        yield from possible([move for move in candidates if move not in slow])
        can_wait = bool(c.health.treatments) and not position.waited.patient.health.death
        if can_wait:
            yield None
        yield from possible(slow)
        yield from position.abandonments()
        if not can_wait:
            yield None

    def fate(self, position: Position, reach: float, slack: int, bags: int = 0, depth: int = 0) -> Fate:
        """`reach` is the chance of coming here."""
        if settled := _settled(position):
            return settled
        if position.seen_to_live:
            return Fate(1, position.end.limbs_lost)
        if depth > _DEEPEST:
            self.narrowed = True
            return DEAD
        key = (position.key, slack, self.favoured)
        if (known := self._known.get(key)) and reach <= 4 * known[0]:
            return known[1]
        best = DEAD
        for tried, attempt in enumerate(self._options(position, bags)):
            if tried and not slack:
                self.narrowed = True
                break
            left = slack - bool(tried)
            if attempt is None:
                found = self.fate(position.waited, reach, left, bags, depth + 1)
            else:
                more_bags = bags + bool(attempt.move.fluid)
                found = self.outcome(attempt, position.branches(attempt), reach, left, more_bags, depth + 1)
            best = max(best, found, key=lambda each: each.life)
            if best.life >= SURE or (attempt and attempt.free):  # a free move shuts out no other
                break
            if (self.narrowed and not slack) or (best.life and position.setting.budget.left < 0):
                break
        self._known[key] = (reach, best)
        return best

    def outcome(
        self, attempt: Attempt, branches: list[Branch], reach: float, slack: int, bags: int = 0, depth: int = 0
    ) -> Fate:
        """An attempt, over each grade of its roll and all that would follow."""
        best = self.fate(branches[0].position, reach * branches[0].chance, slack, bags, depth)
        if not best.life:
            return Fate(0, 0, (attempt.move, *best.line))
        life = branches[0].chance * best.life
        limbs_lost = branches[0].chance * best.limbs_lost
        with suppress(OverBudget):  # what has been found stands, and the rest counts as death
            for chance, found in self._worse_grades(attempt, branches, best, reach, slack, bags, depth):
                life += chance * found.life
                limbs_lost += chance * found.limbs_lost
        return Fate(life, limbs_lost, (attempt.move, *best.line))

    def _worse_grades(
        self, attempt: Attempt, branches: list[Branch], best: Fate, reach: float, slack: int, bags: int, depth: int
    ) -> Iterator[tuple[float, Fate]]:
        success = sum([branch.chance for branch in branches if not branch.failed])
        for branch in branches[1:]:
            here = reach * branch.chance
            if here < self.finest and branch.failed and _too_late_to_retry(attempt, branch.position):
                continue
            if here < self.finest:  # taken to go as the best does; after a failure, as one more try would
                share = success if branch.failed else 1
            elif branch.failed and best.life >= SURE:
                retried = _retried(attempt, branch.position, success)
                share = retried if here * (1 - retried) < self.finest / 10 else 0
            else:
                share = 0
            if share:
                found = Fate(best.life * share, best.limbs_lost * share)
            else:
                hung = bool(attempt.move.fluid) and branch.failed
                found = self.fate(branch.position, here, slack, bags - hung, depth)
            yield branch.chance, found


def _wait_to_retry(failed: Position) -> int:
    c = failed.patient
    return max([1, *(t.due - c.now for t in c.health.treatments), *(block.until - c.now for block in c.health.blocks)])


def _too_late_to_retry(attempt: Attempt, failed: Position) -> bool:
    """By the same medic, or at once by another."""
    if failed.dies_in is None:
        return False
    rules = failed.setting.rules
    relief = any(c.id != attempt.medic and not treating.inability(rules, c) for c in failed.free_medics)
    return failed.dies_in <= (max(1, attempt.rounds) if relief else _wait_to_retry(failed))


def _retried(attempt: Attempt, failed: Position, success: float) -> float:
    """A cautious chance that the same medic's further tries succeed: those that fit in half of the time left."""
    if failed.dies_in is None:
        return 1
    tries = failed.dies_in // 2 // _wait_to_retry(failed)
    if attempt.supplies and not attempt.move.fluid and failed.ctx.game.settings.count_supplies:
        tries = min(tries, 1)
    return 1 - (1 - success) ** tries


def best_case(position: Position) -> Fate:
    """Any line on which the best faces save the patient, with the chance of just those faces. It tries every move."""
    seen: set[bytes] = set()
    cut_short = False

    def follow(here: Position, bags: int, depth: int) -> Fate:
        nonlocal cut_short
        if settled := _settled(here):
            return settled
        if depth > _DEEPEST or bags > _MOST_BAGS:
            cut_short = True
            return DEAD
        if here.key in seen:
            return DEAD
        seen.add(here.key)
        c = here.patient
        if (
            any(t.result != "failed" for t in c.health.treatments)
            and (found := follow(here.waited, bags, depth + 1)).life
        ):
            return found
        treatments = helpful_moves(here)
        fluids = [] if c.health.drip and depth else moves.fluids(c, here.setting.donors)
        attempts = filter(None, (here.best_attempt(move, bag_size(here, move)) for move in treatments + fluids))
        for attempt in chain(attempts, here.abandonments()):
            _, face, chance = attempt.grades[0]
            found = follow(here.after(attempt, face, highest), bags + bool(attempt.move.fluid), depth + 1)
            if found.life:
                return Fate(chance * found.life, chance * found.limbs_lost, (attempt.move, *found.line))
            if attempt.free:  # it shuts out no other move, though it may be better left undone
                break
            if attempt.move.fluid and _beyond_treatment(here, treatments):  # the first is the most use
                break
        return follow(here.waited, bags, depth + 1)

    found = follow(position, 0, 0)
    if cut_short and not found.life:
        raise Unsettled
    return found
