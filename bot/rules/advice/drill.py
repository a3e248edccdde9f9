"""How one patient with a countdown fares under a simple drill, given what the other patients leave them.

The drill takes the treatment that promises most for its time, and has the medics try it until it works or time runs
out. Its successes are followed up at their average time, so a case costs a few steps however many tries it holds.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.advice.case import Case, Clock, Node, Option, Roll, success
from bot.rules.advice.prognosis import Effect
from bot.rules.advice.steps import Step
from bot.rules.advice.team import Hands
from bot.rules.dice.expressions import Faces
from bot.rules.model.types import Location

_PATIENCE = 30  # rounds: a treatment that takes this long promises half as much as one that takes none
_NEGLIGIBLE = 0.003  # a chance of failing that counts as none
_MINOR = 0.04  # a success less likely than this is followed up as the likeliest is
_SINGLE_TRIES = 5  # after so many, tries that use nothing up are reckoned in batches
_MOST_TRIES = 14
_ROUGH_TRIES = 2
_BRANCHING = 16  # options tried for one patient, after which only the likeliest success is followed up
_DEPTH = 16  # and so many more, after which nothing is


class Orders(NamedTuple):
    """Departures from the drill, for one patient."""

    first: tuple[Step, str] | None = None  # to begin now, with its medic
    waits: bool = False  # nothing is begun now
    units: int = 0  # the size of a drip, or 0 for none
    donors: bool = False
    spared: frozenset[str] = frozenset()  # items that are left for others
    sparing: bool = False  # only the best medic uses supplies


class Try(NamedTuple):
    option: Option
    roll: Roll
    start: float
    supplied: float  # the chance that there are supplies for it; otherwise it is improvised, if it can be

    def grades(self) -> list[tuple[Faces, float]]:
        found = [(faces, faces.chance * self.supplied) for faces in self.roll.grades] if self.supplied else []
        if self.supplied < 1:
            found += [(faces, faces.chance * (1 - self.supplied)) for faces in self.roll.improvised]
        return found

    def rounds(self) -> float:
        """For which it keeps the medic, on average."""
        return sum([chance * self.option.effect(faces.grade)[0].rounds for faces, chance in self.grades()])


@dataclass(slots=True)
class Fate:
    life: float = 0
    doomed: float = 0  # the part of that which a condition will take later, unless the referee ends it
    limbs_lost: float = 0
    lasts: float = 0  # the logarithm of the rounds until death, weighted by its chance
    blood: float = 0  # lost while waiting
    first: Try | None = None
    last: Step | None = None  # of the treatments that save them
    # What it takes from the other patients, on average and apart from a first try that was booked:
    used: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    quick: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    long: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    short: set[str] = field(default_factory=set)  # items that may run out


class _Moment(NamedTuple):
    clock: Clock
    free: dict[str, float]
    ready: dict[Location | None, float]
    used: dict[str, float]
    blocks: dict[tuple[object, str], float]


class Drill:
    def __init__(self, case: Case, hands: Hands, orders: Orders, *, roughly: bool = False) -> None:
        """`roughly` follows only the likeliest successes, which tells whether there is a chance, but not how good."""
        self.case = case
        self.hands = hands
        self.orders = orders
        self.fate = Fate()
        self._limited = case.team.one_a_round
        self._roughly = roughly
        self._options_tried = _BRANCHING if roughly else 0
        self._start = _Moment(case.clock, hands.free, case.ready, hands.used, dict(case.blocks))  # type: ignore[arg-type]

    # Choosing

    def _time_left(self, node: Node, clock: Clock) -> float:
        """Until the patient's crisis, not counting the time for which surgery holds their bleeding."""
        now = node.now
        return clock.origin + now.crisis_in - (clock.debt / now.bleeding if now.bleeding else 0) + 1e-6

    def _in_time(self, node: Node, clock: Clock, start: float, effect: Effect) -> bool:
        now = node.now
        helps = start + max(1, effect.exposed)
        if now.deadline_in and (start + effect.rounds if effect.pauses else helps) > clock.origin + now.deadline_in:
            return False
        return (clock.bleeding_time(helps) if now.bleeding else helps) <= self._time_left(node, clock)

    def _supplied(self, option: Option, roll: Roll, used: dict[str, float]) -> float:
        if not (supply := option.supply):
            return 1
        held_back = supply.item in self.orders.spared or (
            self.orders.sparing and roll.improvised and roll.chance < option.rolls[0].chance
        )
        if supply.used and held_back:
            return 0
        return min(1, max(0, roll.stock - used.get(supply.item, 0) - max(1, supply.used) + 1))

    def _next_try(self, option: Option, at: _Moment, only: str = "") -> Try | None:
        """By the medic who can expect to succeed soonest."""
        effect = option.effect()[0]
        procedure = option.procedure
        waits_for_place = option.step.location or option.step.fluid
        ready = at.ready.get(option.step.location, 0) if waits_for_place and not procedure.cannot_fail else 0
        queue = self.hands.queue if option.long else {}
        best = None
        soonest = math.inf
        for roll in option.rolls:
            medic = roll.medic
            start = max(ready, at.blocks.get((option.aimed, medic), 0), self.orders.waits)
            if not procedure.by_patient:
                start = max(start, at.free[medic], queue.get(medic, 0))
            if start >= soonest or (only and medic != only):
                continue
            supplied = self._supplied(option, roll, at.used)
            chance = (
                roll.chance if supplied == 1 else supplied * roll.chance + (1 - supplied) * success(roll.improvised)
            )
            if chance < 0.01 or (medic != self.case.id and start + effect.rounds > self.hands.until[medic]):
                continue
            expected = start + (effect.rounds + 0.01) / chance
            if expected < soonest and self._in_time(option.node, at.clock, start, effect):
                best = Try(option, roll, start, supplied)
                soonest = expected
        return best

    def _promise(self, attempt: Try) -> float:
        option = attempt.option
        now = option.node.now
        effect = option.effect()[0]
        assert effect.after
        assert now.dies_in
        gain = 3 if effect.after.dies_in is None else min(3, math.log(effect.after.dies_in / now.dies_in))
        gain = max(0, gain) + (1 - effect.after.bleeding / now.bleeding if now.bleeding else 0)
        gain += 0.05 if option.step.fluid else 0.01
        chance = attempt.roll.chance if attempt.supplied > 0.5 else success(attempt.roll.improvised)
        if option.loses_a_limb and not now.bleeding:  # there is time to try to keep it
            chance /= 1_000
        if option.precious:
            chance /= 10
        return gain * chance / (_PATIENCE + attempt.start + effect.rounds)

    def _choose(self, node: Node, at: _Moment, spent: tuple[Option, ...] = ()) -> Try | None:
        options = node.rescues(self.orders.units, donors=self.orders.donors)
        tries = [found for option in options if option not in spent and (found := self._next_try(option, at))]
        return max(tries, key=self._promise, default=None) if len(tries) != 1 else tries[0]

    def first_try(self) -> Try | None:
        """What the orders or the drill would begin with. It has its supplies, or does without."""
        root = self.case.root
        if root.now.doomed:
            return None
        if self.orders.first:
            step, medic = self.orders.first
            option = root.option(step)
            found = self._next_try(option, self._start, medic) if option and option.bears else None
        else:
            found = self._choose(root, self._start)
        if found and found.supplied < 1:
            return found._replace(supplied=0) if found.roll.improvised else None
        return found

    # Following

    def run(self, booked: Try | None, rounds: float = 0) -> Fate:
        """`booked` is a first try whose supplies, and `rounds` of whose medic's time, the hands already allow for."""
        at = self._start
        if any(self.hands.until.get(medic, 0) < left for medic, left in self.case.hangs_on.items()):
            return self.fate
        if booked:
            self.fate.first = booked
            medic = booked.roll.medic
            at = at._replace(free=at.free | {medic: at.free.get(medic, 0) - rounds})
            self._pursue(booked, at, 1, (), booked=True)
        else:
            self._follow(self.case.root, at, 1)
        return self.fate

    def _follow(self, node: Node, at: _Moment, weight: float, spent: tuple[Option, ...] = ()) -> None:
        now = node.now
        fate = self.fate
        if self._roughly and fate.life:
            return
        if now.dies_in is None or now.doomed:
            fate.life += weight
            fate.doomed += weight * now.doomed
            fate.limbs_lost += weight * now.limbs_lost
            fate.blood += weight * at.clock.debt
        elif self._options_tried < _BRANCHING + _DEPTH and (attempt := self._choose(node, at, spent)):
            fate.first = fate.first or attempt
            self._pursue(attempt, at, weight, spent)
        else:
            crisis = max(0, self._time_left(node, at.clock) + at.clock.paused)
            if now.crisis and weight > _MINOR / 4 and (self.orders.units or not now.bleeding):
                free = {medic: max(when, crisis) for medic, when in at.free.items()}
                self._follow(node.in_crisis(), at._replace(clock=Clock(crisis), free=free), weight)
            else:
                fate.lasts += weight * math.log(1 + crisis + now.dies_in - now.crisis_in)

    def _pursue(
        self, first: Try, at: _Moment, weight: float, spent: tuple[Option, ...], *, booked: bool = False
    ) -> None:
        """Try one treatment until it works, or just once if it was booked. Then follow up each way that it ends."""
        self._options_tried += 1
        option = first.option
        node = option.node
        trying = _Moment(at.clock, dict(at.free), dict(at.ready), dict(at.used), dict(at.blocks))
        successes: dict[Node, list[float]] = {}
        failing = 1.0
        fallback = at
        attempt: Try | None = first
        for count in range(_ROUGH_TRIES if self._roughly else _MOST_TRIES):
            if not attempt:
                break
            self.case.work += 1
            trying, failed = self._try(attempt, trying, count, failing, successes, None if booked else weight * failing)
            failing *= failed
            if not count:  # other treatments can go on between the later tries
                fallback = trying._replace(free=dict(trying.free), ready=dict(trying.ready))
            if booked or weight * failing < _NEGLIGIBLE:
                break
            attempt = self._next_try(option, trying)
        ends = sorted(successes.items(), key=lambda each: each[1][0])
        extra = failing if ends and weight * failing < _NEGLIGIBLE else 0
        failing -= extra
        for after, (chance, *sums) in ends:
            if after is not ends[-1][0] and (weight * chance < _MINOR or self._options_tried > _BRANCHING):
                extra += chance
                continue
            if after.now.dies_in is None:
                self.fate.last = self.fate.last or option.step
            moment = self._succeeded(first, at, [each / chance for each in sums])
            self._follow(after, moment, weight * (chance + (extra if after is ends[-1][0] else 0)))
        if failing > 0:
            self._follow(node, fallback, weight * failing, spent if booked else (*spent, option))

    def _try(
        self,
        attempt: Try,
        at: _Moment,
        count: int,
        reach: float,
        successes: dict[Node, list[float]],
        weight: float | None,
    ) -> tuple[_Moment, float]:
        """Add one try's successes, and charge it with `weight`. Returns the moment if it fails, and that chance."""
        option, roll, start, supplied = attempt
        node = option.node
        medic = roll.medic
        supply = option.supply
        uses = supplied * supply.used if supply and weight is not None else 0
        if supply and supply.used:
            at.used[supply.item] = at.used.get(supply.item, 0) + uses
        used = at.used.get(supply.item, 0) if supply else 0
        working = []
        failure: Effect | None = None
        busy = 0.0
        for faces, chance in attempt.grades():
            effect, after = option.effect(faces.grade)
            if after and self._in_time(node, at.clock, start, effect):
                working.append((effect, after, chance))
                busy += chance * effect.rounds
            else:
                failure = effect
        works = sum([chance for _, _, chance in working])
        again = max(option.procedure.retry_after, failure.rounds if failure else 0)
        repeats = 1
        if count >= _SINGLE_TRIES and not uses and again == 1:
            repeats = max(1, min(2 ** (count // 2), int(self._time_left(node, at.clock) - start)))
        failed = max(0, 1 - works) ** repeats
        for effect, after, chance in working:
            clock = at.clock.after(start + (repeats - 1) / 2, effect, node.now.bleeding - after.now.bleeding)
            share = reach * (1 - failed) * chance / works
            facts = (1, start + effect.rounds, used, clock.debt, clock.paused, clock.pause_ends)
            sums = successes.get(after, [0] * len(facts))
            successes[after] = [total + share * fact for total, fact in zip(sums, facts, strict=True)]

        # A failure is abandoned at once, unless it holds the bleeding.
        held = failure.rounds if failure and failure.pauses else 0
        if weight is not None:
            self._charge(attempt, weight, max(busy + failed * held, self._limited * repeats), uses)
        if supply and reach * failed > _NEGLIGIBLE and roll.stock - used < max(1, supply.used):
            self.fate.short.add(supply.item)
        at.blocks[option.aimed, medic] = start + again * repeats
        if not option.procedure.by_patient:
            at.free[medic] = max(at.free[medic], start) + max(held, self._limited * repeats)
        if failure and held:
            at.ready[option.step.location] = start + held
            at = at._replace(clock=at.clock.after(start, failure, 0))
        return at, failed

    def _charge(self, attempt: Try, weight: float, rounds: float, uses: float) -> None:
        option = attempt.option
        now = option.node.now
        if option.supply:
            self.fate.used[option.supply.item] += weight * uses
        if not option.long:
            self.fate.quick[attempt.roll.medic] += weight * rounds
        elif now.bleeding or now.crisis_in < attempt.start + 4 * rounds:  # or else it can wait for everyone
            self.fate.long[attempt.roll.medic] += weight * rounds

    def _succeeded(self, first: Try, at: _Moment, averages: list[float]) -> _Moment:
        lands, used, debt, paused, pause_ends = averages
        option = first.option
        medic = first.roll.medic
        takes = option.effect()[0].rounds
        free = at.free
        if (takes or self._limited) and not option.procedure.by_patient:
            free = free | {medic: max(free[medic], first.start) + lands - first.start + (not takes)}
        return _Moment(
            Clock(at.clock.origin, debt, paused, pause_ends),
            free,
            at.ready | {option.step.location: lands},
            at.used | {option.supply.item: used} if option.supply else at.used,
            at.blocks,
        )
