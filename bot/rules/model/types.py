"""The words and bounded numbers that a stored game is written in."""

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta

from bot import limits

Location = Literal["head", "chest", "abdomen", "left_arm", "right_arm", "left_leg", "right_leg", "body"]
BodyName = Literal["human", "quadruped", "bird"]
DamageType = Literal["impaling", "slashing", "crushing", "buffeting", "burn"]
BloodType = Literal["O-", "O+", "A-", "A+", "B-", "B+", "AB-", "AB+"]
Fluid = Literal["saline", "plasma", "blood", "direct"]
Activity = Literal["resting", "moving", "heavy"]
Facility = Literal["field", "hospital"]
Secrecy = Literal["open", "veiled", "hidden"]
Side = Literal["party", "foes", "prisoners"]
AttributeName = Literal["str", "agl", "con", "edu"]
RulesName = Literal["morrow", "twilight"]
Difficulty = Literal["easy", "average", "difficult", "formidable", "impossible"]
Resistance = Literal["easy", "average", "difficult"]
CureBy = Literal["anyone", "first_aid", "medicine", "surgery"]
# What holds a location's bleeding, weakest first. "held" lasts only while a medic is at work there, and "repaired" is
# major surgery, which also ends a deadline.
Control = Literal["open", "held", "dressed", "stopped", "repaired"]
Result = Literal["failed", "done", "stopped", "reopens"]
DeadlineKind = Literal["shock", "collapse", "torso", "mortal", "infection"]
Cause = DeadlineKind | Literal["head", "bled_out", "wounds", "referee", "condition"]

BLOOD_TYPES: tuple[BloodType, ...] = get_args(BloodType)
CONTROLS: tuple[Control, ...] = get_args(Control)

Rate = tuple[int, int]  # of bleeding: points, every so many rounds
Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Attribute = Annotated[int, Meta(ge=1, le=limits.ATTRIBUTE)]
Skill = Annotated[int, Meta(ge=0, le=limits.SKILL)]
Initiative = Annotated[int, Meta(ge=-limits.INITIATIVE, le=limits.INITIATIVE)]
Armor = Annotated[int, Meta(ge=0, le=limits.POINTS)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Typed = Annotated[str, Meta(max_length=100)]  # dice or a length of time
NoteText = Annotated[str, Meta(max_length=limits.NOTE)]
Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]


def named(key: str) -> str:
    """An option's value, such as an item, as people write it. A character's locations are named by their body."""
    return key.replace("_", " ")


class Stored(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Part of the stored game. A field equal to its default is left out, so a default is part of the format.

    These refer to each other by id and never in a cycle, so the garbage collector can skip them.
    """
