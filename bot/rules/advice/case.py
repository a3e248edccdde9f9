"""One patient's case: the states that treatment could bring them to, and each medic's odds of doing so."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot import limits, pacing
from bot.errors import Refusal
from bot.rules.advice import prognosis, steps
from bot.rules.advice import team as teams
from bot.rules.advice.prognosis import Effect, Prognosis
from bot.rules.advice.steps import Step
from bot.rules.advice.team import Team
from bot.rules.dice.expressions import FAILURES, Check, Faces, Grade, all_ones
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Procedure, Supply
from bot.rules.model.conditions import Acted
from bot.rules.model.events import EndReason
from bot.rules.model.state import Character, working_copies
from bot.rules.model.types import Location
from bot.rules.time import rounds
from bot.rules.treatment import supplies
from bot.rules.treatment.settle import interrupt

WORTHWHILE = 0.25  # the least odds of a step that is not urgent
_NO_ROLL = (Faces("success", 1, 1.0),)
_LONGEST_STRIDE = 64
_STEPS_A_TRY = 4  # of the rules, that are counted as one try of the drill


class Roll(NamedTuple):
    """One medic's odds at one treatment."""

    medic: str
    chance: float
    grades: tuple[Faces, ...]
    improvised: tuple[Faces, ...]  # empty if it cannot be
    stock: int  # of its item, within this medic's reach
    spare: int  # of those, what may be spent on someone who has no countdown
    target: int


class Odds(NamedTuple):
    procedure: Procedure
    supply: Supply | None  # None too where supplies are not counted
    rolls: list[Roll]  # the best first


@dataclass(slots=True)
class Clock:
    """How the real course of events differs from a state, in which every treatment landed at once."""

    origin: float  # rounds from now to the state's own round
    debt: float = 0  # blood lost before the treatments land
    paused: float = 0  # rounds for which surgery holds all bleeding
    pause_ends: float = 0

    def bleeding_time(self, when: float) -> float:
        return max(when, self.pause_ends) - self.paused

    def after(self, start: float, effect: Effect, staunched: float) -> "Clock":
        """`staunched` is the bleeding that the treatment ends, in points a round."""
        debt = self.debt + staunched * (self.bleeding_time(start + effect.exposed) - self.origin)
        if not effect.pauses:
            return Clock(self.origin, debt, self.paused, self.pause_ends)
        ends = max(start + effect.rounds, self.pause_ends)
        return Clock(self.origin, debt, self.paused + ends - max(start + effect.exposed, self.pause_ends), ends)


