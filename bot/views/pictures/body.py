"""The body diagram: a figure between two columns of labels."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from bot.rules.interface.diagrams import Spot
from bot.rules.model.types import BodyName
from bot.views.pictures.canvas import MARGIN, WIDTH, Canvas, Ink, Picture, Sketch, Stamp, cross
from bot.views.pictures.figure import aura, drop, part
from bot.views.pictures.lettering import words
from bot.views.pictures.outlines import CENTRE, DRAWINGS

_TWO_MARKS = 186  # the width of "lost" and "bleeding" on one line


def body_diagram(spots: Sequence[Spot], body: BodyName = "human") -> Picture:
    """Draw a patient, each hurt location shaded and labelled."""
    drawing = DRAWINGS[body]
    canvas = Canvas(drawing.height)
    hurt = [spot for spot in spots if spot.severity or _facts(spot)]
    shapes = [aura(body, spot.severity) for spot in hurt if spot.location == "body"]
    shapes += [part(body, spot.location, spot.severity, spot.lost) for spot in spots if spot.location != "body"]
    for layer in chain(*shapes):
        canvas.put(layer)
    for spot in hurt:
        _mark(canvas, body, spot)
        _label(canvas, body, spot)
    if not hurt:
        canvas.put(words("No wounds", Ink.TEXT, 28, bold=True), MARGIN, 30)
    for side in ("left", "right"):
        caption = words(f"Patient's {side}", Ink.MUTED)
        on_the_left = drawing.places[f"{side}_leg"].side < 0
        canvas.put(caption, MARGIN if on_the_left else WIDTH - MARGIN - caption.width, drawing.height - 19)
    return canvas.finish("body.png", _describe(body, hurt, len(hurt) < len(spots)))


def _title(spot: Spot) -> str:
    return "Whole body" if spot.location == "body" else spot.name.capitalize()


def _facts(spot: Spot) -> list[str]:
    facts = (spot.figure, spot.word, "lost" if spot.lost else "", "bleeding" if spot.bleeding else "")
    return list(dict.fromkeys(filter(None, facts)))


def _describe(body: BodyName, hurt: Sequence[Spot], any_unhurt: bool) -> str:
    sentences = [f"{_title(spot)}: {', '.join(_facts(spot)) or 'hurt'}." for spot in hurt]
    if any_unhurt:
        sentences.append("Unhurt elsewhere." if hurt else "No wounds.")
    of = "" if body == "human" else f" of a {body}"
    return " ".join([f"Body diagram{of}, seen from {DRAWINGS[body].view}.", *sentences])


def _mark(canvas: Canvas, body: BodyName, spot: Spot) -> None:
    """Mark the part itself. A lost part that bleeds shows the drop, as its outline already tells the loss."""
    place = DRAWINGS[body].places[spot.location]
    x = CENTRE + place.side * place.mark[0]
    y = place.mark[1]
    if spot.bleeding:
        if not spot.lost and spot.location != "body":
            canvas.put(drop(11, Ink.HALO), x, y)
        canvas.put(drop(8, Ink.BLOOD), x, y)
    elif spot.lost:
        canvas.put(cross(6, Ink.TEXT), x, y)


@cache
def _pointer(body: BodyName, location: str) -> Stamp:
    place = DRAWINGS[body].places[location]
    points = [(CENTRE + place.side * x, y) for x, y in ((CENTRE - MARGIN - 2, place.y), *place.pointer)]
    return Sketch.around(points, 5).line(points, 1.5).dot(points[-1], 3.5).stamp(Ink.MUTED)


def _label(canvas: Canvas, body: BodyName, spot: Spot) -> None:
    """Write the name above the pointer's rule, the figure beside or below it, and then the word and marks."""
    drawing = DRAWINGS[body]
    place = drawing.places[spot.location]
    column = drawing.column
    left = MARGIN if place.side < 0 else WIDTH - MARGIN - column
    canvas.put(_pointer(body, spot.location))

    crowded = spot.location == "body" and len(spot.figure) > 7
    name = words("Body" if crowded else _title(spot), Ink.TEXT)
    canvas.put(name, left, place.y - 16)
    y = place.y + 17
    if not drawing.stacked:
        figure = words(spot.figure, Ink.TEXT, 28, bold=True, room=column - name.width - 2)
        canvas.put(figure, left + column - figure.width, place.y - 18)
    elif spot.figure:
        canvas.put(words(spot.figure, Ink.TEXT, 26, bold=True, room=column), left, y)
        y += 27

    if spot.word:
        canvas.put(words(spot.word, Ink.TEXT, 24, bold=True, room=column), left, y)
        y += 25
    if spot.lost and spot.word != "lost":
        left = min(left, WIDTH - MARGIN - _TWO_MARKS) if spot.bleeding else left
        canvas.put(cross(6, Ink.TEXT), left + 10, y + 1)
        canvas.put(words("lost", Ink.TEXT), left + 20, y)
        left += 72
    if spot.bleeding:
        canvas.put(drop(7, Ink.BLOOD), left + 10, y + 1)
        canvas.put(words("bleeding", Ink.BLOOD), left + 20, y)
