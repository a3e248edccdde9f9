"""Passing time under watch: it stops short of a player's character's last chance or death, and rerolls nothing."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

import msgspec

from bot import limits
from bot.rules.advice.advisor import Advisor
from bot.rules.advice.position import signs
from bot.rules.care import last_chance
from bot.rules.care.duty import Carers
from bot.rules.dice.expressions import Dice
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import Character, Game
from bot.rules.time import rounds
from bot.rules.time.forecast import unsettled
from bot.rules.treatment import treating

_PRESSING = 4  # turns


@dataclass(slots=True)
class Halt:
    """Why time stopped short."""

    why: Literal["last_chance", "death", "decision", "drips", "budget"]
    who: list[str] = field(default_factory=list)


def _thrown_again(faces: list[int], dice: Dice) -> Dice:
    script = deque(faces)
    return lambda sides: script.popleft() if script else dice(sides)


def _until_something_changes(ctx: RulesContext, count: int, finish: bool, stop: rounds.StopWhen | None = None) -> bool:
    """Advance until a medic might have something new to do. Returns whether `stop` asked for the end.

    With `finish`, a drip's being held is such a change too.
    """

    def seen(c: Character) -> object:
        return signs(ctx.rules, c), finish and rounds.under_way(ctx, c), c.hurt, treating.inability(ctx.rules, c)

    before = {c.id: seen(c) for c in ctx.game.characters}
    stopped = False

    def changed(touched: list[Character]) -> bool:
        nonlocal stopped
        stopped = stop is not None and stop(touched)
        return stopped or any(seen(c) != before[c.id] for c in touched)

    rounds.advance(ctx, count, changed)
    return stopped


class Watch:
    def __init__(self, ctx: RulesContext, public: list[str], announced: list[str], *, with_care: bool) -> None:
        """A last chance is for the `public` characters to take. Those of the `announced` have been told already."""
        self.ctx = ctx
        self.public = public
        self.announced = announced
        self.carers = Carers(ctx) if with_care else None

    def _last_chance(self, players: list[Character], count: int) -> tuple[int, Halt | None]:
        """How many of these rounds can pass before one that takes somebody's last chance."""
        game = self.ctx.game
        advisor = Advisor(game, self.ctx.rules, [c for c in game.characters if c.id in self.public])
        allowance = advisor.steps_left
        found = {}
        for c in players:
            left = last_chance.within(advisor, c, count)
            if left is not None and (left or c.id not in self.announced):
                found[c.id] = left
        if self.carers:
            self.carers.steps_left -= allowance - advisor.steps_left
        if not found:
            return count, None
        soonest = min(found.values())
        return soonest, Halt("last_chance", [who for who, left in found.items() if left == soonest])

    def _safe_span(self, count: int, finish: bool) -> tuple[int, Halt | None, list[int]]:
        """Try the coming rounds on a copy. Returns how many may pass, why no more, and the dice that the copy threw."""
        game = self.ctx.game
        players = [c for c in game.characters if not c.npc and unsettled(self.ctx, c)]
        if not players:
            return count, None, []
        thrown: list[int] = []

        def recording(sides: int) -> int:
            thrown.append(self.ctx.dice(sides))
            return thrown[-1]

        copy = msgspec.msgpack.decode(msgspec.msgpack.encode(game), type=Game)
        _until_something_changes(RulesContext(copy, self.ctx.rules, recording, budget=self.ctx.budget), count, finish)
        dead = [c.id for c in players if copy.character(c.id).health.death]
        count = copy.elapsed - game.elapsed - bool(dead)
        count, halt = self._last_chance(players, count) if count else (0, None)
        return count, halt or (Halt("death", dead) if dead else None), thrown

    def run(self, count: int, *, force: bool, finish: bool = False, stop: rounds.StopWhen | None = None) -> Halt | None:
        """With `finish`, it also ends once nothing is under way, or left for those on duty to try today."""
        ctx = self.ctx
        start = ctx.game.elapsed
        told = self.announced
        while (span := start + count - ctx.game.elapsed) > 0:
            if self.carers:
                # The first dressings go on before a decision is asked for, if there is time.
                soon = span if ctx.game.elapsed > start else min(span, _PRESSING * ctx.rules.turn)
                if not force and count > 1 and (undecided := self.carers.undecided(soon, told)):
                    return Halt("decision", undecided)
                self.carers.give_care()
                if ctx.game.elapsed > start and (self.carers.steps_left <= 0 or ctx.budget.left < limits.STEPS // 2):
                    return Halt("budget")
                if self.carers.kept_by_drips:
                    return Halt("drips", self.carers.kept_by_drips)
                busy = any(rounds.under_way(ctx, c) for c in ctx.game.characters)
                if finish and not busy and not self.carers.retry_in():
                    break
                span = min(span, self.carers.next_look())
            span, halt, thrown = (span, None, []) if force else self._safe_span(span, finish)
            if not span:
                return halt
            dice = ctx.dice
            ctx.dice = _thrown_again(thrown, dice)
            stopped = _until_something_changes(ctx, span, finish, stop)
            ctx.dice = dice
            self.announced = []
            if stopped:
                break
        return None
