"""The party's plan: the next step for each patient and medic. It depends on the game's state alone."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from bot.errors import Refusal
from bot.rules import status
from bot.rules.advice import lacks, mending, prognosis, steps
from bot.rules.advice.case import Case, Option
from bot.rules.advice.drill import Try
from bot.rules.advice.hope import Bedside
from bot.rules.advice.rescue import Outcome, Rescue, book
from bot.rules.advice.steps import ABANDON, Advice, Lack, Step, Wait
from bot.rules.advice.team import Team, shortlist
from bot.rules.cache import Cache
from bot.rules.dice.expressions import all_ones
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import Character, working_copies
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster, unsettled

Plan = dict[str, Advice]  # by patient, most urgent first
AT_ONCE = 6  # patients who are weighed together
_MOST_PATIENTS = 3 * AT_ONCE
BUDGET = 400  # of the search, in tries reckoned and treatments played, whether or not they were remembered
_BUDGET_IN_A_CROWD = 150
_ENOUGH_RESCUES = 3  # for less urgent patients to be left to the next plan
_ENOUGH_STEPS = 5  # as many as a message has buttons for

_remembered = Cache(tuple[Plan, int], megabytes=8)


def could_be_helped(ctx: RulesContext, c: Character) -> bool:
    if c.health.death:
        return not c.frozen and ctx.rules.revival_window(c) is not None
    return not c.frozen and bool(c.hurt or unsettled(ctx, c) or status.looks(ctx.rules, c))


def _sickness(ctx: RulesContext, c: Character) -> int:
    """Each condition's penalty, for as long as it has yet to run."""
    total = 0
    for condition in c.health.conditions:
        rule = ctx.rules.condition_rules[type(condition)]
        if (penalty := rule.penalty(c, condition)) and (effect := rule.effect(c, condition)):
            total += penalty * (effect.left or ctx.rules.horizon)
    return total


def by_urgency(ctx: RulesContext, forecaster: Forecaster, characters: list[Character]) -> list[Character]:
    """Those who could be helped: the dying, soonest first and prisoners last; the dead; then the worst off."""

    def urgency(c: Character) -> tuple[int, bool, int, int]:
        if dies_in := forecaster.of(c).dies_in:
            return 0, c.side == "prisoners", dies_in, 0
        harm = c.health.lost + sum([part.damage for part in c.health.parts.values()])
        return 1 if c.health.death else 2, c.side == "prisoners", -_sickness(ctx, c), -harm

    return sorted([c for c in characters if could_be_helped(ctx, c)], key=urgency)


class Planner:
    """Plans for these patients, most urgent first, with these helpers as medics and donors."""

    def __init__(
        self,
        ctx: RulesContext,
        forecaster: Forecaster,
        helpers: list[Character],
        patients: list[Character],
        *,
        on_duty: bool = False,
        in_a_crowd: bool = False,
    ) -> None:
        """With `on_duty`, the plan holds nothing that needs a decision, and does not explain itself."""
        self.ctx = RulesContext(ctx.game, ctx.rules, all_ones, luck="most")
        self.patients = patients[:_MOST_PATIENTS]
        self.helpers = shortlist(self.ctx, helpers, self.patients)
        self.on_duty = on_duty
        self.work = 0  # done so far, counted alike whether or not a plan was remembered
        bleeding = [c for c in self.helpers if c.bleed_rates or c.health.conditions]
        self._countdowns = {c.id: left for c in [*self.patients, *bleeding] if (left := forecaster.of(c).dies_in)}
        self.in_a_crowd = in_a_crowd or sum([c.id in self._countdowns for c in self.patients]) > AT_ONCE
        self._team: Team | None = None

    @property
    def team(self) -> Team:
        if self._team is None:
            self._team = Team(self.ctx, self.helpers, self._countdowns, {c.id for c in self.patients})
        return self._team

    def plan(self, favoured: tuple[str, str] | None = None) -> Plan:
        """`favoured` are a patient and a medic. If that medic has a step for them that is as good, it is chosen."""
        if not self.patients:
            return {}
        game = self.ctx.game
        ids = {c.id for c in self.helpers}
        tied = [c for c in game.characters if (c.health.treatments or c.health.drip) and ids & {*rounds.helpers(c)}]
        tied += [game.character(each) for c in [*self.patients, *self.helpers, *tied] for each in rounds.helpers(c)]
        people = list({c.id: c for c in [*self.patients, *self.helpers, *tied]}.values())
        roles = [[c.id for c in group] for group in (self.patients, self.helpers)]
        held = game.fight and game.fight.held_at == game.elapsed
        setting = (
            replace(game, characters=[], weapons=[], made_secret={}, elapsed=0),
            held,
            self.on_duty,
            self.in_a_crowd,
            favoured,
        )
        key = Cache.key(people, roles, self._countdowns, setting)
        if (found := _remembered.get(key)) is None:
            _remembered.put(key, found := _Draft(self, people, favoured).finished())
        self.work += found[1]
        return found[0]

    def others(self, c: Character, advice: Advice) -> Iterator[Step]:
        """What else could begin now and would help: one of each kind that the advice lacks, the best first."""
        if c.health.death or not could_be_helped(self.ctx, c):
            return
        case = Case(self.team, c, on_duty=False)
        kinds = {step.kind for step in (advice.step, advice.instead) if step}
        rescues = [] if advice.hopeless else case.root.rescues(2)
        rescues = sorted(rescues, key=lambda option: (bool(option.step.fluid), option.effect()[0].rounds))
        for option in [*rescues, *mending.helpful(case)]:
            going_well = [t for t in c.health.treatments if t.location == option.step.location and t.result != "failed"]
            needless = (option.step.donor and not mending.gain(option).burden) or (
                option.step.fluid and not c.health.lost
            )
            too_slow = not option.procedure.surgical and option.effect()[0].exposed > self._countdowns.get(c.id, 10**9)
            if option.step.kind in kinds or going_well or needless or too_slow:
                continue
            if step := _by_the_best(self.ctx, option):
                kinds.add(step.kind)
                yield step


