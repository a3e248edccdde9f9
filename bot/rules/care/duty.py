"""Care on duty: whenever a medic on duty is free, they begin the first advice that they may give."""

import math
from collections import Counter
from typing import NamedTuple

from bot.rules.advice import moves, reprieve
from bot.rules.advice.advisor import Advisor
from bot.rules.advice.moves import Move
from bot.rules.advice.sharing import share
from bot.rules.advice.steps import Advice, Step
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import BLOCKS_KEPT, Character, Game, RetryBlock
from bot.rules.time.forecast import Forecast, Forecaster, unsettled
from bot.rules.treatment import treating

TRIES_A_DAY = 3
PLANNING_STEPS = 40_000  # in one advance
MOST_UNITS_IN_VAIN = 20  # hung in one advance for a patient of the party whom those on duty cannot save
_STEPS_A_LOOK = 1_000
_LOOKS_A_DAY = 4  # at the least, for what becomes possible again by itself


def medics_on_duty(game: Game) -> list[Character]:
    return [c for c in game.characters if c.on_duty and not c.health.death and not c.frozen and c.body.holding]


def _tried_enough(patient: Character) -> frozenset[Move]:
    tries = Counter(Move(t.kind, t.location, t.wound) for t in patient.health.tried_today if t.until > patient.now)
    return frozenset(move for move, count in tries.items() if count >= TRIES_A_DAY)


def _can_wait(advice: Advice) -> bool:
    """Whether there is a first step, and no life hangs on it."""
    return bool(advice.steps) and (not advice.urgent or advice.steps[0].elective)


def _known_in_party(c: Character) -> bool:
    return c.side == "party" and c.visibility != "hidden"


def _may_need_a_decision(ctx: RulesContext, c: Character) -> bool:
    return any(move.location and moves.needs_decision(ctx, move) for move in moves.treatments(ctx, c))


