"""Body plans. Every body has the same seven locations under the same keys, and its own names and hit tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import get_args

from bot.errors import Refusal, quote
from bot.normalize import plain
from bot.rules.model.types import BodyName, Location, named

ARMS: tuple[Location, ...] = ("left_arm", "right_arm")
LEGS: tuple[Location, ...] = ("left_leg", "right_leg")
LIMBS = ARMS + LEGS
TORSO: tuple[Location, ...] = ("chest", "abdomen")
LOCATIONS: tuple[Location, ...] = ("head", *TORSO, *LIMBS)

_PLURALS = {"is": "are", "has": "have"}
HitTable = Mapping[Location, int]  # the highest face of the die for each location, rising


@dataclass(frozen=True, slots=True)
class BodyPlan:
    kind: BodyName
    hit_tables: Mapping[int, HitTable]  # by the sides of the die
    carrying: tuple[Location, ...] = LEGS  # the limbs that it moves on
    holding: tuple[Location, ...] = ()  # the limbs that can give a treatment
    names: Mapping[Location, str] = field(default_factory=dict)  # where they are not the key's own
    pairs: tuple[str, str] = ("arms", "legs")

    def name(self, location: Location) -> str:
        return self.names.get(location) or named(location)

    def says(self, location: Location, phrase: str) -> str:
        """A location and a phrase that may open with "is" or "has", in agreement: the forequarters are hurt."""
        name = self.name(location)
        verb, _, rest = phrase.partition(" ")
        return f"the {name} {_PLURALS.get(verb, verb) if name.endswith('s') else verb} {rest}"

    def hit_location(self, sides: int, face: int) -> Location:
        return next(location for location, highest in self.hit_tables[sides].items() if face <= highest)


_UPRIGHT: dict[int, HitTable] = {
    20: {"right_leg": 4, "left_leg": 8, "abdomen": 11, "chest": 12, "right_arm": 15, "left_arm": 18, "head": 20},
    10: {"head": 1, "right_arm": 2, "left_arm": 3, "chest": 4, "abdomen": 6, "right_leg": 8, "left_leg": 10},
}
_ON_ALL_FOURS: dict[int, HitTable] = {
    20: {"right_leg": 2, "left_leg": 4, "abdomen": 7, "chest": 10, "right_arm": 13, "left_arm": 16, "head": 20},
    10: _UPRIGHT[10],
}

BODIES: dict[BodyName, BodyPlan] = {
    "human": BodyPlan("human", _UPRIGHT, holding=ARMS),
    "quadruped": BodyPlan(
        "quadruped",
        _ON_ALL_FOURS,
        carrying=LIMBS,
        names={
            "chest": "forequarters",
            "abdomen": "hindquarters",
            "left_arm": "left foreleg",
            "right_arm": "right foreleg",
            "left_leg": "left hind leg",
            "right_leg": "right hind leg",
        },
        pairs=("forelegs", "hind legs"),
    ),
    "bird": BodyPlan(
        "bird", _UPRIGHT, names={"left_arm": "left wing", "right_arm": "right wing"}, pairs=("wings", "legs")
    ),
}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain(text))).replace("front", "fore").replace("rear", "hind")


_BY_NAME: dict[str, Location] = {
    _letters(body.name(location)): location for body in BODIES.values() for location in get_args(Location)
}


def location_named(text: str) -> Location:
    """Find a location by its name on any body, such as left foreleg."""
    if location := _BY_NAME.get(_letters(text)):
        return location
    raise Refusal(f"{quote(text)} is not a location. Pick one from the list, like chest, left arm or left foreleg.")
