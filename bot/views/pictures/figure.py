"""The parts of the drawn figure, inked."""

from collections.abc import Sequence
from functools import cache

from PIL import ImageChops

from bot.rules.model.types import BodyName
from bot.views.pictures.canvas import Ink, Point, Sketch, Stamp
from bot.views.pictures.outlines import DRAWINGS

_FILLS = (Ink.UNHURT, Ink.LIGHT, Ink.HAMPERING, Ink.GRAVE, Ink.WORST)


def _pattern(outline: Sequence[Point], severity: int) -> Sketch:
    """Dots, stripes or a mesh to cut out of a fill, so that severity does not rest on colour."""
    sketch = Sketch.around(outline, 4)
    xs = [round(x) for x, _ in outline]
    ys = [round(y) for _, y in outline]
    left = min(xs)
    top = min(ys)
    right = max(xs)
    bottom = max(ys)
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
def part(body: BodyName, location: str, severity: int, lost: bool) -> tuple[Stamp, ...]:
    """A location's layers, lowest first. A lost one is an empty, broken outline."""
    outline = DRAWINGS[body].outlines[location]
    if lost:
        return (Sketch.around(outline, 4).dashes(outline, 2.5, 5, 7).stamp(Ink.TEXT),)
    edge = Sketch.around(outline, 4).polygon(outline).line(outline, 2)
    inside = Sketch.around(outline, 4).polygon(outline).line(outline, 2, fill=0)
    inside.image = ImageChops.subtract(inside.image, _pattern(outline, severity).image)
    return edge.stamp(Ink.TEXT if severity else Ink.RULE), inside.stamp(_FILLS[severity])


@cache
def aura(body: BodyName, severity: int) -> tuple[Stamp, ...]:
    """The layers of a band round the whole figure, to go under its parts."""
    outlines = DRAWINGS[body].outlines.values()
    layers = []
    for reach, ink in ((9, Ink.TEXT), (8, _FILLS[severity]), (3.5, Ink.HALO)):
        sketch = Sketch.around([point for outline in outlines for point in outline], 11)
        for outline in outlines:
            sketch.polygon(outline).line(outline, 2 * reach)
        layers.append(sketch.stamp(ink))
    return tuple(layers)


@cache
def drop(radius: int, ink: Ink) -> Stamp:
    """The bleeding mark, centred on the origin."""
    low = radius * 0.4
    tip = [(0, low - radius * 2), (radius * 0.85, low - radius / 2), (-radius * 0.85, low - radius / 2)]
    return Sketch.around([(0, 0)], 2 * radius).dot((0, low), radius).polygon(tip).stamp(ink)
