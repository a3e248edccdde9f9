"""What a character can have besides wounds and lost blood, as it is stored. A `ConditionRule` gives each its life."""

from typing import Annotated

from msgspec import Meta

from bot import limits
from bot.rules.model.types import (
    Activity,
    Count,
    CureBy,
    DamageType,
    DeadlineKind,
    Location,
    Name,
    Positive,
    Resistance,
    Skill,
    Stored,
    Typed,
)


class Tagged(Stored, tag_field="is"):
    pass


# Both rule sets


class Deadline(Tagged, tag="deadline"):
    kind: DeadlineKind
    due: Count
    location: Location | None = None
    wound: Positive | None = None


class Acted(Tagged, tag="treatments_begun"):
    """A character has acted this round. It is kept in a fight, and in a game that limits a round's treatments.

    `count` is how many of the round's treatments they have used up. An attack or a pass uses up one.
    """

    at: Count
    count: Count = 0


class Harm(Stored):
    """The damage that a named condition does, again and again, to one wound."""

    amount: Typed
    every: Positive
    location: Location
    kind: DamageType
    wound: Positive | None = None  # the latest that it made, open or not
    rolled_at: Count = 0
    mean_from: Count | None = None  # only on a forecast's copy: the round from which fractions of the mean carry


class Remedy(Stored):
    """What cures a named condition."""

    number: Positive  # by which a treatment is aimed at it
    by: CureBy
    item: Name | None = None
    every: Positive = 1  # rounds from a failure to the next try


class NamedCondition(Tagged, tag="named"):
    name: Name
    starts: Count
    ends: Count | None = None
    penalty: Skill = 0
    fatal: bool = False
    harm: Harm | None = None
    remedy: Remedy | None = None


class Definition(Stored):
    """A named condition's options as the referee typed them, which a game may keep. None is an option left out."""

    name: Name
    onset: Typed | None = None
    lasts: Typed | None = None
    penalty: Skill | None = None
    damage: Typed | None = None
    every: Typed | None = None
    location: Location | None = None
    kind: DamageType | None = None
    fatal: bool | None = None
    resist: Resistance | None = None
    cure: CureBy | None = None
    cure_item: Name | None = None


# Morrow


class Stabilised(Tagged, tag="stabilised"):
    pass


class ShockRelief(Tagged, tag="shock_relief"):
    """The volume put back since the shock deadline began."""

    volume: Count = 0


# Twilight


class BloodReplaced(Tagged, tag="blood_replaced"):
    """What has come back since the blood-loss wound was last 0: in all, and as each capped fluid."""

    total: Count = 0
    saline: Count = 0
    plasma: Count = 0


class ChestLevel(Tagged, tag="chest_level"):
    """As last settled, blood loss included, so that a rise can be noticed."""

    level: Positive


class Knockout(Stored):
    """A level that put someone out of action, and the hit that brought it, unless it crept up."""

    location: Location
    level: Positive
    wound: Positive | None = None


class OutOfAction(Tagged, tag="out_of_action"):
    until: Count
    must_rouse: bool = False  # waking takes a CON roll
    causes: Annotated[list[Knockout], Meta(max_length=limits.BATCH)] = []  # for a strike; empty if not known


class LooseDressing(Tagged, tag="loose_dressing"):
    location: Location
    due: Count


class SurgerySetup(Tagged, tag="surgery_setup"):
    """A surgery has begun, and its haemostats do not hold yet."""

    due: Count


class Haemostats(Tagged, tag="haemostats"):
    until: Count = 0
    spent: Count = 0  # rounds since the last hit, those up to `until` included


class Dose(Tagged, tag="dose"):
    until: Count
    activity: Activity = "resting"
    paused: dict[Activity, Positive] = {}  # the rounds left on each count of exertion that is not running


class Exertion(Tagged, tag="exertion"):
    activity: Activity
    due: Count


Condition = (
    Deadline
    | Acted
    | NamedCondition
    | Stabilised
    | ShockRelief
    | BloodReplaced
    | ChestLevel
    | OutOfAction
    | LooseDressing
    | SurgerySetup
    | Haemostats
    | Dose
    | Exertion
)
