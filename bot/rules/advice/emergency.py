"""Advice for a patient with a countdown: the likeliest rescue first, and failing any, what gains most time."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from bot import limits
from bot.rules.advice import moves, rescue
from bot.rules.advice.moves import ABANDON, Attempt, Move
from bot.rules.advice.position import Branch, Position
from bot.rules.advice.rescue import SURE, Fate, Search
from bot.rules.advice.steps import Advice, different, step_for
from bot.rules.interface.context import OverBudget
from bot.rules.model.state import Character

EQUAL = 1 - SURE
_PASSES = ((0, 0.02), (1, 0.005), (2, 0.005), (4, 0.002))  # the slack, and the least likely branch that is played
_WITHIN_REACH = 0.2  # of the best chance so far, for a candidate to be searched more widely
_GOOD_ENOUGH = 0.97  # once every move has been followed up, a wider search has too little left to gain
_FAIR = 0.5
_ROUGH = 0.03  # by this much a drip must seem to beat treating the cause, since the chances are estimates
_PATIENCE = 30  # rounds: a step that takes this long counts for half as much as one that takes none


@dataclass(slots=True)
class Candidate:
    attempt: Attempt
    branches: list[Branch]
    gain: float  # in time, by this step alone: the logarithm of how much longer the patient lasts
    helps: bool
    limbs_lost: int  # if it goes well
    fate: Fate | None = None

    @property
    def move(self) -> Move:
        return self.attempt.move

    @property
    def life(self) -> float:
        return self.fate.life if self.fate else 0

    def promise(self) -> tuple[bool, bool, float, int, tuple[int, int]]:
        """Sort key, highest first: the cause before fluids, what it gains for its time, the quicker and surer."""
        worth = round(self.gain / (_PATIENCE + self.attempt.rounds), 6)
        return not self.move.fluid, not self.move.donor, worth, -self.attempt.rounds, moves.odds(self.attempt)


class Emergency:
    def __init__(self, position: Position, medics: list[Character], spare: dict[str, int]) -> None:
        """Only `medics` may take the first step. `spare` could leave other patients, each for so many rounds."""
        self.position = position
        self.medics = medics
        self.spare = spare
        self.candidates: list[Candidate] = []
        self.waiting = rescue.DEAD
        self.hopeless = False

    def advise(self, most: int) -> Advice:
        with suppress(OverBudget):
            self._search(most)
        best = self._best_life()
        ranked = self._ranked()
        if self.position.setting.on_duty and not best:
            ranked = list(filter(None, map(self._sparing, ranked)))
        steps = [step_for(self.position, each.attempt, each.branches, each.fate and each.life) for each in ranked]
        if choice := self._choice_about_a_limb(ranked):
            first, other = choice
            place = ranked.index(first) + 1
            steps.insert(place, step_for(self.position, other.attempt, other.branches, other.fate and other.life))
            steps[place].alternative = True
        return Advice(different(steps, most), True, best if best or self.hopeless else None, self.hopeless)

    # Each move by itself

    def _candidate(self, attempt: Attempt) -> Candidate:
        position = self.position
        forever = 2 * position.setting.rules.horizon
        now = position.dies_in or forever
        branches = position.branches(attempt)
        lasts = [branch.position.dies_in or forever for branch in branches]
        gain = sum(branch.chance * math.log(rounds / now) for branch, rounds in zip(branches, lasts, strict=True))
        return Candidate(attempt, branches, gain, max(lasts) > now, branches[0].position.end.limbs_lost)

    def _consider(self, move: Move) -> Candidate | None:
        position = self.position
        units = 1
        if move.fluid and position.setting.on_duty:
            running = position.patient.health.drip  # a fuller bag is no reason to change it, only a better fluid
            units = min(rescue.bag_size(position, move), running.units if running else limits.BATCH)
        elif move.fluid:
            units = moves.units_that_count(position.ctx, position.patient, move.fluid, part_units=True)
        if not (attempt := position.best_attempt(move, units, self.medics)):
            return None
        candidate = self._candidate(attempt)
        if move.fluid and position.patient.health.drip and candidate.gain <= 0:
            return None  # changing the bag is free, so any rescue would seem to pass through it
        self.candidates.append(candidate)
        return candidate

    def _whole_units(self, move: Move) -> int:
        """Of its fluid, those that have room to count in full."""
        rules = self.position.setting.rules
        return rules.room(self.position.patient, move.fluid) // rules.strength[move.fluid] if move.fluid else 0

    def _add_a_drip(self, fluids: list[Move]) -> None:
        """Beside a sure rescue, the first fluid that has room to count and gains time."""
        for move in fluids:
            if self._whole_units(move) and (found := self._consider(move)) and found.helps:
                return

    def _sparing(self, each: Candidate) -> Candidate | None:
        """While a deadline runs, units go in for as little as a point. Just to gain time, hang only what counts now."""
        if not each.move.fluid or not self.position.setting.rules.deadline_in(self.position.patient):
            return each
        units = min(each.attempt.units, self._whole_units(each.move))
        return replace(each, attempt=each.attempt._replace(units=units)) if units else None

    # Each move with its follow-up

    @property
    def _in_budget(self) -> bool:
        """If not, the latest chance is only the part of it that was found in time."""
        return self.position.setting.budget.left >= 0

    def _best_life(self) -> float:
        return max([self.waiting.life, *(each.life for each in self.candidates)])

    def _search(self, most: int) -> None:
        position = self.position
        fluids = moves.fluids(position.patient, position.setting.donors)
        in_hand = {t.location for t in position.patient.health.treatments if t.result != "failed"}
        if in_hand and not self._waiting_serves(Search([]), 0):  # otherwise, work that is going well is not replaced
            in_hand = set()
        for move in rescue.helpful_moves(position):
            if move.location not in in_hand or not position.setting.rules.procedures[move.kind].surgical:
                self._consider(move)
        if not position.setting.thorough and _FAIR <= self._surest_looking() < SURE:
            return
        if self._run(*_PASSES[0], quick=True) or self.waiting.life >= SURE:
            if (
                len({each.move.kind for each in self.candidates if each.helps}) < most
                and not position.patient.health.drip
            ):
                self._add_a_drip([move for move in fluids if not move.donor])
            return
        if not position.setting.thorough and self._best_life() >= _FAIR:
            return
        for move in fluids:
            if self._consider(move) and position.setting.on_duty and self.candidates[-1].helps:
                break
        for attempt in position.abandonments() + [Attempt(Move(ABANDON), medic) for medic in self.spare]:
            if any(attempt.medic == medic.id for medic in self.medics) or attempt.medic in position.free_at:
                self.candidates.append(self._candidate(attempt))
        for number, (slack, finest) in enumerate(_PASSES):
            before = self._best_life()
            if self._run(slack, finest) or self._best_life() >= _GOOD_ENOUGH:
                return
            if number and 0 < self._best_life() < before + EQUAL:
                return
            if not self._best_life() and (position.setting.on_duty or (not number and not self._any_hope())):
                return  # a medic on duty tells nobody that there is no hope, so need not prove it
            if not self.candidates:
                return

    def _surest_looking(self) -> float:
        """Follow up the step that gains most time, whatever it takes. A quicker one is seldom surer."""
        helpful = [each for each in self.candidates if each.helps]
        if not helpful or any(each.attempt.free for each in helpful):
            return 0
        best = max(helpful, key=lambda each: each.gain)
        search = Search([best.move])
        search.favoured = best.move.kind
        best.fate = search.outcome(best.attempt, best.branches, 1, 0)
        return best.life

    def _run(self, slack: int, finest: float, *, quick: bool = False) -> bool:
        """One pass over the candidates. Says whether another could change the answer. `quick` tries the likeliest."""
        self.candidates.sort(key=lambda each: (0 if quick else round(each.life, 2), each.promise()), reverse=True)
        search = Search([each.move for each in self.candidates])
        search.finest = finest
        sure: Candidate | None = None
        free: Fate | None = None
        contending = self._best_life() - _WITHIN_REACH
        for candidate in self.candidates:
            if sure and candidate.limbs_lost >= sure.limbs_lost:
                continue
            if quick and not candidate.helps:
                break
            if slack and candidate.life < contending:
                continue
            search.favoured = candidate.move.kind if candidate.attempt.rounds else ""
            if candidate.fate and not slack:  # from the quick pass
                found = candidate.fate
            elif free and candidate.attempt.free:  # they can all be made in this round, in any order
                found = free
            else:
                found = search.outcome(candidate.attempt, candidate.branches, 1, slack)
            free = found if candidate.attempt.free else free
            if candidate.fate is None or found.life > candidate.life or (finest < _PASSES[0][1] and self._in_budget):
                candidate.fate = found
            if candidate.life >= SURE and not sure and (candidate.helps or not self._waiting_serves(search, slack)):
                sure = candidate
        if sure:
            return True
        return not quick and (self._waiting_serves(search, slack) or (slack > 0 and not search.narrowed))

    def _waiting_serves(self, search: Search, slack: int) -> bool:
        search.favoured = ""
        found = search.fate(self.position.waited, 1, slack)
        self.waiting = found if self._in_budget or found.life > self.waiting.life else self.waiting
        return self.waiting.life >= SURE

    def _any_hope(self) -> bool:
        """When the likely lines all end in death: whether the best faces would save them on any."""
        position = self.position
        try:
            found = rescue.best_case(position)
            if not found.life and position.hindered:
                self.hopeless = not rescue.best_case(position.unhindered()).life
                return False
        except rescue.Unsettled:
            return False
        self.hopeless = not found.life
        first = next((each for each in self.candidates if found.line and each.move == found.line[0]), None)
        if first:
            first.fate = found
        else:
            self.waiting = found
        return not self.hopeless

    # The order

    def _takes(self, each: Candidate) -> int:
        """Rounds of work, if every roll goes well."""
        procedures = self.position.setting.rules.procedures
        return (
            sum([procedures[move.kind].rounds for move in each.fate.line[1:] if move.kind != ABANDON])
            if each.fate
            else 0
        )

    def _ranked(self) -> list[Candidate]:
        best = self._best_life()
        direct = max([each.life for each in self.candidates if each.helps and not each.move.fluid], default=0)
        least = (direct if direct and direct >= best - _ROUGH else best) - EQUAL
        likeliest = [each for each in self.candidates if each.life and each.life >= least]
        line = max([self.waiting, *(each.fate for each in likeliest if each.fate)], key=lambda fate: fate.life).line

        def wanted(each: Candidate) -> bool:
            """It gains time and does not throw the rescue away, or it is a part of the rescue."""
            if each.move.kind == ABANDON and self._takes(each) > self.spare.get(each.attempt.medic, math.inf):
                return False
            if each.move.donor or each.move.kind == ABANDON:
                others = [other.life for other in self.candidates if not other.move.donor and other is not each]
                without = max([self.waiting.life, *others])
                return each.life > without + EQUAL or (each.life == best > 0 and not without)
            if each.fate and each.life < best / 2:
                return False
            return each.helps or (best > 0 and each.move in line)

        def rank(each: Candidate) -> tuple[object, ...]:
            if each in likeliest and each.fate:
                return 2, -round(each.fate.limbs_lost / each.life, 2), each.promise()
            return (1, round(each.life, 2), each.promise()) if best else (0, each.gain, each.promise())

        return sorted(filter(wanted, self.candidates), key=rank, reverse=True)

    def _choice_about_a_limb(self, ranked: list[Candidate]) -> tuple[Candidate, Candidate] | None:
        """Whatever the odds, the choice between keeping a limb and a surer rescue is the players' to see."""
        first = next((each for each in ranked if moves.needs_decision(self.position.ctx, each.move)), None)
        if not first:
            return None
        same_place = [each for each in self.candidates if each.move.location == first.move.location and each.helps]
        decisions = [each for each in same_place if moves.needs_decision(self.position.ctx, each.move)]
        return next(((first, each) for each in decisions if each.limbs_lost != first.limbs_lost), None)
