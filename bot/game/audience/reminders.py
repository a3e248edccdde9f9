"""What a slow clock's reminder holds."""

from typing import NamedTuple

from bot.game.audience import turns
from bot.game.audience.scenes import GameHeader, header_of
from bot.game.context import GameContext


class Reminder(NamedTuple):
    header: GameHeader
    controls: turns.Controls | None
    pinged: turns.Pinged
    next_round_at: int


def reminder_of(ctx: GameContext) -> Reminder | None:
    """None if nobody is awaited, for a turn or for Ready, or if the game wants no pings."""
    header = header_of(ctx, ctx.table())
    controls = turns.controls(ctx)
    if not ctx.clock or not ctx.game.settings.pings or not (header.awaited or (controls and controls.up)):
        return None
    pinged = turns.to_ping(ctx, again=True) if controls else turns.Pinged(header.awaited or [])
    return Reminder(header, controls, pinged, ctx.clock.due_ms // 1000)
