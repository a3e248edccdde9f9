"""Sharing medics and stock among patients with a countdown.

Every patient starts under the drill, most urgent first. Then one thing at a time is changed, and kept if the party as a
whole ends better, until nothing is in doubt or the budget is spent.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot import limits, pacing
from bot.rules.advice import lacks
from bot.rules.advice import team as teams
from bot.rules.advice.case import Case
from bot.rules.advice.drill import Drill, Fate, Orders, Try
from bot.rules.advice.team import Hands, Team
from bot.rules.model.state import Character

SURE = 0.99
# The one measure, in lives.
_LIMB = 0.01
_TIME_GAINED = 0.001  # for lasting e times as long
_POINT = 0.000_1  # of wounds or blood
_FUSS = 0.003  # a departure from the drill that costs time or supplies must gain this much
_ABANDONING = 0.02  # and so must abandoning, since the chances are estimates and the loss is certain
_SOON = 10  # turns, within which even a patient who is sure to live is not lightly kept waiting
_BAGS = (2, 6, limits.BATCH)


class Proposal(NamedTuple):
    order: tuple[str, ...]
    orders: frozenset[tuple[str, Orders]] = frozenset()
    abandoning: frozenset[str] = frozenset()

    def of(self, patient: str) -> Orders:
        return dict(self.orders).get(patient, Orders())

    def giving(self, patient: str, orders: Orders) -> "Proposal":
        return self._replace(orders=frozenset((dict(self.orders) | {patient: orders}).items()))

    def putting_first(self, patient: str) -> "Proposal":
        return self._replace(order=(patient, *(each for each in self.order if each != patient)))


@dataclass(slots=True)
class Outcome:
    proposal: Proposal
    cases: dict[str, Case]
    firsts: dict[str, Try]
    fates: dict[str, Fate]
    hands: Hands  # what is left for everyone else
    score: float = 0


def book(hands: Hands, attempt: Try, patient: str, *, one_a_round: bool) -> float:
    """Set aside a try's supplies and its medic's time, and return that time."""
    option, roll, start, supplied = attempt
    if option.supply:
        hands.used[option.supply.item] = hands.used.get(option.supply.item, 0) + supplied * option.supply.used
    if option.procedure.by_patient or not (rounds := max(attempt.rounds(), one_a_round)):
        return 0
    hands.free[roll.medic] = start + rounds
    hands.booked.setdefault(roll.medic, patient)
    if option.procedure.surgical and patient in hands.free:
        hands.free[patient] = max(hands.free[patient], start + rounds)
    return rounds


class Rescue:
    def __init__(
        self, team: Team, patients: list[Character], hands: Hands, *, on_duty: bool, favoured: tuple[str, str] | None
    ) -> None:
        """`favoured` are a patient and a medic. If that medic has a step for them that is as good, it is chosen."""
        self.team = team
        self.patients = {c.id: c for c in patients}
        self.hands = hands
        self.on_duty = on_duty
        self.favoured = favoured
        self._cases: dict[tuple[str, frozenset[str]], Case] = {}
        self._fates: dict[object, Fate] = {}
        self._savable: dict[str, bool] = {}
        self._weighed = 0

    @property
    def work(self) -> int:
        return self._weighed + sum([case.work for case in self._cases.values()])

    def savable(self, patient: str) -> bool:
        """Whether the drill would give them a chance if no other patient needed anything."""
        if patient not in self._savable:
            self._savable[patient] = lacks.alone(self.team, self.patients[patient], on_duty=self.on_duty).life > 0
            self._weighed += 20
        return self._savable[patient]

    def best(self, budget: int) -> Outcome:
        best = self._weigh(Proposal(tuple(self.patients)))
        assert best
        seen = {best.proposal}
        improved = True
        while improved:
            improved = False
            for proposal in self._changes(best):
                if self.work > budget:
                    break
                if proposal in seen:
                    continue
                seen.add(proposal)
                if (found := self._weigh(proposal)) and found.score > best.score + _POINT / 2:
                    best = found
                    improved = True
                    break
        for medic in sorted(best.proposal.abandoning):  # later changes may have made it needless
            kept = self._weigh(best.proposal._replace(abandoning=best.proposal.abandoning - {medic}))
            best = kept if kept and kept.score > best.score else best
        return best

    # Weighing one proposal

    def _case(self, c: Character, abandoning: frozenset[str]) -> Case:
        key = (c.id, abandoning.intersection([treatment.medic for treatment in c.health.treatments]))
        if key not in self._cases:
            self._cases[key] = Case(self.team, c, key[1], on_duty=self.on_duty)
        return self._cases[key]

    def _weigh(self, proposal: Proposal) -> Outcome | None:
        """None if a step that it orders cannot begin now."""
        pacing.pause()
        team = self.team
        hands = self.hands.copy()
        left = []  # patients whose medic leaves them, and who then have a countdown
        for medic in sorted(proposal.abandoning):
            c, _ = team.work[medic]
            hands.free[medic] = team.free_in(medic)
            hands.booked.pop(medic, None)
            left += [c] if c.id not in proposal.order and c.id in team.patients else []
        everyone = [*(self.patients[each] for each in proposal.order), *left]
        cases = {c.id: self._case(c, proposal.abandoning) for c in everyone}
        outcome = Outcome(proposal, cases, {}, {}, hands)
        self._weighed += 3 * len(cases)
        if (booked := self._book(outcome)) is None:
            return None
        for patient, case in cases.items():
            orders = proposal.of(patient)
            first = outcome.firsts.get(patient)
            key = (
                case,
                orders,
                first and first[:1],
                first and first[1:],
                *map(_frozen, (hands.free, hands.queue, hands.used, hands.until)),
            )
            if key not in self._fates:
                self._fates[key] = Drill(case, hands, orders).run(first, booked.get(patient, 0))
            fate = outcome.fates[patient] = self._fates[key]
            for item, count in fate.used.items():
                hands.used[item] = hands.used.get(item, 0) + count
            for medic, rounds in fate.quick.items():
                hands.free[medic] = hands.free.get(medic, 0) + rounds
            for medic, rounds in fate.long.items():
                hands.queue[medic] = max(hands.queue.get(medic, 0), hands.free[medic]) + rounds
            outcome.score += self._worth(patient, fate, orders, first)
        outcome.score -= _FUSS * self._overtaken(outcome) + len(left) + _ABANDONING * len(proposal.abandoning)
        return outcome

    def _book(self, outcome: Outcome) -> dict[str, float] | None:
        """Give each patient a first try: those that are ordered, then all that are quick, then the long ones."""
        hands = outcome.hands
        orders = {patient: outcome.proposal.of(patient) for patient in outcome.cases}
        for patient, case in outcome.cases.items():
            hands.free.setdefault(patient, 0)
            hands.until[patient] = teams.lasts(case.root.now.dies_in)
        ordered = [patient for patient in orders if orders[patient].first]
        others = [patient for patient in orders if not orders[patient].first and not orders[patient].waits]
        booked = {}
        for patients, long_too in ((ordered, True), (others, False), (others, True)):
            for patient in [each for each in patients if each not in booked]:
                first = Drill(outcome.cases[patient], hands, orders[patient]).first_try()
                if patients is ordered and (not first or first.start):
                    return None
                if (
                    first
                    and first.start in (0, hands.free.get(first.roll.medic))
                    and (long_too or not first.option.long)
                ):
                    outcome.firsts[patient] = first
                    booked[patient] = book(hands, first, patient, one_a_round=self.team.one_a_round)
                    after = first.option.effect()[0].after
                    hands.until[patient] = teams.lasts(after.dies_in if after else 0)
        return booked

    def _overtaken(self, outcome: Outcome) -> int:
        """How many wait for quick work while its medic sees to someone who has longer to live."""
        countdowns = self.team.countdowns
        booked = outcome.hands.booked
        waiting = [(who, first) for who, first in outcome.firsts.items() if first.start and not first.option.long]
        ahead = [(who, booked.get(first.roll.medic, who)) for who, first in waiting]
        return sum(
            [other in outcome.firsts and countdowns.get(other, 0) > countdowns.get(who, 0) for who, other in ahead]
        )

    def _worth(self, patient: str, fate: Fate, orders: Orders, first: Try | None) -> float:
        fusses = (
            orders.waits
            + bool(orders.spared)
            + orders.sparing
            + bool(orders.first and first and first.option.long and not first.option.at_once)
        )
        points = fate.blood + orders.units + (first.option.rules_out() if first else 0)
        # A drip must add to a chance of living, however slim: it is never hung only to gain time.
        drip = (bool(orders.units) + orders.donors) * (1 - SURE) * fate.life
        lasts = 0 if orders.units and not fate.life else fate.lasts
        favour = 1 - SURE if first and not first.start and (patient, first.roll.medic) == self.favoured else 0
        sooner = (1 - fate.life) * math.log(self.team.ctx.rules.horizon) - lasts
        worth = fate.life - _LIMB * fate.limbs_lost - _TIME_GAINED * sooner - _POINT * points
        return worth - drip - _FUSS * fusses + favour

    # What to try instead

    def _changes(self, best: Outcome) -> Iterator[Proposal]:
        """The likeliest to gain come first."""
        proposal = best.proposal
        if self.favoured and self.favoured[0] in proposal.order:
            yield from self._other_firsts(best, self.favoured[0], self.favoured[1])
        for patient, first in best.firsts.items():
            if not first.start and (first.option.rules_out() or first.option.loses_a_limb):
                for option in first.option.node.rescues():
                    if option.step.location == first.option.step.location and option.long == first.option.long:
                        yield proposal.giving(
                            patient, proposal.of(patient)._replace(first=(option.step, first.roll.medic))
                        )
        in_doubt = [each for each in proposal.order if best.fates[each].life < SURE]
        in_doubt.sort(key=lambda each: best.fates[each].life)
        for patient in [each for each in proposal.order if each not in in_doubt]:
            later = best.fates[patient].first
            if later and later.start and self.team.countdowns[patient] <= _SOON * self.team.ctx.rules.turn:
                yield from self._other_firsts(best, patient)
                if (ahead := best.hands.booked.get(later.roll.medic, patient)) != patient and ahead in proposal.order:
                    yield from self._other_firsts(best, ahead)
        for change in (
            self._promoting,
            self._drips,
            self._other_firsts,
            self._sparing,
            self._freeing,
            self._making_room,
        ):
            for patient in in_doubt:
                if change == self._other_firsts or best.fates[patient].life or self.savable(patient):
                    yield from change(best, patient)

    def _promoting(self, best: Outcome, patient: str) -> Iterator[Proposal]:
        yield best.proposal.putting_first(patient)

    def _freeing(self, best: Outcome, patient: str) -> Iterator[Proposal]:
        """A medic leaves their work."""
        proposal = best.proposal.putting_first(patient)
        for medic in self.hands.free:
            if medic in self.team.work and medic in self.team.able:
                yield best.proposal._replace(abandoning=proposal.abandoning | {medic})
                yield proposal._replace(abandoning=proposal.abandoning | {medic})
        yield from self._other_firsts(best, patient, abandoning=True)

    def _drips(self, best: Outcome, patient: str) -> Iterator[Proposal]:
        orders = best.proposal.of(patient)
        root = best.cases[patient].root
        before = root.bags(orders.units, donors=orders.donors)
        for donors in (False, True):
            for units in _BAGS if best.fates[patient].life < 0.5 or orders.units else _BAGS[:1]:
                bags = root.bags(units, donors=donors)
                if bags != before and (units > orders.units or donors > orders.donors):
                    yield best.proposal.giving(patient, orders._replace(units=units, donors=donors))
                    before = bags
            if not best.cases[patient].donors:
                return

    def _other_firsts(
        self, best: Outcome, patient: str, only: str = "", *, abandoning: bool = False
    ) -> Iterator[Proposal]:
        proposal = best.proposal
        orders = proposal.of(patient)
        now = best.firsts.get(patient)
        for option in best.cases[patient].root.rescues(orders.units, donors=orders.donors):
            rolls = [roll for roll in option.rolls if roll.medic == only] if only else option.rolls[:2]
            for medic in [roll.medic for roll in rolls]:
                if now and not now.start and (now.option, now.roll.medic) == (option, medic):
                    continue
                in_the_way = [
                    worker
                    for worker, (other, treatment) in self.team.work.items()
                    if worker == medic or (other.id, treatment.location) == (patient, option.step.location)
                ]
                if all(abandoning and worker in self.hands.free and worker in self.team.able for worker in in_the_way):
                    changed = proposal.giving(patient, orders._replace(first=(option.step, medic), waits=False))
                    yield changed._replace(abandoning=proposal.abandoning.union(in_the_way))

    def _sparing(self, best: Outcome, patient: str) -> Iterator[Proposal]:
        proposal = best.proposal
        for item in sorted(best.fates[patient].short):
            for other in reversed(proposal.order):
                first = best.firsts.get(other)
                uses = best.fates[other].used.get(item) or (
                    first and first.option.supply and first.option.supply.item == item
                )
                if other != patient and uses:
                    orders = proposal.of(other)
                    yield proposal.giving(other, orders._replace(spared=orders.spared | {item}))
            yield proposal.giving(patient, proposal.of(patient)._replace(sparing=True))

    def _making_room(self, best: Outcome, patient: str) -> Iterator[Proposal]:
        """Others wait, or have another medic."""
        proposal = best.proposal
        for other, first in best.firsts.items():
            if not first.start and first.option.effect()[0].rounds:
                yield proposal.giving(other, proposal.of(other)._replace(first=None, waits=True))
            if other != patient and other in proposal.order and best.hands.booked.get(first.roll.medic) == other:
                yield from self._other_firsts(best, other)


def _frozen(amounts: dict[str, float]) -> tuple[tuple[str, float], ...]:
    return tuple(amounts.items())
