"""What the real rules say of one patient: where they end if left alone, and what each treatment would change.

A state is an encoded game whose first character is the patient. Each treatment lands at once, so that every order of
the same treatments comes to the same state. What is worked out from a state is remembered.
"""

from contextlib import suppress

import msgspec

from bot.errors import Refusal
from bot.rules import status
from bot.rules.advice import steps
from bot.rules.advice.steps import Step
from bot.rules.cache import Cache
from bot.rules.dice.durations import HOUR
from bot.rules.dice.expressions import FAILURES, Check, Grade, all_ones
from bot.rules.interface.context import Budget, OverBudget, RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Deadline
from bot.rules.model.events import Healed, Treated
from bot.rules.model.state import Character, Drip, Game, Sheet
from bot.rules.model.types import Location
from bot.rules.time import rounds
from bot.rules.time.forecast import unsettled
from bot.rules.treatment import treating

_STEPS = 200  # of playing one state out; whoever outlasts them is taken to live
_game = msgspec.msgpack.Decoder(Game)


class Prognosis(msgspec.Struct, array_like=True, gc=False):
    state: bytes
    treatments: list[Step]
    live: list[Location | None]
    damage: dict[Location, int]
    bleeding: float  # points a round
    conditions: list[str]  # their kinds
    on_a_drip: bool
    deadline_in: int | None
    # If nothing more is done:
    dies_in: int | None = None
    crisis_in: int = 0  # rounds until they die or a new deadline begins
    crisis: bytes = b""  # the state then, if they are alive
    doomed: bool = False  # their only danger is some way off, and one that the referee alone can end
    limbs_lost: int = 0
    burden: int = 0  # a measure of their penalties and conditions
    harm: int = 0  # points of wounds and real blood, leaving out what nature heals on the way
    cost: int = 0  # the steps that it took to work out


class Effect(msgspec.Struct, array_like=True, gc=False):
    """What one grade of a treatment's roll does."""

    rounds: int  # for which the medic is busy
    exposed: int  # rounds for which the patient goes on getting worse
    pauses: bool  # after those, all bleeding waits until the treatment ends
    after: Prognosis | None  # None if it does no good


_prognoses = Cache(Prognosis, megabytes=8)
_effects = Cache(Effect, megabytes=24)


def middling(sides: int) -> int:
    """The dice of what a treatment heals."""
    return (sides + 1) // 2


def opened(rules: RuleSet, state: bytes) -> RulesContext:
    return RulesContext(_game.decode(state), rules, all_ones, budget=Budget(_STEPS), luck="mean")


def closed(ctx: RulesContext) -> bytes:
    """The state, without what is kept only for looking back or belongs to a medic."""
    ctx.game.elapsed = 0
    ctx.game.supplies = {}
    for c in ctx.game.characters:
        c.health.trail = []
        c.health.blocks = []
        for part in c.health.parts.values():
            part.bleed_periods = []
    return msgspec.msgpack.encode(ctx.game)


def bleeding(c: Character) -> float:
    return sum([rate.amount / rate.every for rate in c.bleed_rates])


def of(rules: RuleSet, state: bytes) -> Prognosis:
    key = Cache.key(state)
    if (found := _prognoses.get(key)) is None:
        _prognoses.put(key, found := _played_out(rules, state))
    return found


def _played_out(rules: RuleSet, state: bytes) -> Prognosis:
    ctx = opened(rules, state)
    game = ctx.game
    c = game.characters[0]
    found = Prognosis(
        state,
        treatments=steps.treatments(ctx, c),
        live=steps.live_places(rules, c),
        damage={location: part.damage for location, part in c.health.parts.items()},
        bleeding=bleeding(c),
        on_a_drip=c.health.drip is not None,
        deadline_in=rules.deadline_in(c),
        conditions=[type(each).__name__ for each in c.health.conditions],
    )
    named = len(status.looks(rules, c))
    deadlines = [deadline.kind for deadline in c.all_of(Deadline)]

    by_referee = not c.bleed_rates and steps.only_the_referee(rules, c)

    def ended(_: list[Character]) -> bool:
        if not found.crisis_in and (c.health.death or len(c.all_of(Deadline)) > len(deadlines)):
            found.crisis_in = game.elapsed
            found.crisis = b"" if c.health.death else msgspec.msgpack.encode(game.among(game.characters))
        return not unsettled(ctx, c)

    if unsettled(ctx, c):
        with suppress(OverBudget):
            rounds.advance(ctx, rules.horizon, ended)
    found.dies_in = game.elapsed if c.health.death else None
    if by_referee and c.health.death and c.health.death.cause not in deadlines:
        found.doomed = game.elapsed > rules.rounds(HOUR)
    found.cost = _STEPS - ctx.budget.left
    found.limbs_lost = sum([part.lost for part in c.health.parts.values()])
    found.burden = rules.impairment(game, c) + named
    healed = sum([event.points for event in ctx.events if isinstance(event, Healed) and event.who == c.id])
    found.harm = c.health.lost + sum([part.damage for part in c.health.parts.values()]) + healed
    return found


def land(ctx: RulesContext, c: Character, medic: str) -> None:
    """Bring one medic's work on a patient to its end now. A dressing that will not hold is as good as none."""
    for treatment in c.health.treatments:
        if treatment.medic == medic:
            treatment.due = c.now
            treatment.result = "failed" if treatment.result == "reopens" else treatment.result
    treating.finish_due(ctx, c)


def effect(rules: RuleSet, state: bytes, step: Step, grade: Grade, donor: Character | None) -> Effect:
    key = Cache.key(state, step, grade, donor)
    if (found := _effects.get(key)) is None:
        ctx = opened(rules, state)
        try:
            found = _hung(ctx, step, grade, donor) if step.fluid else _given(ctx, step, grade)
        except Refusal:
            found = Effect(0, 0, False, None)
        _effects.put(key, found)
    return found


def _hung(ctx: RulesContext, step: Step, grade: Grade, donor: Character | None) -> Effect:
    assert step.fluid
    rules = ctx.rules
    c = ctx.game.characters[0]
    placing = 0 if ctx.game.settings.instant_treatment else rules.line.rounds
    if grade in FAILURES:
        return Effect(placing, placing, False, None)
    rules.check_fluid(c, step.fluid)
    c.health.drip = Drip(step.fluid, step.units, c.now + rules.drip_period, donor=step.donor)
    ctx.game.characters[1:] = [donor] if donor else []
    return Effect(placing, placing + rules.drip_period, False, of(rules, closed(ctx)))


def _given(ctx: RulesContext, step: Step, grade: Grade) -> Effect:
    rules = ctx.rules
    c = ctx.game.characters[0]
    before = bleeding(c)
    procedure = steps.aim(ctx, step, c)
    procedure.supply = None
    ctx.dice = middling
    medic = Character("", "anyone", "open", Sheet(con=1))
    treating.carry_out(ctx, procedure, medic, Check(rules.die, 0, "", lambda *_: grade), 1)
    failed = any(isinstance(event, Treated) and event.failed for event in ctx.events) or bool(c.health.death)
    failed = failed or any(treatment.result == "reopens" for treatment in c.health.treatments)
    takes = max([treatment.due - c.now for treatment in c.health.treatments], default=0)
    pauses = bool(procedure.surgical and before and takes)
    exposed = 0 if bleeding(c) < before else takes
    if pauses:
        exposed = min(takes, rules.house.surgery_setup_rounds) if c.bleeding else 0
    land(ctx, c, medic.id)
    return Effect(takes, exposed, pauses, None if failed else of(rules, closed(ctx)))
