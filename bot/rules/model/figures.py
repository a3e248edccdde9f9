"""The figures that describe a character, as a command or a file gives them."""

from typing import NamedTuple

from bot import limits
from bot.rules.model.types import BloodType, BodyName, Side


class Figures(NamedTuple):
    """The options that describe a character, as given. None is an option left out."""

    con: int | None = None
    siz: int | None = None
    mass: float | None = None
    strength: int | None = None
    agl: int | None = None
    edu: int | None = None
    first_aid: int | None = None
    medicine: int | None = None
    surgery: int | None = None
    blood_type: BloodType | None = None
    armor: int | None = None
    vest: int | None = None
    helmet: int | None = None
    body: BodyName | None = None
    side: Side | None = None


RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("con", "siz", "strength", "agl", "edu"), (1, limits.ATTRIBUTE)),
    **dict.fromkeys(("first_aid", "medicine", "surgery"), (0, limits.SKILL)),
    **dict.fromkeys(("armor", "vest", "helmet"), (0, limits.POINTS)),
    "mass": (0.001, limits.MASS),
}
