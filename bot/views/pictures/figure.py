"""The parts of the drawn figure. It faces the reader, so its right is on the picture's left."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from PIL import ImageChops

from bot.views.pictures.canvas import WIDTH, Ink, Point, Sketch, Stamp

CENTRE = WIDTH // 2
_FILLS = (Ink.UNHURT, Ink.LIGHT, Ink.HAMPERING, Ink.GRAVE, Ink.WORST)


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


# fmt: off
_ARM = [(45, 84), (49, 82), (64, 90), (71, 120), (78, 150), (87, 176), (90, 198), (97, 212), (94, 230), (80, 230),
        (74, 214), (73, 202), (58, 168), (53, 146), (44, 124)]
_LEG = [(3, 234), (6, 229), (38, 215), (43, 217), (44, 256), (38, 298), (39, 324), (32, 362), (42, 376), (40, 383),
        (13, 383), (12, 374), (14, 360), (9, 326), (10, 298), (4, 262)]
_OUTLINES = {
    "head": _whole([(12, 17), (25, 29), (24, 54), (15, 70), (6, 75)]),
    "chest": _whole([(10, 79), (34, 80), (41, 83), (39, 112), (40, 132), (36, 152), (35, 157), (28, 157)]),
    "abdomen": _whole([(28, 162), (35, 162), (35, 170), (37, 188), (41, 206), (39, 211), (8, 224)]),
    "left_arm": _rounded(_ARM),
    "right_arm": _rounded(_mirrored(_ARM)),
    "left_leg": _rounded(_LEG),
    "right_leg": _rounded(_mirrored(_LEG)),
}
# fmt: on


def _pattern(outline: Sequence[Point], severity: int) -> Sketch:
    """Dots, stripes or a mesh to cut out of a fill, so that severity does not rest on colour."""
    sketch = Sketch.around(outline, 4)
    xs, ys = [round(x) for x, _ in outline], [round(y) for _, y in outline]
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    height = bottom - top
    if severity == 1:
        for row, y in enumerate(range(top, bottom, 7)):
            for x in range(left + row % 2 * 7, right, 14):
                sketch.dot((x, y), 1.6, fill=140)
    elif severity in (2, 3):
        for x in range(left - height, right, 13):
            sketch.line([(x, bottom), (x + height, top)], 2, fill=140)
            if severity == 3:
                sketch.line([(x, top), (x + height, bottom)], 2, fill=140)
    return sketch


@cache
def part(location: str, severity: int, lost: bool) -> tuple[Stamp, ...]:
    """A location's layers, lowest first. A lost one is an empty, broken outline."""
    outline = _OUTLINES[location]
    if lost:
        return (Sketch.around(outline, 4).dashes(outline, 2.5, 5, 7).stamp(Ink.TEXT),)
    edge = Sketch.around(outline, 4).polygon(outline).line(outline, 2)
    inside = Sketch.around(outline, 4).polygon(outline).line(outline, 2, fill=0)
    inside.image = ImageChops.subtract(inside.image, _pattern(outline, severity).image)
    return edge.stamp(Ink.TEXT if severity else Ink.RULE), inside.stamp(_FILLS[severity])


@cache
def aura(severity: int) -> tuple[Stamp, ...]:
    """The layers of a band round the whole figure, to go under its parts."""
    layers = []
    for reach, ink in ((9, Ink.TEXT), (8, _FILLS[severity]), (3.5, Ink.HALO)):
        sketch = Sketch.around([point for outline in _OUTLINES.values() for point in outline], 11)
        for outline in _OUTLINES.values():
            sketch.polygon(outline).line(outline, 2 * reach)
        layers.append(sketch.stamp(ink))
    return tuple(layers)


@cache
def drop(radius: int, ink: Ink) -> Stamp:
    """The bleeding mark, centred on the origin."""
    low = radius * 0.4
    tip = [(0, low - radius * 2), (radius * 0.85, low - radius / 2), (-radius * 0.85, low - radius / 2)]
    return Sketch.around([(0, 0)], 2 * radius).dot((0, low), radius).polygon(tip).stamp(ink)
