"""Care on duty: the medics on duty follow the plan for their side, made for them alone."""

from bot import limits
from bot.rules.advice import plan, steps, team
from bot.rules.advice.plan import AT_ONCE, Planner
from bot.rules.advice.steps import Step
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import BLOCKS_KEPT, Character, Game, RetryBlock
from bot.rules.time.forecast import Forecaster, unsettled
from bot.rules.treatment import treating

WORK = 40_000  # of planning, in one advance
_LOOKS_A_DAY = 4  # at the least, for what becomes possible again by itself


def medics_on_duty(game: Game) -> list[Character]:
    return [c for c in game.characters if c.on_duty and team.could_treat(c)]


def can_act(ctx: RulesContext, medic: Character) -> bool:
    """Whether their own state leaves them any treatment to give."""
    return not treating.inability(ctx.rules, medic) and ctx.rules.could_treat(medic, on_self=medic.hurt)


class Carers:
    """The medics on duty, through one advance."""

    def __init__(self, ctx: RulesContext) -> None:
        self.ctx = ctx
        self.work_left = WORK
        self._looks: dict[str, int] = {}  # rounds until each patient who is left dying needs another look

    def _sides(self) -> list[tuple[list[Character], list[Character]]]:
        """The medics of each side that has some, and those whom they care for."""
        game = self.ctx.game
        medics = medics_on_duty(game)
        return [
            (ours, [c for c in game.characters if (c.side == "foes") == foes and plan.could_be_helped(self.ctx, c)])
            for foes in (False, True)
            if (ours := [c for c in medics if (c.side == "foes") == foes])
        ]

    def give_care(self) -> None:
        """Begin all that the plan has for this round. A crowd is seen to a few at a time, the most urgent first."""
        self._looks = {}
        for medics, patients in self._sides():
            patients = plan.by_urgency(self.ctx, Forecaster(self.ctx.game, self.ctx.rules), patients)
            for start in range(0, len(patients), AT_ONCE):
                if start and not self._anyone_free(medics):
                    break
                few = patients[start : start + AT_ONCE]
                while few and self.work_left > 0:
                    few = self._see_to(medics, few, patients)

    def _anyone_free(self, medics: list[Character]) -> bool:
        ctx = self.ctx
        busy = {treatment.medic for c in ctx.game.characters for treatment in c.health.treatments}
        return any(c.id not in busy and can_act(ctx, c) and not treating.round_is_spent(ctx, c) for c in medics)

    def _see_to(self, medics: list[Character], few: list[Character], everyone: list[Character]) -> list[Character]:
        """Begin what the plan has for these patients. Returns those who need another look."""
        ctx = self.ctx
        forecaster = Forecaster(ctx.game, ctx.rules)
        few = plan.by_urgency(ctx, forecaster, few)
        planner = Planner(ctx, forecaster, medics, few, on_duty=True, in_a_crowd=len(everyone) > AT_ONCE)
        found = planner.plan()
        self.work_left -= planner.work + len(medics) // 10
        for c in few:
            self._looks.pop(c.id, None)
            if dies_in := forecaster.of(c).dies_in:
                wait = found[c.id].wait
                if wait and not can_act(ctx, ctx.game.character(wait.step.medic)):
                    wait = None  # their coming round is noticed when it happens
                self._looks[c.id] = min(wait.rounds if wait else dies_in, max(1, dies_in // 2))
        rescues = [advice.step for advice in found.values() if advice.step and advice.rescue]
        if rescues:  # among a few, each roll may change who should do what next
            for step in rescues[: 1 if len(everyone) <= AT_ONCE else None]:
                steps.begin(ctx, step)
            return few
        others_wait = any(patient not in found for patient in self._looks)
        mending = [each.step for each in found.values() if each.step and not (others_wait and each.step.rounds)]
        for step in mending:
            self._count_try(step)
            steps.begin(ctx, step)
        if mending and len(everyone) <= AT_ONCE:
            return few
        return [ctx.game.character(step.patient) for step in mending]

    def _count_try(self, step: Step) -> None:
        c = self.ctx.game.character(step.patient)
        tried = RetryBlock(step.kind, step.medic, c.now + self.ctx.rules.day, step.location, step.wound)
        c.health.tried_today = [*(each for each in c.health.tried_today if each.until > c.now), tried][-BLOCKS_KEPT:]

    def retry_in(self, *, hidden_too: bool = True) -> int | None:
        """Rounds until something that was tried may be tried again today."""
        waits = []
        for medics, patients in self._sides():
            ids = {medic.id for medic in medics}
            for c in [c for c in patients if hidden_too or not c.hidden]:
                waits += [1] if any(treating.round_is_spent(self.ctx, medic) for medic in medics) else []
                today = [(t.kind, t.location, t.wound) for t in c.health.tried_today if t.until > c.now]
                for block in c.health.blocks:
                    tries = today.count((block.kind, block.location, block.wound))
                    if block.medic in ids and (tries < limits.TRIES_A_DAY or unsettled(self.ctx, c)):
                        waits.append(block.until - c.now)
        return min([wait for wait in waits if wait > 0], default=None)

    def next_look(self) -> int:
        """Rounds until there may be more to do, if nothing else changes."""
        rules = self.ctx.rules
        patients = [c for _, side in self._sides() for c in side if not c.health.death]
        waits = [t.until - c.now for c in patients for t in c.health.tried_today if t.until > c.now]
        waits += [rules.day // _LOOKS_A_DAY if patients else rules.horizon]
        return min([*waits, *self._looks.values(), self.retry_in() or rules.horizon])
