"""C12: the figures that a game may change."""

from typing import Annotated, Literal, cast

import msgspec
import msgspec.inspect
from msgspec import Meta

from bot.rules.model.types import Difficulty

Preset = Literal["standard", "gritty", "forgiving"]
Hours = Annotated[int, Meta(ge=1, le=1_000)]


class HouseRules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The defaults are Morrow's standard figures. Each range is stated here, and nowhere else."""

    treatments_per_round: Annotated[int, Meta(ge=0, le=20)] = 0
    bleeding_interval: Annotated[int, Meta(ge=1, le=10)] = 1
    drip_rounds: Annotated[int, Meta(ge=1, le=300)] = 10
    healing_hours: Hours = 168
    hospital_healing_hours: Hours = 120
    blood_hours: Hours = 168
    kit_heals: Annotated[int, Meta(ge=1, le=20)] = 4
    kit_used_up: bool = False
    shock_rounds: Annotated[int, Meta(ge=1, le=300)] = 25
    con_roll: Difficulty = "average"
    surgery_setup_rounds: Annotated[int, Meta(ge=0, le=300)] = 0


RANGES: dict[str, tuple[int, int]] = {
    dial.name: (dial.type.ge or 0, dial.type.le or 0)
    for dial in cast("msgspec.inspect.StructType", msgspec.inspect.type_info(HouseRules)).fields
    if isinstance(dial.type, msgspec.inspect.IntType)
}
