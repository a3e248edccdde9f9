"""Smooth shapes on a palette image, which encodes several times faster than RGB.

Each ink owns a run of palette entries that fade from the colour beneath it to its own, so a shape's
coverage maps straight to palette indexes and nothing is blended or quantised. Sizes are in pixels of
the picture, which a phone shows at half scale.
"""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from itertools import pairwise

from PIL import Image, ImageColor, ImageDraw

WIDTH = 660
MARGIN = 16

Point = tuple[float, float]
Box = tuple[int, int, int, int]

_SHADES = 16
_ALT_LIMIT = 1024
_PAPER = "#fbfaf7"
_TEXT = "#1d232b"


@dataclass(frozen=True)
class Picture:
    """A PNG file, and what it shows in words."""

    name: str
    png: bytes
    alt: str


class Ink(Enum):
    """A colour, and the colour that its edges fade into."""

    TEXT = (_TEXT, _PAPER)
    MUTED = ("#59626e", _PAPER)
    RULE = ("#a9b0b9", _PAPER)
    BLOOD = ("#b3141f", _PAPER)
    WASH = ("#f6dfdb", _PAPER)
    PAPER = (_PAPER, _PAPER)
    HALO = (_PAPER, _TEXT)
    UNHURT = ("#eef0f2", "#a9b0b9")
    LIGHT = ("#ffd970", _TEXT)
    HAMPERING = ("#f5963b", _TEXT)
    GRAVE = ("#d9423a", _TEXT)
    WORST = ("#42101f", _TEXT)


_PALETTE = bytes(
    round(under + (over - under) * shade / (_SHADES - 1))
    for ink in Ink
    for shade in range(_SHADES)
    for over, under in zip(*map(ImageColor.getrgb, ink.value), strict=True)
)
_FIRST = {ink: place * _SHADES for place, ink in enumerate(Ink)}
_SHADE = [round(coverage * (_SHADES - 1) / 255) for coverage in range(256)]
_INDEXES = {ink: bytes(first + shade for shade in _SHADE) for ink, first in _FIRST.items()}
_COVERED = bytes(255 if shade else 0 for shade in _SHADE)


@dataclass(frozen=True, slots=True)
class Stamp:
    """An inked shape. It never changes, so caches and threads may share it."""

    indexes: Image.Image
    covered: Image.Image
    left: int
    top: int

    @classmethod
    def of(cls, coverage: Image.Image, ink: Ink, left: int = 0, top: int = 0) -> "Stamp":
        # Translating bytes spares Image.point's cost per call, which dwarfs the work on a small shape.
        data = coverage.tobytes()
        indexes = Image.frombytes("L", coverage.size, data.translate(_INDEXES[ink]))
        return cls(indexes, Image.frombytes("L", coverage.size, data.translate(_COVERED)), left, top)

    @property
    def width(self) -> int:
        return self.indexes.width


class Sketch:
    """A shape drawn oversize within a box, then shrunk to smooth its edges. A fill of 0 erases."""

    def __init__(self, box: Box, scale: int = 4) -> None:
        self._left, self._top, right, bottom = box
        self._scale = scale
        self.image = Image.new("L", ((right - self._left) * scale, (bottom - self._top) * scale))
        self._draw = ImageDraw.Draw(self.image)

    @classmethod
    def around(cls, points: Sequence[Point], room: int, scale: int = 4) -> "Sketch":
        xs = [round(x) for x, _ in points]
        ys = [round(y) for _, y in points]
        return cls((min(xs) - room, min(ys) - room, max(xs) + room, max(ys) + room), scale)

    def _place(self, points: Sequence[Point]) -> list[Point]:
        return [((x - self._left) * self._scale, (y - self._top) * self._scale) for x, y in points]

    def dot(self, centre: Point, radius: float, fill: int = 255) -> "Sketch":
        return self.line([centre], 2 * radius, fill)

    def line(self, points: Sequence[Point], width: float, fill: int = 255) -> "Sketch":
        """Draw a line with round ends and corners."""
        placed = self._place(points)
        self._draw.line(placed, fill, round(width * self._scale))
        reach = (width * self._scale - 1) / 2
        for x, y in placed:
            self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), fill)
        return self

    def dashes(self, points: Sequence[Point], width: float, dash: float, gap: float) -> "Sketch":
        for piece in _dashes(points, dash, gap):
            self.line(piece, width)
        return self

    def polygon(self, points: Sequence[Point], fill: int = 255) -> "Sketch":
        self._draw.polygon(self._place(points), fill)
        return self

    def stamp(self, ink: Ink) -> Stamp:
        return Stamp.of(self.image.reduce(self._scale), ink, self._left, self._top)


def _dashes(points: Sequence[Point], dash: float, gap: float) -> Iterator[list[Point]]:
    """Cut a line into dashes, keeping their rhythm round corners."""
    piece = [points[0]]
    inked = True
    to_go = dash
    for start, end in pairwise(points):
        while (length := math.dist(start, end)) > to_go:
            share = to_go / length
            start = (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
            if inked:
                yield [*piece, start]
            piece, inked, to_go = [start], not inked, gap if inked else dash
        piece.append(end)
        to_go -= length
    if inked:
        yield piece


@cache
def cross(reach: int, ink: Ink) -> Stamp:
    """An X centred on the origin."""
    sketch = Sketch.around([(0, 0)], 2 * reach)
    for side in (-reach, reach):
        sketch.line([(-side, -reach), (side, reach)], reach * 0.6)
    return sketch.stamp(ink)


class Canvas:
    """One picture in the making."""

    def __init__(self, height: int) -> None:
        self._image = Image.new("L", (WIDTH, height), _INDEXES[Ink.PAPER][255])
        self._draw = ImageDraw.Draw(self._image)

    def put(self, stamp: Stamp, x: float = 0, y: float = 0) -> None:
        self._image.paste(stamp.indexes, (round(x) + stamp.left, round(y) + stamp.top), stamp.covered)

    def rule(self, start: Point, end: Point, ink: Ink) -> None:
        """Draw a thin level or upright line, `start` being its left or top."""
        box = (round(start[0]) - 1, round(start[1]) - 1, round(end[0]), round(end[1]))
        self._draw.rectangle(box, _INDEXES[ink][255])

    def fill(self, points: Sequence[Point], ink: Ink) -> None:
        self._draw.polygon(points, _INDEXES[ink][255])

    def finish(self, name: str, alt: str) -> Picture:
        self._image.putpalette(_PALETTE)
        file = io.BytesIO()
        self._image.save(file, "PNG", compress_level=1)
        return Picture(name, file.getvalue(), alt if len(alt) <= _ALT_LIMIT else alt[: _ALT_LIMIT - 1] + "…")
