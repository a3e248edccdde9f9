"""C3: finding and healing wounds, and dying of them."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.rules.interface.context import RulesContext
from bot.rules.model.events import Died
from bot.rules.model.state import CLOSED_KEPT, Character, Death, Part, Wound
from bot.rules.model.types import Location


def by_size(wounds: list[Wound]) -> list[Wound]:
    return sorted(wounds, key=lambda wound: (-wound.points, wound.number))


def close_healed(part: Part) -> None:
    if closed := [wound for wound in part.wounds if not wound.points]:
        part.wounds = [wound for wound in part.wounds if wound.points]
        part.closed += [replace(wound, note="") for wound in closed]
        del part.closed[:-CLOSED_KEPT]


def heal(part: Part, points: int, wounds: list[Wound] | None = None) -> int:
    """Heal the largest wound first and spill over to the next. Returns the points healed."""
    left = points
    for wound in by_size(part.wounds if wounds is None else wounds):
        taken = min(left, wound.points)
        wound.points -= taken
        left -= taken
    close_healed(part)
    return points - left


def heal_point_by_point(part: Part, points: int) -> None:
    """The same as healing 1 so many times: the largest wounds come down level with each other, the oldest first."""
    while points and part.wounds:
        size = max([wound.points for wound in part.wounds])
        largest = [wound for wound in part.wounds if wound.points == size]
        next_size = max([wound.points for wound in part.wounds if wound.points < size], default=0)
        each = max(1, min(size - next_size, points // len(largest)))
        for wound in largest[:points]:
            wound.points -= each
            points -= each
        close_healed(part)


def find(c: Character, number: int, *, closed_too: bool = False) -> tuple[Location, Wound]:
    for location, part in c.health.parts.items():
        for wound in part.wounds + part.closed if closed_too else part.wounds:
            if wound.number == number:
                return location, wound
    raise Refusal(f"{c.name} has no open wound number {number}. /status lists the open ones.")


def wounded(c: Character) -> list[Location]:
    return [location for location, part in c.health.parts.items() if part.wounds]


def by_urgency(c: Character, among: list[Location] | None = None) -> list[Location]:
    """Wounded locations, or some of them: the one that bleeds fastest first, then the most damaged."""

    def urgency(location: Location) -> tuple[float, int]:
        part = c.health.parts[location]
        return (-part.bleed_rate.amount / part.bleed_rate.every if part.bleed_rate else 0, -part.damage)

    places = wounded(c) if among is None else among
    return sorted(places, key=urgency) if len(places) > 1 else places


def die(ctx: RulesContext, c: Character, death: Death) -> None:
    c.health.death = death
    ctx.events.append(Died(c.id, ctx.rules.cause_of(death), ctx.game.elapsed))


def come_back(ctx: RulesContext, c: Character) -> None:
    c.health.death = None
    for condition in c.health.conditions:
        ctx.rules.condition_rules[type(condition)].revived(c, condition)
