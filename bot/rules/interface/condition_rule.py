"""What a kind of condition does. Time, the forecast, the advice, the card and imports all learn it from here."""

from typing import TYPE_CHECKING, ClassVar, Generic, Literal, NamedTuple

from bot.rules.dice.expressions import Amount
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import C, Character
from bot.rules.model.types import Location

if TYPE_CHECKING:
    from bot.rules.interface.ruleset import RuleSet

# The moments of a boundary at which a condition can act, in their order (C2).
BoundaryStep = Literal["treatments", "bleeding", "deadlines", "expiry", "waking"]


class Effect(NamedTuple):
    """Something in force on a character, in plain text. One with a new name in the same slot replaces the old."""

    slot: str
    name: str
    detail: str = ""
    ending: str = ""  # how its end is told, if not as "no longer" and its name
    left: int | None = None  # rounds until it ends, where that is known
    watched: bool = False  # shown in every report while it lasts, and not only when it begins
    countdown: str = "left"  # the words that follow its time
    hampers: bool = False  # it only limits what they can do, so it is moot while they are unconscious

    @property
    def ended(self) -> str:
        return self.ending or f"no longer {self.name}"


def located(c: Character, location: Location, state: str, detail: str) -> Effect:
    place = c.body.name(location)
    return Effect(location, f"{place} {state}", detail, f"{place} no longer {state}")


class ConditionRule(Generic[C]):
    """The defaults suit a condition that only keeps a tally."""

    steps: ClassVar[tuple[BoundaryStep, ...]] = ()
    outlasts_death: ClassVar[bool] = False
    imposed: ClassVar[bool] = False  # not the work of hits and time, so a strike leaves it as it is

    def due(self, ctx: RulesContext, c: Character, condition: C) -> int | None:
        """The next round at which it acts."""
        return None

    def run(self, ctx: RulesContext, c: Character, condition: C, step: BoundaryStep) -> None:
        """Act, at each of `steps` for as long as it is due. The character is settled afterwards."""

    def worsens(self, ctx: RulesContext, c: Character, condition: C) -> bool:
        """Whether the forecast must play it out. Overriding this only ever saves time."""
        return self.due(ctx, c, condition) is not None

    def dice(self, condition: C) -> Amount | None:
        """Its damage, if that is rolled. The forecast is then played at the least, the mean and the most."""
        return None

    def hindrance(self, condition: C) -> str | None:
        """If it keeps a character from being able, the words for its lifting."""
        return None

    def kills_at(self, condition: C) -> int | None:
        """The round of its deadline, if it is one."""
        return None

    def location(self, condition: C) -> Location | None:
        """Where it sits, if a treatment or healing there may change its course."""
        return None

    def penalty(self, c: Character, condition: C) -> int:
        """What it takes off skills in Morrow, and off assets in Twilight."""
        return 0

    def effect(self, c: Character, condition: C) -> Effect | None:
        return None

    def look(self, condition: C) -> str | None:
        """What the table is told of it on a veiled NPC."""
        return None

    def disarmed(self, condition: C) -> C | None:
        """For a danger that no treatment ends, only the referee: the same condition without that danger."""
        return None

    def revived(self, c: Character, condition: C) -> None:
        """For one that outlasts death: the character has been brought back."""

    def rolled(self, condition: C) -> bool:
        """Whether dice decided it, so that a replay could not make it again."""
        return False

    def possible(self, rules: "RuleSet", c: Character, condition: C) -> bool:
        """For an import: whether the rules could have made it."""
        return True
