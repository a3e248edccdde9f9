"""The data behind a patient card's two pictures, the same for either rule set."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Spot:
    """One location of the body diagram."""

    location: str  # head, chest, abdomen, left_arm, right_arm, left_leg, right_leg, and in some games body
    name: str  # as the patient's body calls it
    figure: str  # damage, as "dmg 6/7" or "12"; empty when unhurt
    word: str  # at most 12 letters, such as "disabled" or "serious"; empty when unhurt
    severity: int  # 0 unhurt, 1 light, 2 hampering, 3 grave, 4 the worst
    bleeding: bool
    lost: bool  # maimed or amputated


@dataclass(frozen=True, slots=True)
class Curve:
    """Blood lost against time. A point is (rounds from now, blood lost); lines between points are straight."""

    past: tuple[tuple[int, int], ...]  # oldest first, ending at round 0; two points on one round are a jump
    future: tuple[tuple[int, int], ...]  # from round 0; that point alone when nothing can worsen
    thresholds: tuple[tuple[int, str], ...]  # (blood lost, what it brings), rising; labels of at most 18 letters
    dies_in: int | None  # when set, the round of the last future point
    round_seconds: int
    rolled: bool = False  # the future is that of a condition's dice at their mean