def _by_the_best(ctx: RulesContext, option: Option) -> Step | None:
    for roll in option.rolls:
        with suppress(Refusal):
            step = option.step._replace(medic=roll.medic, improvised=not roll.stock and bool(roll.improvised))
            return steps.prepare(ctx, step)[0]
    return None


def _step(attempt: Try) -> Step:
    return attempt.option.step._replace(medic=attempt.roll.medic, improvised=not attempt.supplied)


class _Draft:
    """A plan as it is made. Each step is begun on a copy of the game, so that all of them can be done together."""

    def __init__(self, planner: Planner, people: list[Character], favoured: tuple[str, str] | None) -> None:
        self.planner = planner
        self.team = planner.team
        self.ctx = planner.ctx
        self.favoured = favoured
        self.patients = planner.patients
        self.hands = self.team.hands(self.patients)
        self.plan: Plan = {}
        self.work = 10
        self.needed: set[str] = set()  # medics on whom a rescue counts
        self.short: set[str] = set()  # items that a rescue may run out of
        game = replace(self.ctx.game, characters=working_copies(people), supplies=dict(self.ctx.game.supplies))
        self.rehearsal = RulesContext(game, self.ctx.rules, prognosis.middling)

    def finished(self) -> tuple[Plan, int]:
        dying = [c for c in self.patients if c.id in self.team.countdowns]
        for start in range(0, len(dying), AT_ONCE):
            if self._has_room(_ENOUGH_RESCUES):
                self._rescue(
                    dying[start : start + AT_ONCE],
                )
        for c in self.patients:
            advice = self.plan.get(c.id)
            doomed = advice and not advice.step and not advice.life and steps.only_the_referee(self.ctx.rules, c)
            if self._has_room(_ENOUGH_STEPS) and (c.id not in self.team.countdowns or doomed):
                self._mend(c, self.plan.setdefault(c.id, Advice(c.id, urgent=bool(c.health.death))))
        return self.plan, self.work

    def _has_room(self, enough: int) -> bool:
        return self.planner.on_duty or sum([bool(advice.step) for advice in self.plan.values()]) < enough

    def _admit(self, step: Step) -> Step | None:
        """The step with its odds, if it can begin now beside those before it."""
        try:
            step, check = (step, None) if step.kind == ABANDON else steps.prepare(self.rehearsal, step)
            steps.begin(self.rehearsal, step, 1 if check else None)
        except Refusal:
            return None
        return step

    def _rescue(self, patients: list[Character]) -> None:
        search = Rescue(self.team, patients, self.hands, on_duty=self.planner.on_duty, favoured=self.favoured)
        best = search.best(_BUDGET_IN_A_CROWD if self.planner.in_a_crowd else BUDGET)
        self.work += search.work
        self.hands = best.hands
        for patient in best.proposal.order:
            fate = best.fates[patient]
            self.needed |= {medic for medic, time in (fate.quick | fate.long).items() if time > 0.05}
            self.needed |= {fate.first.roll.medic} if fate.first and fate.life else set()
            self.short |= fate.short
            self.plan[patient] = self._advice(best, patient)
        for c in [] if self.planner.on_duty else patients:
            advice = self.plan[c.id]
            if not advice.life and (named := steps.only_the_referee(self.ctx.rules, c)):
                advice.lacks = [named]
                if not best.fates[c.id].life:  # or else they are saved from all but that
                    self._despair(c, advice)
            elif not (advice.life or advice.lacks or search.savable(c.id)):
                self._despair(c, advice)

    def _advice(self, best: Outcome, patient: str) -> Advice:
        fate = best.fates[patient]
        case = best.cases[patient]
        advice = Advice(patient, urgent=True, life=round(min(1, fate.life - fate.doomed), 6))
        advice.lacks = [Lack("staunch")] if case.hangs_on else []
        first = fate.first
        if not first or not (fate.life or _gains_time(first.option)):
            return advice
        step = _step(first)
        if first.start or patient not in best.firsts:
            behind = self.hands.booked.get(step.medic) if best.hands.free[step.medic] else None
            advice.wait = Wait(step, max(1, round(first.start)), behind)
            return advice
        advice.step = self._admit(step)
        advice.rescue = True
        for medic in sorted(best.proposal.abandoning):
            if not advice.step and (medic == step.medic or self.team.work[medic][0].id == patient):
                advice.step = self._admit(Step(patient, ABANDON, medic=medic))
        if step.improvised and first.roll.stock and first.option.supply:
            advice.kept = first.option.supply.item
            users = [
                other
                for other, each in best.firsts.items()
                if each.supplied and each.option.supply == first.option.supply
            ]
            users += [other for other, each in best.fates.items() if other != patient and each.used.get(advice.kept)]
            advice.kept_for = next(iter(users), None)
        for option in case.root.rescues() if first.option.procedure.needs_decision else []:
            same_place = option.step.location == step.location and option.procedure.needs_decision
            if same_place and option.loses_a_limb != first.option.loses_a_limb:
                advice.instead = _by_the_best(self.ctx, option)
        return advice

    def _despair(self, c: Character, advice: Advice) -> None:
        """For a patient whom the drill cannot save: a slim chance if there is one, and otherwise what is lacking."""
        hope = Bedside(self.ctx, self.planner.helpers, c).hope()
        advice.hopeless = hope.none
        step = hope.first
        free = step and step.medic not in self.needed and (step.kind == ABANDON or not self.hands.free.get(step.medic))
        if step and free and not advice.step and (admitted := self._admit(step)):
            advice.step = admitted
            advice.rescue = True
            advice.wait = None
        if hope.chance and (not step or (advice.step and advice.step.aimed == step.aimed and free)):
            advice.life = hope.chance
            advice.lacks = []
        elif not advice.lacks:
            advice.lacks = lacks.for_a_rescue(self.team, c)

    def _mend(self, c: Character, advice: Advice) -> None:
        if c.health.death:
            self._revive(c, advice)
            return
        case = Case(self.team, c, on_duty=self.planner.on_duty)
        helpful = mending.helpful(case, drips=case.root.now.burden > 0)  # a drip is planned only to lift a penalty
        for attempt in mending.tries(case, helpful, self.hands, self.needed, self.short):
            if step := self._admit(_step(attempt)):
                advice.step = step
                advice.rescue = False
                book(self.hands, attempt, c.id, one_a_round=self.team.one_a_round)
                break
        if not advice.urgent:
            advice.lacks = lacks.for_mending(helpful)
        self.work += case.work + 3

    def _revive(self, c: Character, advice: Advice) -> None:
        """For the dead, any success is a life."""
        free = [medic for medic in self.team.medics if not self.hands.free[medic.id] and medic.id not in self.needed]
        if found := lacks.revivals(self.ctx, c, free):
            advice.step = self._admit(found[0])
            advice.rescue = True
            advice.life = (found[0].chance or 0) / 100
            self.hands.free[found[0].medic] = found[0].rounds
        elif not c.health.treatments:
            advice.lacks = lacks.for_a_revival(self.ctx, c)


def _gains_time(option: Option) -> bool:
    now = option.node.now
    after = option.effect()[0].after
    return after is not None and (after.dies_in is None or after.dies_in > (now.dies_in or 0))
