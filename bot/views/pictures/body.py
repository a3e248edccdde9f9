"""The body diagram: a figure between two columns of labels."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from bot.rules.diagrams import Spot
from bot.views.pictures.canvas import MARGIN, WIDTH, Canvas, Ink, Picture, Point, Sketch, Stamp, cross
from bot.views.pictures.figure import CENTRE, aura, drop, part
from bot.views.pictures.lettering import words

_HEIGHT = 430
_COLUMN = 206
_FOOT = 411


class _Place(NamedTuple):
    """Where a location's things go. Points are (distance from the centre line, y)."""

    side: int  # of the picture: -1 left, 1 right
    y: int  # of the rule under the label's first line
    pointer: tuple[Point, ...]  # how that rule goes on to the part
    mark: Point


_PLACES = {
    "head": _Place(-1, 44, ((25, 44),), (0, 46)),
    "chest": _Place(1, 44, ((60, 44), (25, 79)), (0, 118)),
    "right_arm": _Place(-1, 140, ((76, 140),), (69, 165)),
    "left_arm": _Place(1, 140, ((76, 140),), (69, 165)),
    "abdomen": _Place(-1, 238, ((76, 238), (40, 198)), (0, 191)),
    "body": _Place(1, 238, ((104, 238), (88, 256), (50, 256)), (74, 280)),
    "right_leg": _Place(-1, 334, ((37, 334),), (24, 270)),
    "left_leg": _Place(1, 334, ((37, 334),), (24, 270)),
}


def body_diagram(spots: Sequence[Spot]) -> Picture:
    """Draw a patient from the front, each hurt location shaded and labelled."""
    canvas = Canvas(_HEIGHT)
    hurt = [spot for spot in spots if spot.severity or _facts(spot)]
    shapes = [aura(spot.severity) for spot in hurt if spot.location == "body"]
    shapes += [part(spot.location, spot.severity, spot.lost) for spot in spots if spot.location != "body"]
    for layer in chain(*shapes):
        canvas.put(layer)
    for spot in hurt:
        _mark(canvas, spot)
        _label(canvas, spot)
    if not hurt:
        canvas.put(words("No wounds", Ink.TEXT, 28, bold=True), MARGIN, 30)
    canvas.put(words("Patient's right", Ink.MUTED), MARGIN, _FOOT)
    left = words("Patient's left", Ink.MUTED)
    canvas.put(left, WIDTH - MARGIN - left.width, _FOOT)
    return canvas.finish("body.png", _describe(hurt, len(hurt) < len(spots)))


def _title(spot: Spot) -> str:
    return "Whole body" if spot.location == "body" else spot.name.capitalize()


def _facts(spot: Spot) -> list[str]:
    facts = (spot.figure, spot.word, "lost" if spot.lost else "", "bleeding" if spot.bleeding else "")
    return list(dict.fromkeys(filter(None, facts)))


def _describe(hurt: Sequence[Spot], any_unhurt: bool) -> str:
    sentences = [f"{_title(spot)}: {', '.join(_facts(spot)) or 'hurt'}." for spot in hurt]
    if any_unhurt:
        sentences.append("Unhurt elsewhere." if hurt else "No wounds.")
    return " ".join(["Body diagram, seen from the front.", *sentences])


def _mark(canvas: Canvas, spot: Spot) -> None:
    """Mark the part itself. A lost part that bleeds shows the drop, as its outline already tells the loss."""
    place = _PLACES[spot.location]
    x, y = CENTRE + place.side * place.mark[0], place.mark[1]
    if spot.bleeding:
        if not spot.lost and spot.location != "body":
            canvas.put(drop(11, Ink.HALO), x, y)
        canvas.put(drop(8, Ink.BLOOD), x, y)
    elif spot.lost:
        canvas.put(cross(6, Ink.TEXT), x, y)


@cache
def _pointer(location: str) -> Stamp:
    place = _PLACES[location]
    points = [(CENTRE + place.side * x, y) for x, y in ((CENTRE - MARGIN - 2, place.y), *place.pointer)]
    return Sketch.around(points, 5).line(points, 1.5).dot(points[-1], 3.5).stamp(Ink.MUTED)


def _label(canvas: Canvas, spot: Spot) -> None:
    """Write the name and figure above the pointer's rule, and the word and marks below it."""
    place = _PLACES[spot.location]
    left = MARGIN if place.side < 0 else WIDTH - MARGIN - _COLUMN
    canvas.put(_pointer(spot.location))

    name = words("Body" if spot.location == "body" and len(spot.figure) > 7 else _title(spot), Ink.TEXT)
    figure = words(spot.figure, Ink.TEXT, 28, bold=True, room=_COLUMN - name.width - 2)
    canvas.put(name, left, place.y - 16)
    canvas.put(figure, left + _COLUMN - figure.width, place.y - 18)

    y = place.y + 17
    if spot.word:
        canvas.put(words(spot.word, Ink.TEXT, 24, bold=True, room=_COLUMN), left, y)
        y += 25
    if spot.lost and spot.word != "lost":
        canvas.put(cross(6, Ink.TEXT), left + 10, y + 1)
        canvas.put(words("lost", Ink.TEXT), left + 20, y)
        left += 72
    if spot.bleeding:
        canvas.put(drop(7, Ink.BLOOD), left + 10, y + 1)
        canvas.put(words("bleeding", Ink.BLOOD), left + 20, y)