class Node:
    """A state of the patient. Its options are made when first asked for."""

    def __init__(self, case: "Case", now: Prognosis, aimed_at: Character, odds: dict[Step, Odds | None]) -> None:
        self.case = case
        self.now = now
        self._aimed_at = aimed_at
        self._odds = odds
        self._options: dict[Step, Option | None] = {}
        self._rescues: dict[tuple[int, bool], list[Option]] = {}
        self._crisis: Node | None = None

    def following(self, after: Prognosis) -> "Node":
        """States that differ in nothing that bears on life share a node."""
        key = (
            after.dies_in,
            after.crisis_in,
            after.bleeding,
            after.limbs_lost,
            after.on_a_drip,
            after.doomed,
            *after.conditions,
            id(self._odds),
        )
        shape = (*key, *(step for step in after.treatments if step.location in after.live))
        if shape not in self.case.nodes:
            self.case.nodes[shape] = Node(self.case, after, self._aimed_at, self._odds)
        return self.case.nodes[shape]

    def in_crisis(self) -> "Node":
        if self._crisis is None:
            rules = self.case.ctx.rules
            later = prognosis.of(rules, self.now.crisis)
            if (key := tuple(later.treatments)) not in self.case.crises:
                self.case.crises[key] = prognosis.opened(rules, later.state).game.characters[0], {}
            self.case.work += 2
            self._crisis = Node(self.case, later, *self.case.crises[key])
        return self._crisis

    def option(self, step: Step) -> "Option | None":
        """None if nobody could give it."""
        if step not in self._options:
            root = self.case.root
            node = root if step.location and step in root.now.treatments else self  # odds at a wound do not change
            if step not in node._odds:
                node._odds[step] = self.case.odds(step, node._aimed_at)
            odds = node._odds[step]
            self._options[step] = Option(self, step, odds) if odds and odds.rolls else None
        return self._options[step]

    def bags(self, units: int, *, donors: bool) -> list[Step]:
        case = self.case
        if self.now.on_a_drip or not units or not case.medics:
            return []
        return steps.bags(case.ctx, self._aimed_at, case.medics[0], case.donors if donors else [], units)

    def rescues(self, units: int = 0, *, donors: bool = False) -> "list[Option]":
        """What could bear on whether the patient lives, with drips of up to so many units."""
        if (units, donors) not in self._rescues:
            procedures = self.case.ctx.rules.procedures
            live = [step for step in self.now.treatments if step.location in self.now.live]
            places = list(dict.fromkeys([None, *(step.location for step in live)]))[:4]
            listed = [step for step in live if step.location in places and not procedures[step.kind].only_comforts]
            bags = [bag for bag in self.bags(units, donors=donors) if bag.donor or self.case.has(bag)]
            options = map(self.option, bags + listed)
            self._rescues[units, donors] = [each for each in options if each and each.within_reach and each.bears]
        return self._rescues[units, donors]


