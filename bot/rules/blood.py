"""Losing blood and getting it back: the part that both rule sets share."""

from bisect import bisect_left

from bot.rules.play import Play
from bot.rules.state import SPELLS_KEPT, TRAIL_POINTS, Character, Flow, Part, Spell
from bot.rules.terms import CONTROLS, Control

Rate = tuple[int, int]  # points, every so many rounds


def mark(c: Character) -> None:
    """Note a corner of the blood chart. A steady change has none, so the trail is the same however time is stepped."""
    point = (c.now, c.missing)
    if not c.trail or c.trail[-1] != point:
        c.trail.append(point)
        del c.trail[:-TRAIL_POINTS]


def _set(c: Character, lost: int, expander: int) -> None:
    c.lost = lost
    c.expander = min(expander, lost)
    if not lost:  # all that these wounds cost is back, so a strike owes none of it
        for part in c.parts.values():
            part.spells = []
            begin_spell(part)
            for wound in part.wounds + part.closed:
                wound.blood = 0


def set_level(c: Character, lost: int, expander: int) -> None:
    """Change the blood at a stroke. Real blood pushes expander out."""
    mark(c)
    _set(c, lost, expander)
    mark(c)


def restore(c: Character, amount: int, *, steadily: bool = False) -> None:
    if steadily and amount < c.lost:
        _set(c, c.lost - amount, c.expander)
    else:
        set_level(c, max(0, c.lost - amount), c.expander)


def _drain(play: Play, c: Character, amount: int) -> int:
    full = play.rules.blood_max(c)
    if full is not None:
        amount = min(amount, full - c.lost)
    c.lost += amount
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
            if part.spells:
                part.spells[-1].bled += amount
            play.bled[c.id] += amount
            charged = True
    return charged


def due_by(flows: list[Flow], when: int) -> int:
    total = 0
    for flow in flows:
        if flow.due <= when:
            total += ((when - flow.due) // flow.every + 1) * flow.amount
    return total


def when_lost(flows: list[Flow], amount: int) -> int:
    """The first round by which these flows will have taken this much."""
    latest = min([flow.due + (amount - 1) // flow.amount * flow.every for flow in flows])
    if len(flows) == 1:
        return latest
    earliest = min([flow.due for flow in flows])
    return earliest + bisect_left(range(earliest, latest), amount, key=lambda when: due_by(flows, when))


def begin_spell(part: Part) -> None:
    """The wounds here, or their rate, have changed."""
    if part.spells and not part.spells[-1].bled:
        part.spells.pop()
    if part.flow:
        part.spells.append(Spell({wound.number: wound.points for wound in part.wounds}, part.control))
        del part.spells[:-SPELLS_KEPT]


def set_rate(c: Character, part: Part, rate: Rate | None, *, keep_count: bool) -> None:
    flow = part.flow
    if rate == ((flow.amount, flow.every) if flow else None):
        return
    mark(c)
    if rate is None:
        part.flow = None
    elif flow and keep_count:
        part.flow = Flow(*rate, flow.due)
    else:
        part.flow = Flow(*rate, max(c.now, c.clamped_until) + rate[1])
    begin_spell(part)


def firmer(one: Control, other: Control) -> Control:
    return max(one, other, key=CONTROLS.index)


def hold(part: Part, control: Control) -> None:
    """Slow or stop a location's bleeding, unless something better already does."""
    part.control = firmer(part.control, control)


def stop_all(c: Character) -> None:
    for part in c.parts.values():
        hold(part, "stopped")
