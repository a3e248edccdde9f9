"""The blood chart: blood lost rising through its thresholds, from the past into the forecast."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from bot.rules.interface.diagrams import Curve
from bot.views.pictures.canvas import MARGIN, WIDTH, Canvas, Ink, Picture, Point, Sketch, Stamp, cross
from bot.views.pictures.lettering import words
from bot.views.pictures.timeline import Timeline, duration

_HEIGHT = 384
_HEADLINE = 30
_TOP = 76
_BASE = 316
_LEFT = MARGIN + 4
_ROW = 26  # the least distance between threshold labels
_ROWS = (_BASE - _TOP) // _ROW + 1
_LEADER = 30  # between the plot and those labels
_GUTTER = 270  # their greatest width


def blood_chart(curve: Curve) -> Picture:
    """Draw blood lost against time."""
    canvas = Canvas(_HEIGHT)
    levels = _levels(curve)
    ceiling = max(1, _peak(curve), *(lost for lost, _ in levels))

    def height(lost: int) -> float:
        return _BASE - (_BASE - _TOP) * lost / ceiling

    labels = [_label(lost, name) for lost, name in levels]
    right = WIDTH - MARGIN - _LEADER - max((indent + name.width for _, indent, name in labels), default=0)

    seconds = curve.round_seconds
    timeline = Timeline.fit(_LEFT, right, -curve.past[0][0] * seconds, curve.future[-1][0] * seconds)
    past, future = (
        _thinned([(timeline.x(rounds * seconds), height(lost)) for rounds, lost in points])
        for points in (curve.past, curve.future)
    )

    canvas.fill([(past[0][0], _BASE), *past, (past[-1][0], _BASE)], Ink.WASH)
    heights = [round(height(lost)) for lost, _ in levels]
    for y, row, (number, indent, name) in zip(heights, _spread(heights), labels, strict=True):
        canvas.rule((_LEFT, y), (right, y), Ink.RULE)
        canvas.put(_leader(row - y), right, y)
        canvas.put(number, right + _LEADER + indent - 4 - number.width, row)
        canvas.put(name, right + _LEADER + indent, row)
    _draw_axis(canvas, timeline)

    canvas.put(Sketch.around(past, 4, scale=2).line(past, 5).stamp(Ink.BLOOD))
    canvas.put(Sketch.around(future, 4, scale=2).dashes(future, 4, 9, 11).stamp(Ink.BLOOD))
    canvas.put(_disc(8, Ink.BLOOD), *past[-1])
    if curve.dies_in is not None:
        canvas.put(_disc(14, Ink.PAPER), *future[-1])
        canvas.put(cross(9, Ink.TEXT), *future[-1])
    _draw_headline(canvas, curve)
    return canvas.finish("blood.png", _describe(curve))


def _peak(curve: Curve) -> int:
    return max(lost for _, lost in curve.past + curve.future)


def _levels(curve: Curve) -> list[tuple[int, str]]:
    """The lines to label: the thresholds, and the curve's peak if that is well above them and so sets the scale."""
    levels = list(curve.thresholds[1 - _ROWS :])
    if _peak(curve) > (levels[-1][0] * 1.25 if levels else 0):
        levels.append((_peak(curve), "peak"))
    return levels


def _label(lost: int, name: str) -> tuple[Stamp, int, Stamp]:
    """A level's number, the indent of its name, and the name. Numbers of one and two digits line up."""
    number = words(f"{lost:,}", Ink.TEXT, bold=True, room=110)
    indent = max(number.width, 32) + 4
    return number, indent, words(name, Ink.TEXT, room=_GUTTER - indent)


