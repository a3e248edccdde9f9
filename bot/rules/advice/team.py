"""Who can help: the medics worth trying, when each is free, and the donors."""

import math
import operator
from dataclasses import dataclass

from bot.rules.dice.expressions import all_ones
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Condition
from bot.rules.model.state import Character, working_copies
from bot.rules.time import rounds
from bot.rules.treatment import drips, treating

_MOST_MEDICS = 5  # besides the best at each skill, those with packs, and the patient
_MOST_AWAITED = 3
_MOST_DONORS = 2


@dataclass(slots=True)
class Hands:
    """What the patients who come first have left for the next. Times are rounds from now, and may be averages."""

    free: dict[str, float]  # when each medic can begin quick work
    queue: dict[str, float]  # and long work, which waits behind that of earlier patients
    until: dict[str, float]  # how long each can be counted on, for those who have a countdown of their own
    used: dict[str, float]  # of each item
    booked: dict[str, str]  # the patient whom each medic sees to first

    def copy(self) -> "Hands":
        return Hands(dict(self.free), dict(self.queue), dict(self.until), dict(self.used), dict(self.booked))


def could_treat(c: Character) -> bool:
    return bool(c.body.holding) and not c.health.death and not c.frozen and c.side != "prisoners"


def lasts(dies_in: float | None) -> float:
    """For how long a medic with this countdown is counted on. They faint well before they die."""
    return math.inf if dies_in is None else dies_in / 2


def faints(rules: RuleSet, c: Character) -> list[Condition]:
    """The conditions from which someone may wake by themself."""
    return [each for each in c.health.conditions if "waking" in rules.condition_rules[type(each)].steps]


def donors(ctx: RulesContext, helpers: list[Character], patient: Character, *, willing: bool = True) -> list[Character]:
    offered = [c for c in helpers if c.donor == willing and c.id != patient.id and not (c.health.death or c.frozen)]
    fit = [c for c in offered if not c.bleed_rates and drips.could_donate(c, patient)]
    free = (c for c in sorted(fit, key=lambda c: c.health.lost) if not ctx.game.drawing_from(c))
    return [c for c, _ in zip(free, range(_MOST_DONORS), strict=False)]


def _best_of(ctx: RulesContext, ranked: list[Character]) -> list[Character]:
    """The first few, the best at each skill, and two with packs, in the order given."""
    if len(ranked) <= _MOST_MEDICS + 1:
        return ranked
    skills = [ctx.rules.medical_skills(c) for c in ranked]
    chosen = {*range(_MOST_MEDICS), *(column.index(max(column)) for column in zip(*skills, strict=True))}
    chosen.update([place for place, c in enumerate(ranked) if any(c.supplies.values())][:2])
    return [ranked[place] for place in sorted(chosen)]


def worth_trying(ctx: RulesContext, helpers: list[Character]) -> list[Character]:
    """For a search of every possibility. A casualty is left out if two who are unhurt are as good at everything."""
    skills = ctx.rules.medical_skills
    ranked = sorted(filter(could_treat, helpers), key=lambda c: (c.hurt, -sum(skills(c))))
    well = [skills(c) for c in ranked[:_MOST_MEDICS] if not c.hurt and not ctx.rules.penalty(c)]

    def outdone(c: Character) -> bool:
        return c.hurt and not c.supplies and sum([all(map(operator.ge, other, skills(c))) for other in well]) >= 2

    return _best_of(ctx, [c for c in ranked if not outdone(c)])


def shortlist(ctx: RulesContext, helpers: list[Character], patients: list[Character]) -> list[Character]:
    """Of a crowd, those whom a plan for these patients could use."""
    if len(helpers) <= _MOST_MEDICS + 1:
        return helpers
    ids = {c.id for c in [*Team(ctx, helpers, {}, set()).medics, *patients]}
    ids.update([c.id for c in helpers if not c.hurt][:_MOST_DONORS])
    return [c for c in helpers if c.id in ids or c.donor]


class Team:
    """The medics for one plan. Of equals, the first is named."""

    def __init__(
        self, ctx: RulesContext, helpers: list[Character], countdowns: dict[str, int], patients: set[str]
    ) -> None:
        self.ctx = ctx
        self.helpers = helpers
        self.countdowns = countdowns
        self.patients = patients  # whom the plan is for
        self.one_a_round = treating.treatments_per_round(ctx) == 1
        self.work = {t.medic: (c, t) for c in ctx.game.characters for t in c.health.treatments}
        rules = ctx.rules
        everyone = list(filter(could_treat, helpers))
        self.able = {c.id: c for c in everyone if not treating.inability(rules, c)}
        self._back_in: dict[str, int] = {}

        def rank(c: Character) -> tuple[bool, int, bool]:
            taken = c.id in self.work or treating.round_is_spent(ctx, c)
            return taken and len(everyone) > _MOST_MEDICS + 1, -sum(rules.medical_skills(c)), c.hurt

        self.medics = _best_of(ctx, sorted(self.able.values(), key=rank))
        best = [max(column) for column in zip(*map(rules.medical_skills, self.medics), strict=True)]
        missed = [c for c in everyone if c.id not in self.able]
        needed = [c for c in missed if not best or any(map(operator.gt, rules.medical_skills(c), best))]
        waking = [c for c in missed if c.id in patients and c not in needed and faints(rules, c)]
        for c in [*needed, *waking][:_MOST_AWAITED]:
            self._await(c)

    def _await(self, c: Character) -> None:
        """Count on a medic who will soon come round or leave the operating table."""
        rules = self.ctx.rules
        [later] = working_copies([c])
        later.health.drip = None
        ctx = RulesContext(self.ctx.game.among([later]), rules, all_ones, luck="mean")
        longest = max([t.due - c.now for t in c.health.treatments], default=0) + 2 * rules.turn
        rounds.advance(ctx, longest, lambda _: not treating.inability(rules, later))
        if not treating.inability(rules, later):
            self.medics.append(later)
            self._back_in[c.id] = ctx.game.elapsed

    def free_in(self, medic: str) -> int:
        """Rounds until a medic could begin something, but for the work that they have under way."""
        return self._back_in.get(medic) or int(treating.round_is_spent(self.ctx, self.able[medic]))

    def hands(self, patients: list[Character], abandoning: frozenset[str] = frozenset()) -> Hands:
        hands = Hands({}, {}, {}, {}, {})
        for c in [*self.medics, *(c for c in patients if c.id in self.able)]:
            hands.free[c.id] = self.free_in(c.id)
            hands.until[c.id] = lasts(self.countdowns.get(c.id))
            if c.id in self.work and c.id not in abandoning:
                patient, treatment = self.work[c.id]
                hands.free[c.id] = max(hands.free[c.id], treatment.due - patient.now)
                hands.booked[c.id] = patient.id
        return hands
