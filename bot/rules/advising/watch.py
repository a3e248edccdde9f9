"""Passing time under watch: it stops short of a player's character's last chance or death, and rerolls nothing."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

import msgspec

from bot import limits
from bot.rules import care, rounds
from bot.rules.advising import last_chance
from bot.rules.advising.advisor import Advisor
from bot.rules.advising.duty import Carers
from bot.rules.advising.position import signs
from bot.rules.dice import Dice
from bot.rules.forecast import unsettled
from bot.rules.play import Play
from bot.rules.state import Character, Game

_PRESSING = 4  # turns


@dataclass(slots=True)
class Halt:
    """Why time stopped short."""

    why: Literal["last_chance", "death", "decision", "drips", "budget"]
    who: list[str] = field(default_factory=list)


def _thrown_again(faces: list[int], dice: Dice) -> Dice:
    script = deque(faces)
    return lambda sides: script.popleft() if script else dice(sides)


def _until_something_changes(play: Play, count: int, finish: bool, stop: rounds.StopWhen | None = None) -> bool:
    """Advance until a medic might have something new to do. Returns whether `stop` asked for the end.

    With `finish`, a drip's being held is such a change too.
    """

    def seen(c: Character) -> object:
        return signs(play.rules, c), finish and rounds.under_way(play, c), c.hurt, care.inability(play.rules, c)

    before = {c.id: seen(c) for c in play.game.characters}
    stopped = False

    def changed(touched: list[Character]) -> bool:
        nonlocal stopped
        stopped = stop is not None and stop(touched)
        return stopped or any(seen(c) != before[c.id] for c in touched)

    rounds.advance(play, count, changed)
    return stopped


class Watch:
    def __init__(self, play: Play, public: list[str], announced: list[str], *, with_care: bool) -> None:
        """A last chance is for the `public` characters to take. Those of the `announced` have been told already."""
        self.play = play
        self.public = public
        self.announced = announced
        self.carers = Carers(play) if with_care else None

    def _last_chance(self, players: list[Character], count: int) -> tuple[int, Halt | None]:
        """How many of these rounds can pass before one that takes somebody's last chance."""
        game = self.play.game
        advisor = Advisor(game, self.play.rules, [c for c in game.characters if c.id in self.public])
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
        game = self.play.game
        players = [c for c in game.characters if not c.npc and unsettled(self.play, c)]
        if not players:
            return count, None, []
        thrown: list[int] = []

        def recording(sides: int) -> int:
            thrown.append(self.play.dice(sides))
            return thrown[-1]

        copy = msgspec.msgpack.decode(msgspec.msgpack.encode(game), type=Game)
        _until_something_changes(Play(copy, self.play.rules, recording, budget=self.play.budget), count, finish)
        dead = [c.id for c in players if copy.character(c.id).death]
        count = copy.elapsed - game.elapsed - bool(dead)
        count, halt = self._last_chance(players, count) if count else (0, None)
        return count, halt or (Halt("death", dead) if dead else None), thrown

    def run(self, count: int, *, force: bool, finish: bool = False, stop: rounds.StopWhen | None = None) -> Halt | None:
        """With `finish`, it also ends once nothing is under way, or left for those on duty to try today."""
        play = self.play
        start = play.game.elapsed
        told = self.announced
        while (span := start + count - play.game.elapsed) > 0:
            if self.carers:
                # The first dressings go on before a decision is asked for, if there is time.
                soon = span if play.game.elapsed > start else min(span, _PRESSING * play.rules.turn)
                if not force and count > 1 and (undecided := self.carers.undecided(soon, told)):
                    return Halt("decision", undecided)
                self.carers.give_care()
                if play.game.elapsed > start and (self.carers.steps_left <= 0 or play.budget.left < limits.STEPS // 2):
                    return Halt("budget")
                if self.carers.kept_by_drips:
                    return Halt("drips", self.carers.kept_by_drips)
                busy = any(rounds.under_way(play, c) for c in play.game.characters)
                if finish and not busy and not self.carers.retry_in():
                    break
                span = min(span, self.carers.next_look())
            span, halt, thrown = (span, None, []) if force else self._safe_span(span, finish)
            if not span:
                return halt
            dice = play.dice
            play.dice = _thrown_again(thrown, dice)
            stopped = _until_something_changes(play, span, finish, stop)
            play.dice = dice
            self.announced = []
            if stopped:
                break
        return None