def _thinned(points: Sequence[Point]) -> list[Point]:
    """Keep the ends and extremes of each few pixels' width, so that a long history costs little more to draw."""
    kept: list[Point] = []
    for _, group in groupby(points, lambda point: point[0] // 3):
        column = list(group)
        ys = [y for _, y in column]
        kept += [column[i] for i in sorted({0, ys.index(min(ys)), ys.index(max(ys)), len(ys) - 1})]
    return kept


def _spread(heights: Sequence[int]) -> list[int]:
    """Move labels, given lowest first, a row apart within the plot. A crowd centres on its lines."""
    crowds: list[list[int]] = []  # for each label, where it would have its crowd's lowest label stand

    def foot(crowd: Sequence[int]) -> int:
        return min(_BASE, max(sum(crowd) // len(crowd), _TOP + (len(crowd) - 1) * _ROW))

    for y in heights:
        crowd = [y]
        while crowds and foot(crowd) > foot(crowds[-1]) - len(crowds[-1]) * _ROW:
            below = crowds.pop()
            crowd = below + [wish + len(below) * _ROW for wish in crowd]
        crowds.append(crowd)
    return [foot(crowd) - place * _ROW for crowd in crowds for place in range(len(crowd))]


@lru_cache(maxsize=512)
def _leader(fall: int) -> Stamp:
    points = [(0, 0), (_LEADER - 10, fall), (_LEADER - 4, fall)]
    return Sketch.around(points, 2, scale=3).line(points, 2).stamp(Ink.RULE)


@cache
def _disc(radius: int, ink: Ink) -> Stamp:
    return Sketch.around([(0, 0)], radius + 1).dot((0, 0), radius).stamp(ink)


def _draw_axis(canvas: Canvas, timeline: Timeline) -> None:
    canvas.rule((timeline.left, _BASE), (timeline.right, _BASE), Ink.MUTED)
    canvas.rule((timeline.now, _TOP - 20), (timeline.now, _BASE + 8), Ink.TEXT)
    labels = [(timeline.now, words("now", Ink.TEXT, bold=True))]
    for x, text in timeline.ticks():
        canvas.rule((x, _BASE), (x, _BASE + 8), Ink.MUTED)
        labels.append((x, words(text, Ink.MUTED)))
    for x, label in labels:
        canvas.put(label, min(max(MARGIN, x - label.width / 2), WIDTH - MARGIN - label.width), _BASE + 25)
    if timeline.broken:
        note = words("past and forecast differ in scale", Ink.MUTED, 18)
        canvas.put(note, MARGIN, _BASE + 49)


def _outlook(curve: Curve) -> str:
    rounds, lost = curve.future[-1]
    span = duration(rounds * curve.round_seconds)
    if curve.dies_in is not None:
        return f"{'likely ' if curve.rolled else ''}dies in {span}" if rounds else "dies now"
    return f"{lost:,} in {span}" if rounds else "not worsening"


def _draw_headline(canvas: Canvas, curve: Curve) -> None:
    title = words(f"Blood lost: {curve.past[-1][1]:,}", Ink.TEXT, 28, bold=True, room=290)
    canvas.put(title, MARGIN, _HEADLINE)
    if curve.dies_in is None:
        prefix = "forecast " if curve.future[-1][0] else ""
        outlook = words(prefix + _outlook(curve), Ink.MUTED, 24, room=WIDTH - 2 * MARGIN - title.width - 20)
    else:
        outlook = words(_outlook(curve), Ink.BLOOD, 28, bold=True, room=290)
        canvas.put(cross(9, Ink.TEXT), WIDTH - MARGIN - outlook.width - 18, _HEADLINE + 1)
    canvas.put(outlook, WIDTH - MARGIN - outlook.width, _HEADLINE)


def _describe(curve: Curve) -> str:
    (start, first) = curve.past[0]
    (_, now) = curve.past[-1]
    history = f", from {first:,} as of {duration(-start * curve.round_seconds)} ago" if start else ""
    sentences = [f"Chart of blood lost over time: {now:,} now{history}.", f"Forecast: {_outlook(curve)}."]
    if curve.thresholds:
        levels = (f"{name} at {lost:,}{' (reached)' if now >= lost else ''}" for lost, name in curve.thresholds)
        sentences.append(f"Thresholds: {'; '.join(levels)}.")
    return " ".join(sentences)
