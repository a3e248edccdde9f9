"""A green button's order as the arguments of its id, and back."""

from typing import get_args

from bot.game.actions.offers import Order
from bot.rules.advice.moves import LINE, Move
from bot.rules.model.types import Fluid, Location

_LOCATIONS: dict[str, Location] = {location.replace("_", ""): location for location in get_args(Location)}
_FLUIDS: dict[str, Fluid] = {fluid: fluid for fluid in get_args(Fluid)}


def written(order: Order) -> list[object]:
    """The first three are all that a button of the first release holds."""
    move = order.move
    location = (move.location or "").replace("_", "")
    rest = [order.medic, location, move.wound, order.units, move.donor, "improvised" if move.improvised else ""]
    while rest and not rest[-1]:
        rest.pop()
    return [order.patient, move.fluid or move.kind, *(each or "" for each in rest)]


def read(
    patient: str,
    kind: str,
    medic: str = "",
    location: str = "",
    wound: str = "",
    units: str = "",
    donor: str = "",
    improvised: str = "",
) -> Order:
    fluid = _FLUIDS.get(kind)
    number = int(wound) if wound else None
    move = Move(LINE if fluid else kind, _LOCATIONS.get(location), number, fluid, donor or None, bool(improvised))
    return Order(patient, move, int(units or 0), medic or None)
