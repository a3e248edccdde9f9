"""Passing time under watch: it stops short of a player's character's last chance or death, and rerolls nothing."""

from dataclasses import dataclass, field
from typing import Literal

from bot import limits
from bot.rules.advice import steps, team
from bot.rules.advice.hope import signs
from bot.rules.care import last_chance
from bot.rules.care.duty import Carers
from bot.rules.care.last_chance import Stake
from bot.rules.dice.expressions import all_ones
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import Character, working_copies
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster, unsettled

_WORK_A_WATCH = 20  # what looking for one patient's last chance is charged to care


@dataclass(slots=True)
class Halt:
    """Why time stopped short."""

    why: Stake | Literal["budget"]
    who: list[str] = field(default_factory=list)


def _until_something_changes(ctx: RulesContext, count: int, finish: bool, stop: rounds.StopWhen | None = None) -> bool:
    """Advance until a medic might have something new to do. Returns whether `stop` asked for the end.

    With `finish`, a drip's being held is such a change too.
    """

    def seen(c: Character) -> object:
        return signs(ctx.rules, c), finish and rounds.under_way(ctx, c), c.hurt

    before = {c.id: seen(c) for c in ctx.game.characters}
    stopped = False

    def changed(touched: list[Character]) -> bool:
        nonlocal stopped
        stopped = stop is not None and stop(touched)
        return stopped or any(seen(c) != before[c.id] for c in touched)

    rounds.advance(ctx, count, changed)
    return stopped


class Watch:
    def __init__(self, ctx: RulesContext, public: list[Character], announced: list[str], *, with_care: bool) -> None:
        """A last chance is for the `public` characters to take. Those of the `announced` have been told already."""
        self.ctx = ctx
        self.public = public
        self.helpers = [c for c in public if c.side == "party"]
        self.announced = announced
        self.carers = Carers(ctx) if with_care else None

    def _awaits_a_decision(self, c: Character) -> bool:
        ctx = self.ctx
        if not self.carers or c.side == "foes":
            return False
        surgery = any(step.location and steps.needs_decision(ctx.rules, step) for step in steps.treatments(ctx, c))
        return surgery or bool(team.donors(ctx, self.helpers, c))

    def _safe_span(self, count: int) -> tuple[int, Halt | None]:
        """How many of these rounds may pass, whatever the dice, and why no more."""
        ctx = self.ctx
        watched = [c for c in self.public if unsettled(ctx, c) and (not c.npc or self._awaits_a_decision(c))]
        if not watched:
            return count, None
        ids = {c.id for c in watched}
        cast = [
            c for group in rounds.groups(ctx.game.characters) if ids.intersection(c.id for c in group) for c in group
        ]
        worst = RulesContext(ctx.game.among(working_copies(cast)), ctx.rules, all_ones, budget=ctx.budget, luck="most")
        players = {c.id for c in watched if not c.npc}
        rounds.advance(worst, count, lambda touched: any(c.health.death and c.id in players for c in touched))
        dying = [c for c in watched if c.id in players and worst.game.character(c.id).health.death]
        if not (count := worst.game.elapsed - bool(dying)):
            forecaster = Forecaster(ctx.game, ctx.rules)
            sure = [c for c in dying if forecaster.of(c).latest == 1]
            return 0, Halt("death" if sure else "may_die", [c.id for c in sure or dying])
        found = {}
        for c in watched:
            left = last_chance.within(ctx, self.helpers, c, count)
            if left is not None and (left or c.id not in self.announced):
                found[c.id] = left
        if self.carers:
            self.carers.work_left -= _WORK_A_WATCH * len(watched)
        count = min(found.values(), default=count)
        return count, Halt("last_chance", [who for who, left in found.items() if not left])

    def run(self, count: int, *, force: bool, finish: bool = False, stop: rounds.StopWhen | None = None) -> Halt | None:
        """With `finish`, it also ends once nothing is under way, or left for those on duty to try today."""
        ctx = self.ctx
        start = ctx.game.elapsed
        while (span := start + count - ctx.game.elapsed) > 0:
            if self.carers:
                told = len(ctx.events)
                self.carers.give_care()
                if ctx.game.elapsed > start and (self.carers.work_left <= 0 or ctx.budget.left < limits.STEPS // 2):
                    return Halt("budget")
                if stop and len(ctx.events) > told and stop(ctx.game.characters):
                    break
                busy = any(rounds.under_way(ctx, c) for c in self.public)
                if finish and not busy and not self.carers.retry_in(hidden_too=False):
                    break
                span = min(span, self.carers.next_look())
            span, halt = (span, None) if force else self._safe_span(span)
            if not span:
                return halt
            self.announced = []
            if _until_something_changes(ctx, span, finish, stop):
                break
        return None
