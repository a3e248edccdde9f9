"""Losing blood and getting it back: the part that both rule sets share."""

from bisect import bisect_left

from bot.rules.interface.context import RulesContext
from bot.rules.model.state import BLEED_PERIODS_KEPT, TRAIL_POINTS, BleedPeriod, BleedRate, Character, Part
from bot.rules.model.types import CONTROLS, Control, Rate


def mark(c: Character) -> None:
    """Note a corner of the blood chart. A steady change has none, so the trail is the same however time is stepped."""
    point = (c.now, c.missing)
    if not c.health.trail or c.health.trail[-1] != point:
        c.health.trail.append(point)
        del c.health.trail[:-TRAIL_POINTS]


def _set(c: Character, lost: int, expander: int) -> None:
    c.health.lost = lost
    c.health.expander = min(expander, lost)
    if not lost:  # all that these wounds cost is back, so a strike owes none of it
        for part in c.health.parts.values():
            part.bleed_periods = []
            begin_bleed_period(part)
            for wound in part.wounds + part.closed:
                wound.blood = 0


def set_level(c: Character, lost: int, expander: int) -> None:
    """Change the blood at a stroke. Real blood pushes expander out."""
    mark(c)
    _set(c, lost, expander)
    mark(c)


def restore(c: Character, amount: int, *, steadily: bool = False) -> None:
    if steadily and amount < c.health.lost:
        _set(c, c.health.lost - amount, c.health.expander)
    else:
        set_level(c, max(0, c.health.lost - amount), c.health.expander)


def _drain(ctx: RulesContext, c: Character, amount: int) -> int:
    full = ctx.rules.blood_max(c)
    if full is not None:
        amount = min(amount, full - c.health.lost)
    c.health.lost += amount
    return amount


def lose(ctx: RulesContext, c: Character, amount: int) -> int:
    """Take blood at a stroke, and return how much there was to take."""
    mark(c)
    amount = _drain(ctx, c, amount)
    mark(c)
    return amount


def charge(ctx: RulesContext, c: Character) -> bool:
    """Charge all the bleeding that has come due, and say whether there was any."""
    charged = False
    for part in c.health.parts.values():
        bleed_rate = part.bleed_rate
        if bleed_rate and bleed_rate.due <= c.now:
            ticks = (c.now - bleed_rate.due) // bleed_rate.every + 1
            bleed_rate.due += ticks * bleed_rate.every
            amount = _drain(ctx, c, ticks * bleed_rate.amount)
            if part.bleed_periods:
                part.bleed_periods[-1].bled += amount
            ctx.bled[c.id] += amount
            charged = True
    return charged


def due_by(bleed_rates: list[BleedRate], when: int) -> int:
    total = 0
    for bleed_rate in bleed_rates:
        if bleed_rate.due <= when:
            total += ((when - bleed_rate.due) // bleed_rate.every + 1) * bleed_rate.amount
    return total


def when_lost(bleed_rates: list[BleedRate], amount: int) -> int:
    """The first round by which these flows will have taken this much."""
    latest = min([bleed_rate.due + (amount - 1) // bleed_rate.amount * bleed_rate.every for bleed_rate in bleed_rates])
    if len(bleed_rates) == 1:
        return latest
    earliest = min([bleed_rate.due for bleed_rate in bleed_rates])
    return earliest + bisect_left(range(earliest, latest), amount, key=lambda when: due_by(bleed_rates, when))


def begin_bleed_period(part: Part) -> None:
    """The wounds here, or their rate, have changed."""
    if part.bleed_periods and not part.bleed_periods[-1].bled:
        part.bleed_periods.pop()
    if part.bleed_rate:
        part.bleed_periods.append(BleedPeriod({wound.number: wound.points for wound in part.wounds}, part.control))
        del part.bleed_periods[:-BLEED_PERIODS_KEPT]


def set_rate(c: Character, part: Part, rate: Rate | None, *, keep_count: bool) -> None:
    bleed_rate = part.bleed_rate
    if rate == ((bleed_rate.amount, bleed_rate.every) if bleed_rate else None):
        return
    mark(c)
    if rate is None:
        part.bleed_rate = None
    elif bleed_rate and keep_count:
        part.bleed_rate = BleedRate(*rate, bleed_rate.due)
    else:
        part.bleed_rate = BleedRate(*rate, max(c.now, c.clamped_until) + rate[1])
    begin_bleed_period(part)


def firmer(one: Control, other: Control) -> Control:
    return max(one, other, key=CONTROLS.index)


def hold(part: Part, control: Control) -> None:
    """Slow or stop a location's bleeding, unless something better already does."""
    part.control = firmer(part.control, control)


def stop_all(c: Character) -> None:
    for part in c.health.parts.values():
        hold(part, "stopped")
