"""One run of the rules over a game."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from bot import limits, pacing
from bot.errors import Refusal
from bot.rules.dice.expressions import Amount, Dice, Luck, Roll
from bot.rules.model.events import Event
from bot.rules.model.state import Character, Game
from bot.rules.model.types import Location

if TYPE_CHECKING:
    from bot.rules.interface.ruleset import RuleSet

# A Counter takes several times as long to make, and a search makes thousands.
_tally: Callable[[], dict[Any, int]] = partial(defaultdict, int)


class OverBudget(Refusal):
    def __init__(self) -> None:
        super().__init__("Too much happens in that time to work out at once, so no time has passed. Go less far.")


@dataclass(slots=True)
class Budget:
    """Work is counted in steps, one for each character at each boundary played, so that it is the same anywhere."""

    left: int = limits.STEPS

    def spend(self, steps: int) -> None:
        pacing.pause()
        self.left -= steps
        if self.left < 0:
            raise OverBudget


@dataclass(slots=True)
class RulesContext:
    """The game is changed in place."""

    game: Game
    rules: "RuleSet"
    dice: Dice
    events: list[Event] = field(default_factory=list)
    budget: Budget = field(default_factory=Budget)
    bled: dict[str, int] = field(default_factory=_tally)  # blood lost to bleeding, by character
    healed: dict[tuple[str, Location | None], int] = field(default_factory=_tally)  # not yet told; None is blood
    rolls: list[Roll] = field(default_factory=list)  # dice that the next treatment's working shows
    by_player: bool = False  # a player's command, which no secret figure may decide the refusal of
    luck: Luck | None = None  # in a forecast, stands in for the dice of a condition's damage

    def knows_figures(self, c: Character) -> bool:
        return not (self.by_player and c.secret)

    def roll(self, count: int, sides: int, plus: int = 0) -> int:
        self.rolls.append(Amount(((count, sides),), plus).roll(self.dice))
        return self.rolls[-1].total
