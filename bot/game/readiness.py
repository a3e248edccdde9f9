"""Who is still awaited on a slow clock."""

from bot import limits
from bot.game.context import GameContext
from bot.store.records import Person


def slow_clock(ctx: GameContext) -> bool:
    return ctx.clock is not None and ctx.clock.every >= limits.READY_CLOCK


def mark(ctx: GameContext, user_id: int) -> Person:
    """A press is kept with the round that it was for, so that any advance outdates it."""
    return Person("ready", user_id, str(ctx.game.elapsed))


def seats(ctx: GameContext) -> list[list[int]]:
    """For each conscious, unfrozen character that has a player: that player, then any stand-in."""
    able = [c.id for c in ctx.game.characters if not (c.health.death or c.frozen or ctx.rules.unconscious(c))]
    players = {p.character_id: p.discord_id for p in ctx.people if p.role == "player"}
    stand_ins = {p.character_id: [p.discord_id] for p in ctx.people if p.role == "stand_in"}
    return [[players[each], *stand_ins.get(each, [])] for each in able if each in players]


def awaited(ctx: GameContext) -> int | None:
    """How many players have yet to press Ready, or None where there is no such button."""
    if not slow_clock(ctx) or not (taken := seats(ctx)):
        return None
    return len({seat[0] for seat in taken if not any(mark(ctx, user_id) in ctx.people for user_id in seat)})