class Option:
    """A treatment in one state of the patient."""

    def __init__(self, node: Node, step: Step, odds: Odds) -> None:
        self.node = node
        self.step = step
        self.aimed = step.aimed
        self.procedure, self.supply, self.rolls = odds
        self.within_reach = any(roll.stock or roll.improvised for roll in self.rolls)
        self._effects: dict[Grade, tuple[Effect, Node | None]] = {}

    def effect(self, grade: Grade = "success") -> tuple[Effect, Node | None]:
        if grade not in self._effects:
            if grade != "success" and grade not in FAILURES and self._settles_it():
                return self.effect()
            pacing.pause()
            case = self.node.case
            donor = next((c for c in case.donors if c.id == self.step.donor), None)
            found = prognosis.effect(case.ctx.rules, self.node.now.state, self.step, grade, donor)
            case.work += 2 + (found.after.cost // _STEPS_A_TRY if found.after else 0)
            self._effects[grade] = found, self.node.following(found.after) if found.after else None
        return self._effects[grade]

    def _settles_it(self) -> bool:
        """Whether a plain success leaves a better roll nothing to add to the patient's chances."""
        after = self.effect()[0].after
        return after is not None and (self.step.location is None or self.step.location not in after.live)

    @property
    def long(self) -> bool:
        """As surgery is, and a dressing is not."""
        return self.effect()[0].rounds > 2 * self.node.case.ctx.rules.turn

    @property
    def at_once(self) -> bool:
        """Whether it does its good as it begins, however long the medic must then stay."""
        effect = self.effect()[0]
        return not effect.exposed and not effect.pauses

    @property
    def precious(self) -> bool:
        """Whether it uses up something that cannot fail, and so is best kept until nothing else will do."""
        return bool(self.procedure.cannot_fail and self.supply and self.supply.used)

    @property
    def bears(self) -> bool:
        """Whether it gains time or stops bleeding. Against a deadline it may take two, as with shock."""
        now = self.node.now
        if not (after := self.effect()[0].after) or now.dies_in is None:
            return False
        gains = after.dies_in is None or after.dies_in > now.dies_in or after.bleeding < now.bleeding
        prepares = self.step.fluid is not None or (self.step.location is None and after.burden == now.burden)
        return gains or (prepares and now.deadline_in is not None)

    @property
    def loses_a_limb(self) -> bool:
        after = self.effect()[0].after
        return after is not None and after.limbs_lost > self.node.now.limbs_lost

    def heals(self) -> int:
        after = self.effect()[0].after
        return sum(self.node.now.damage.values()) - sum(after.damage.values()) if after else 0

    def rules_out(self) -> int:
        """The points that other worthwhile treatments there could heal only if they came first."""
        location = self.step.location
        if not location or not (after := self.effect()[0].after):
            return 0
        left = {step.kind for step in after.treatments if step.location == location} | {self.step.kind}
        lost = [step for step in self.node.now.treatments if step.location == location and step.kind not in left]
        options = [each for each in map(self.node.option, lost) if each and each.worthwhile and not each.loses_a_limb]
        return min(after.damage[location], sum([each.heals() for each in options]))

    @property
    def worthwhile(self) -> bool:
        best = self.rolls[0]
        return self.step not in self.node.case.tried_enough and (
            (best.chance if best.stock else success(best.improvised)) >= WORTHWHILE
        )


def success(grades: tuple[Faces, ...]) -> float:
    return sum([faces.chance for faces in grades if faces.grade not in FAILURES]) + 1e-9


def _grades(check: Check | None) -> tuple[Faces, ...]:
    return check.grades() if check else _NO_ROLL


class Case:
    """A patient as they will be once the work under way has landed, or been abandoned by the `abandoning` medics."""

    def __init__(self, team: Team, c: Character, abandoning: frozenset[str] = frozenset(), *, on_duty: bool) -> None:
        self.team = team
        self.ctx = team.ctx
        self.id = c.id
        self.on_duty = on_duty
        self.work = 0  # a count of what has been worked out, the same whether or not it was remembered
        self.nodes: dict[object, Node] = {}
        self.crises: dict[object, tuple[Character, dict[Step, Odds | None]]] = {}  # whom odds are reckoned on then
        self.donors = [] if on_duty else working_copies(teams.donors(self.ctx, team.helpers, c))
        self.blocks = {
            ((block.kind, block.location, block.wound), block.medic): float(block.until - c.now)
            for block in c.health.blocks
            if block.until > c.now
        }
        self.ready: dict[Location | None, float] = {}  # when each location, and with None the line, is free
        self.hangs_on: dict[str, int] = {}  # medics at work who may faint first, and the rounds that they must last
        self.clock = Clock(0)
        tried = [Step(c.id, t.kind, t.location, t.wound) for t in c.health.tried_today if on_duty and t.until > c.now]
        self.tried_enough = {step for step in tried if tried.count(step) >= limits.TRIES_A_DAY}

        ctx = self._copy(c)
        self._break_off(ctx, abandoning)
        self._look_ahead(ctx)
        self._see_out(ctx)
        [self.patient] = working_copies(ctx.game.characters[:1])
        self.medics = [self.patient if medic.id == c.id else medic for medic in team.medics]
        self.medics += [self.patient] if c.id in team.able and not any(each is c for each in team.medics) else []
        self.root = Node(self, prognosis.of(ctx.rules, prognosis.closed(ctx)), self.patient, {})
        self.work += self.root.now.cost // _STEPS_A_TRY

    def _copy(self, c: Character) -> RulesContext:
        game = self.ctx.game
        drip = c.health.drip
        cast = working_copies([c, game.character(drip.donor)] if drip and drip.donor else [c])
        for each in cast:
            each.lose(each.condition(Acted))
        for donor in [*cast[1:], *self.donors]:
            donor.health.treatments = []
            donor.health.drip = None
        excerpt = game.among(cast)
        excerpt.fight = None
        return RulesContext(excerpt, self.ctx.rules, all_ones, luck="mean")

    def _break_off(self, ctx: RulesContext, abandoning: frozenset[str]) -> None:
        """End the work that is abandoned, or that the patient will not live to see finished."""
        c = ctx.game.characters[0]
        dies_in = self.team.countdowns.get(c.id)
        for treatment in list(c.health.treatments):
            left = treatment.due - c.now
            abandoned = treatment.medic in abandoning
            if abandoned or treatment.result == "failed":
                self.blocks[(treatment.kind, treatment.location, treatment.wound), treatment.medic] = left
            if not abandoned:
                self.ready[treatment.location] = left
            medic_lasts = teams.lasts(self.team.countdowns.get(treatment.medic))
            if not abandoned and dies_in and medic_lasts < min(dies_in, left) and treatment.medic != c.id:
                self.hangs_on[treatment.medic] = left
            elif treatment in c.health.treatments and (abandoned or (dies_in and dies_in < left)):
                interrupt(ctx, c, [treatment], EndReason(""))

    def _look_ahead(self, ctx: RulesContext) -> None:
        """Go on to a round that the next few plans will choose too, so that what is played there is remembered."""
        c = ctx.game.characters[0]
        c.lose(*teams.faints(ctx.rules, c))  # they change every round, and nothing that is weighed here
        stride = min(_LONGEST_STRIDE, 1 << (self.team.countdowns.get(c.id, 1_000) // 8).bit_length())
        if (ctx.rules.deadline_in(c) or ctx.rules.horizon) > stride + ctx.rules.drip_period:
            rounds.run_up(ctx, -c.now % stride)  # but never past the last round in which a drip can beat a deadline
        self.clock.origin = ctx.game.elapsed

    def _see_out(self, ctx: RulesContext) -> None:
        """Land the work under way, and charge the clock with the time that it has yet to take."""
        rules = ctx.rules
        c = ctx.game.characters[0]
        setup = rules.house.surgery_setup_rounds if c.bleeding else 0
        for treatment in sorted(c.health.treatments, key=lambda each: not rules.procedure(each).surgical):
            left = treatment.due - c.now
            before = prognosis.bleeding(c)
            pauses = rules.procedure(treatment).surgical
            effect = Effect(left, min(left, setup) if pauses else left, pauses, None)
            prognosis.land(ctx, c, treatment.medic)
            self.clock = self.clock.after(self.clock.origin, effect, before - prognosis.bleeding(c))

    def has(self, bag: Step) -> bool:
        """Whether any of a drip's fluid is at hand."""
        item = steps.item_of(self.ctx, bag, self.patient, self.medics[0])
        return any(supplies.at_hand(self.ctx.game, self.patient, medic, item) for medic in self.medics)

    def odds(self, step: Step, patient: Character) -> Odds | None:
        ctx = self.ctx
        if self.on_duty and steps.needs_decision(ctx.rules, step):
            return None
        try:
            procedure = steps.aim(ctx, step, patient)
        except Refusal:
            return None
        self.work += 1
        supply = procedure.supply
        if step.fluid and not step.donor:
            supply = Supply(steps.item_of(ctx, step, patient, self.medics[0]), step.units)
        rolls = []
        medics = [each for each in self.medics if each.id != patient.id or each is patient]
        for medic in [patient] if procedure.by_patient else medics:
            with suppress(Refusal):
                rolls.append(self._roll(procedure, medic, supply))
        rolls.sort(key=lambda roll: (-roll.chance, roll.medic == patient.id, -roll.target))
        return Odds(procedure, supply if any(roll.stock < limits.STOCK for roll in rolls) else None, rolls)

    def _roll(self, procedure: Procedure, medic: Character, supply: Supply | None) -> Roll:
        check = procedure.check(medic, 0)
        grades = _grades(check)
        stock = supplies.at_hand(self.ctx.game, procedure.patient, medic, supply.item) if supply else limits.STOCK
        game = self.ctx.game
        spare = supplies.spare(game, procedure.patient, medic, supply.item) if supply and game.reserve else stock
        improvised: tuple[Faces, ...] = ()
        if procedure.can_improvise and spare < limits.BATCH:
            procedure.improvised = True
            improvised = _grades(procedure.check(medic, 0))
            procedure.improvised = False
        chance = 1 if procedure.cannot_fail else success(grades)
        return Roll(medic.id, chance, grades, improvised, stock, spare, check.target if check else 0)
