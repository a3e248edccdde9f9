"""C3 and C5: finding, choosing and healing wounds, and dying of them."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.rules.events import Died
from bot.rules.ruleset import Play, Procedure
from bot.rules.state import CLOSED_KEPT, Character, Death, Location, Part, Wound, named


def by_size(wounds: list[Wound]) -> list[Wound]:
    return sorted(wounds, key=lambda wound: (-wound.points, wound.number))


def heal(part: Part, points: int, wounds: list[Wound] | None = None) -> int:
    """Heal the largest wound first and spill over to the next. Returns the points healed."""
    left = points
    for wound in by_size(part.wounds if wounds is None else wounds):
        taken = min(left, wound.points)
        wound.points -= taken
        left -= taken
    if closed := [wound for wound in part.wounds if not wound.points]:
        part.wounds = [wound for wound in part.wounds if wound.points]
        part.closed = [*part.closed, *(replace(wound, note="") for wound in closed)][-CLOSED_KEPT:]
    return points - left


def find(c: Character, number: int, *, closed_too: bool = False) -> tuple[Location, Wound]:
    for location, part in c.parts.items():
        for wound in part.wounds + part.closed if closed_too else part.wounds:
            if wound.number == number:
                return location, wound
    raise Refusal(f"{c.name} has no open wound number {number}. /status lists the open ones.")


def by_urgency(c: Character) -> list[Location]:
    """Wounded locations: the one that bleeds fastest first, then the most damaged."""

    def urgency(location: Location) -> tuple[float, int]:
        part = c.parts[location]
        return (-part.flow.amount / part.flow.every if part.flow else 0, -part.damage)

    return sorted((location for location, part in c.parts.items() if part.wounds), key=urgency)


def occupied(c: Character, location: Location, procedure: type[Procedure]) -> bool:
    return not procedure.shares_location and any(
        t.location == location and not (procedure.surgical and t.kind == "firstaid") for t in c.treatments
    )


def choose(procedure: Procedure, useless: Callable[[Location, Part], str | None]) -> tuple[Location, Part]:
    """Settle a procedure's location. `useless` says why it cannot help at one, or None if it can."""
    c, reasons = procedure.patient, []
    for location in [procedure.location] if procedure.location else by_urgency(c):
        part = c.parts.get(location)
        reason = useless(location, part) if part and part.wounds else "is not wounded"
        if not reason and occupied(c, location, type(procedure)):
            reason = "is already being treated, so wait for that to end"
        if part and not reason:
            procedure.location = location
            return location, part
        reasons.append(f"the {named(location)} {reason}")
    why = "; ".join(sorted(reasons)) or "there is no wound"
    raise Refusal(f"{procedure.label} can do nothing for {c.name}: {why}. /status shows what would help.")


def die(play: Play, c: Character, death: Death) -> None:
    c.death = death
    play.events.append(Died(c.id, play.rules.causes[death.cause], play.game.elapsed))
