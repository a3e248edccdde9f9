"""Each body's drawing: the outline of every location, and where its label goes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.rules.model.types import BodyName
from bot.views.pictures.canvas import WIDTH, Point

CENTRE = WIDTH // 2


class Place(NamedTuple):
    """Where a location's things go. Points are (distance from the centre line, y)."""

    side: int  # of the picture: -1 left, 1 right
    y: int  # of the rule under the label's first line
    pointer: tuple[Point, ...]  # how that rule goes on to the part
    mark: Point


class Drawing(NamedTuple):
    view: str
    height: int
    column: int  # a label's width
    stacked: bool  # the figure has a line of its own, to leave room for long names and wide bodies
    outlines: Mapping[str, Sequence[Point]]
    places: Mapping[str, Place]


def _rounded(corners: Sequence[Point]) -> list[Point]:
    """Smooth a closed outline by cutting its corners (Chaikin's method), and centre it on the picture."""
    points = [(CENTRE + x, y) for x, y in corners]
    for _ in range(3):
        points = [
            (x + (next_x - x) * share, y + (next_y - y) * share)
            for (x, y), (next_x, next_y) in pairwise([*points, points[0]])
            for share in (0.25, 0.75)
        ]
    return [*points, points[0]]


def _mirrored(points: Sequence[Point]) -> list[Point]:
    return [(-x, y) for x, y in reversed(points)]


def _whole(half: Sequence[Point]) -> list[Point]:
    return _rounded([*half, *_mirrored(half)])


def _limbs(near: str, far: str, arm: Sequence[Point], leg: Sequence[Point]) -> dict[str, list[Point]]:
    """`near` is the patient's side that is on the picture's right."""
    return {
        f"{near}_arm": _rounded(arm),
        f"{far}_arm": _rounded(_mirrored(arm)),
        f"{near}_leg": _rounded(leg),
        f"{far}_leg": _rounded(_mirrored(leg)),
    }


# fmt: off
_HUMAN = Drawing(
    "the front", height=430, column=206, stacked=False,
    outlines={
        "head": _whole([(12, 17), (25, 29), (24, 54), (15, 70), (6, 75)]),
        "chest": _whole([(10, 79), (34, 80), (41, 83), (39, 112), (40, 132), (36, 152), (35, 157), (28, 157)]),
        "abdomen": _whole([(28, 162), (35, 162), (35, 170), (37, 188), (41, 206), (39, 211), (8, 224)]),
        **_limbs(
            "left", "right",
            [(45, 84), (49, 82), (64, 90), (71, 120), (78, 150), (87, 176), (90, 198), (97, 212), (94, 230),
             (80, 230), (74, 214), (73, 202), (58, 168), (53, 146), (44, 124)],
            [(3, 234), (6, 229), (38, 215), (43, 217), (44, 256), (38, 298), (39, 324), (32, 362), (42, 376),
             (40, 383), (13, 383), (12, 374), (14, 360), (9, 326), (10, 298), (4, 262)],
        ),
    },
    places={
        "head": Place(-1, 44, ((25, 44),), (0, 46)),
        "chest": Place(1, 44, ((60, 44), (25, 79)), (0, 118)),
        "right_arm": Place(-1, 140, ((76, 140),), (69, 165)),
        "left_arm": Place(1, 140, ((76, 140),), (69, 165)),
        "abdomen": Place(-1, 238, ((76, 238), (40, 198)), (0, 191)),
        "body": Place(1, 238, ((104, 238), (88, 256), (50, 256)), (74, 280)),
        "right_leg": Place(-1, 334, ((37, 334),), (24, 270)),
        "left_leg": Place(1, 334, ((37, 334),), (24, 270)),
    },
)

