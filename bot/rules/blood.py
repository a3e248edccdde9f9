"""Losing blood and getting it back: the part that both rule sets share."""

from bisect import bisect_left

from bot.rules.ruleset import Play, Rate
from bot.rules.state import CONTROLS, TRAIL_POINTS, Character, Control, Flow, Part


def mark(c: Character) -> None:
    """Note a corner of the blood chart. Steady bleeding has none, so the trail is the same however time is stepped."""
    point = (c.now, c.missing)
    if not c.trail or c.trail[-1] != point:
        c.trail.append(point)
        del c.trail[:-TRAIL_POINTS]


def set_level(c: Character, lost: int, expander: int) -> None:
    """Change the blood at a stroke. Real blood pushes expander out."""
    mark(c)
    c.lost = lost
    c.expander = min(expander, lost)
    if not lost:
        c.total_lost = c.saline_given = c.plasma_given = 0
        for part in c.parts.values():  # all that these wounds cost is back, so a strike owes none of it
            for wound in part.wounds + part.closed:
                wound.blood, wound.bled_before = 0, part.bled
    mark(c)


def restore(c: Character, amount: int) -> None:
    set_level(c, max(0, c.lost - amount), c.expander)


def _drain(play: Play, c: Character, amount: int) -> int:
    full = play.rules.blood_max(c)
    amount = amount if full is None else min(amount, full - c.lost)
    c.lost += amount
    c.total_lost += amount
    return amount


def lose(play: Play, c: Character, amount: int) -> int:
    """Take blood at a stroke, and return how much there was to take."""
    mark(c)
    amount = _drain(play, c, amount)
    mark(c)
    return amount


def charge(play: Play, c: Character) -> bool:
    """Charge all the bleeding that has come due, and say whether there was any."""
    charged = False
    for part in c.parts.values():
        flow = part.flow
        if flow and flow.due <= c.now:
            ticks = (c.now - flow.due) // flow.every + 1
            flow.due += ticks * flow.every
            amount = _drain(play, c, ticks * flow.amount)
            part.bled += amount
            play.bled[c.id] += amount
            charged = True
    return charged


def due_by(flows: list[Flow], when: int) -> int:
    return sum([((when - flow.due) // flow.every + 1) * flow.amount for flow in flows if flow.due <= when])


def when_lost(flows: list[Flow], amount: int) -> int:
    """The first round by which these flows will have taken this much."""
    latest = min([flow.due + (amount - 1) // flow.amount * flow.every for flow in flows])
    if len(flows) == 1:
        return latest
    earliest = min([flow.due for flow in flows])
    return earliest + bisect_left(range(earliest, latest), amount, key=lambda when: due_by(flows, when))


def set_rate(c: Character, part: Part, rate: Rate | None, *, keep_count: bool) -> None:
    flow = part.flow
    if rate == ((flow.amount, flow.every) if flow else None):
        return
    mark(c)
    if rate is None:
        part.flow = None
    else:
        part.flow = Flow(*rate, flow.due if flow and keep_count else max(c.now, c.clamped_until) + rate[1])


def hold(part: Part, control: Control) -> None:
    """Slow or stop a location's bleeding, unless something better already does."""
    part.control = max(part.control, control, key=CONTROLS.index)
    part.reopens_at = None


def reopen(part: Part) -> None:
    part.control = "open"
    part.reopens_at = None


def stop_all(c: Character) -> None:
    for part in c.parts.values():
        hold(part, "stopped")