def _halfway(forecast: Forecast) -> int:
    """Rounds until halfway to the next turn for the worse."""
    return max(1, (forecast.threshold[0] if forecast.threshold else forecast.dies_in or 0) // 2)


class _Round(NamedTuple):
    ready: list[tuple[Character, Step]]
    failing: list[Character]  # whom those on duty cannot save
    put_off: list[Character]  # whose long treatment waits, since its medic is on call


class Carers:
    """The medics on duty, through one advance."""

    def __init__(self, ctx: RulesContext) -> None:
        self.ctx = ctx
        self.steps_left = PLANNING_STEPS
        self._looked_at: set[str] = set()  # those who had a countdown at the last look
        self._check_on: list[int] = []  # rounds until another look at each who is left bleeding
        self._units_in_vain: Counter[str] = Counter()
        self.kept_by_drips: list[str] = []  # those who have had the most, and need more

    def _advisor(self) -> Advisor:
        return Advisor(self.ctx.game, self.ctx.rules, self.ctx.game.characters, on_duty=True, steps=_STEPS_A_LOOK)

    def _charge(self, advisor: Advisor) -> None:
        self.steps_left -= _STEPS_A_LOOK - advisor.steps_left + 1

    def _patients(self) -> list[Character]:
        sides = {medic.side for medic in medics_on_duty(self.ctx.game)}
        advisor = self._advisor()
        return [c for c in self.ctx.game.characters if c.side in sides and not c.frozen and advisor.could_be_helped(c)]

    def _anyone_free(self) -> bool:
        game = self.ctx.game
        return any(not treating.inability(self.ctx.rules, c) and not game.work_of(c) for c in medics_on_duty(game))

    def _begin(self, patient: Character, step: Step) -> None:
        moves.begin(self.ctx, step.move, self.ctx.game.character(step.medic), patient, step.units)

    def _players_advisor(self) -> Advisor:
        known = [c for c in self.ctx.game.characters if c.visibility != "hidden"]
        return Advisor(self.ctx.game, self.ctx.rules, known, steps=_STEPS_A_LOOK)

    def _on_call(self, failing: list[Character]) -> list[str]:
        """Medics who could save one of these if the players decided so. They begin no long work that can wait."""
        advisor = self._players_advisor()
        found = [advisor.advise(c) for c in failing if _known_in_party(c)]
        self._charge(advisor)
        return [step.medic for advice in found if advice.life for step in advice.steps if step.needs_decision]

    def undecided(self, within: int, told: list[str]) -> list[str]:
        """Those who would bleed to death so soon, and for whom the players' triage now puts a decision first."""
        bleeding = [c for c in self._patients() if c.bleed_rates and _known_in_party(c)]
        asking = [c for c in bleeding if c.id not in told and _may_need_a_decision(self.ctx, c)]
        if not asking:
            return []
        forecaster = Forecaster(self.ctx.game, self.ctx.rules)
        countdown = {c.id: dies_in for c in bleeding if (dies_in := forecaster.of(c).dies_in)}
        asking = [c for c in asking if countdown.get(c.id, math.inf) <= within]
        if not asking:
            return []
        advisor = self._players_advisor()
        shares = share(advisor, sorted([c for c in bleeding if c.id in countdown], key=lambda c: countdown[c.id]))
        self._charge(advisor)
        return [c.id for c in asking if shares[c.id].life and any(step.needs_decision for step in shares[c.id].steps)]

    def _shared_out(self, urgent: list[Character], countdown: dict[str, int]) -> _Round:
        advisor = self._advisor()
        shares = share(advisor, urgent)
        failing = [c for c in urgent if not shares[c.id].life]
        order = sorted(urgent, key=lambda c: c in failing)  # a rescue goes before merely gaining time
        if order != urgent:
            shares = share(advisor, order)
        slow = [(c, step) for c in order for step in shares[c.id].steps[:1] if step.is_long(self.ctx.rules)]
        can_wait = [(c, step) for c, step in slow if 2 * step.busy_for < countdown.get(c.id, 0)]
        on_call = self._on_call(failing) if can_wait else []
        if put_off := [c for c, step in can_wait if step.medic in on_call]:
            order = [c for c in order if c not in put_off]
            shares = share(advisor, order)
        self._charge(advisor)
        ready = [(c, step) for c in order for step in shares[c.id].steps[:1] if not step.elective]
        return _Round(ready, failing, put_off)

    def _emergencies(self) -> tuple[list[Character], bool]:
        """Begin every urgent step. Returns the other patients, and whether a rescue is waiting for a medic."""
        begun = False
        self._check_on = []
        rules = self.ctx.rules
        while True:
            forecaster = Forecaster(self.ctx.game, self.ctx.rules)
            patients = self._patients()
            countdown = {c.id: dies_in for c in patients if (dies_in := forecaster.of(c).dies_in)}
            urgent = sorted([c for c in patients if c.id in countdown], key=lambda c: countdown[c.id])
            urgent += [c for c in patients if c.health.death]
            others = [
                c for c in patients if not c.health.death and (c.id not in countdown or reprieve.applies(rules, c))
            ]
            if not begun and not self._anyone_free() and set(countdown) <= self._looked_at:
                return others, False
            self._looked_at = set(countdown)
            ready, failing, put_off = self._shared_out(urgent, countdown)
            in_vain = [c.id for c, step in ready if step.move.fluid and c in failing and _known_in_party(c)]
            self.kept_by_drips = [who for who in in_vain if self._units_in_vain[who] >= MOST_UNITS_IN_VAIN]
            ready = [(c, step) for c, step in ready if c.id not in self.kept_by_drips]
            if not ready or self.steps_left <= 0:
                self._check_on = [
                    _halfway(forecaster.of(c)) for c in failing + put_off if c.bleed_rates and not c.health.drip
                ]
                return others, len(failing) < len(urgent)
            # A step that takes no time goes first, as its medic may be promised to a longer one.
            patient, step = min(ready, key=lambda each: each[1].busy_for > 0)
            self._begin(patient, step)
            if (
                patient.id in in_vain
                and patient.health.drip
                and all(t.result != "failed" for t in patient.health.treatments)
            ):
                self._units_in_vain[patient.id] += step.units
            begun = True

    def _mend(self, patient: Character, *, slow_too: bool) -> None:
        while self._anyone_free() and self.steps_left > 0:
            advisor = self._advisor()
            advice = advisor.advise(patient, most=1, barred=_tried_enough(patient))
            self._charge(advisor)
            if not _can_wait(advice) or (advice.steps[0].busy_for and not slow_too):
                return
            step = advice.steps[0]
            tried = RetryBlock(step.move.kind, step.medic, patient.now + self.ctx.rules.day, *step.move.target)
            patient.health.tried_today = [*(t for t in patient.health.tried_today if t.until > patient.now), tried][
                -BLOCKS_KEPT:
            ]
            self._begin(patient, step)

    def give_care(self) -> None:
        """All that can be begun in this round."""
        others, rescue_waiting = self._emergencies()
        for slow_too in (False,) if rescue_waiting else (False, True):
            for patient in others:
                self._mend(patient, slow_too=slow_too)

    def retry_in(self) -> int | None:
        """Rounds until something that was tried may be tried again today."""
        waits = [1] if treating.anyone_has_begun(self.ctx.game) else []
        on_duty = {medic.id for medic in medics_on_duty(self.ctx.game)}
        for c in self._patients():
            barred = frozenset() if unsettled(self.ctx, c) else _tried_enough(c)
            blocks = [
                b for b in c.health.blocks if b.medic in on_duty and Move(b.kind, b.location, b.wound) not in barred
            ]
            waits += [block.until - c.now for block in blocks if block.until > c.now]
        return min(waits, default=None)

    def next_look(self) -> int:
        """Rounds until there may be more to do, if nothing else changes."""
        rules = self.ctx.rules
        patients = [c for c in self._patients() if not c.health.death]
        waits = [t.until - c.now for c in patients for t in c.health.tried_today if t.until > c.now]
        waits += [rules.day // _LOOKS_A_DAY if patients else rules.horizon]
        return min([*waits, *self._check_on, self.retry_in() or rules.horizon])