_QUADRUPED = Drawing(
    "above", height=490, column=180, stacked=True,
    outlines={
        "head": _whole([(7, 14), (13, 22), (15, 46), (25, 62), (48, 74), (50, 84), (25, 86), (20, 98), (20, 113),
                        (14, 114)]),
        "chest": _whole([(16, 119), (24, 119), (40, 140), (46, 175), (45, 215), (42, 240), (41, 246), (34, 246)]),
        "abdomen": _whole([(34, 251), (41, 251), (40, 262), (38, 290), (46, 325), (42, 362), (22, 382), (6, 386),
                           (6, 412), (12, 446), (2, 476)]),
        **_limbs(
            "right", "left",
            [(46, 142), (50, 138), (78, 146), (88, 122), (92, 100), (89, 82), (102, 72), (116, 82), (111, 102),
             (109, 132), (98, 174), (70, 188), (53, 194), (51, 188), (50, 162)],
            [(45, 296), (49, 291), (84, 302), (104, 330), (99, 366), (103, 400), (117, 426), (120, 446), (103, 452),
             (94, 436), (80, 402), (76, 374), (52, 368), (46, 366), (52, 328)],
        ),
    },
    places={
        "head": Place(-1, 42, ((15, 42),), (0, 72)),
        "chest": Place(1, 42, ((84, 42), (62, 104), (32, 130)), (0, 184)),
        "left_arm": Place(-1, 152, ((103, 152),), (74, 166)),
        "right_arm": Place(1, 152, ((103, 152),), (74, 166)),
        "abdomen": Place(-1, 262, ((40, 262),), (0, 316)),
        "body": Place(1, 262, ((49, 262),), (76, 236)),
        "left_leg": Place(-1, 372, ((101, 372),), (76, 334)),
        "right_leg": Place(1, 372, ((101, 372),), (76, 334)),
    },
)

_BIRD = Drawing(
    "the front", height=490, column=166, stacked=True,
    outlines={
        "head": _rounded([(-21, 66), (-20, 38), (0, 26), (18, 32), (24, 42), (52, 54), (50, 58), (22, 62), (18, 78),
                          (23, 96), (18, 99), (-18, 99), (-23, 96)]),
        "chest": _whole([(18, 104), (26, 104), (40, 130), (46, 172), (45, 202), (44, 208), (36, 208)]),
        "abdomen": _whole([(36, 213), (44, 213), (43, 224), (38, 262), (22, 300), (14, 322), (24, 384), (42, 440),
                           (32, 450), (12, 458)]),
        **_limbs(
            "left", "right",
            [(38, 114), (42, 110), (72, 104), (96, 76), (130, 56), (140, 60), (134, 92), (120, 108), (142, 114),
             (138, 132), (114, 144), (134, 158), (126, 174), (102, 172), (116, 196), (104, 206), (84, 192),
             (86, 222), (72, 226), (62, 204), (52, 206), (50, 200), (51, 168), (46, 134)],
            [(42, 268), (47, 262), (66, 282), (69, 312), (65, 326), (76, 368), (104, 374), (104, 382), (81, 381),
             (96, 404), (89, 409), (72, 388), (64, 410), (56, 407), (63, 372), (52, 330), (34, 316), (27, 304)],
        ),
    },
    places={
        "head": Place(-1, 42, ((19, 42),), (0, 62)),
        "chest": Place(1, 42, ((86, 42), (27, 108)), (0, 160)),
        "right_arm": Place(-1, 152, ((126, 152),), (84, 144)),
        "left_arm": Place(1, 152, ((126, 152),), (84, 144)),
        "abdomen": Place(-1, 262, ((96, 262), (76, 246), (40, 246)), (0, 254)),
        "body": Place(1, 262, ((96, 262), (76, 246), (49, 246)), (112, 236)),
        "right_leg": Place(-1, 372, ((116, 372), (96, 352), (72, 352)), (50, 298)),
        "left_leg": Place(1, 372, ((116, 372), (96, 352), (72, 352)), (50, 298)),
    },
)
# fmt: on

DRAWINGS: dict[BodyName, Drawing] = {"human": _HUMAN, "quadruped": _QUADRUPED, "bird": _BIRD}
