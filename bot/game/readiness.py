"""Who is still awaited on a slow clock outside a fight, and when a slow clock reminds them."""

from bot import limits
from bot.game.context import GameContext
from bot.store.records import Clock, Person


def slow_clock(ctx: GameContext) -> bool:
    return ctx.clock is not None and ctx.clock.every >= limits.READY_CLOCK


def reminder_in(clock: Clock, now: float) -> float | None:
    """Seconds until a quarter of a slow round is left. One that has been missed is not made up, so none comes twice."""
    wait = clock.due_ms / 1000 - clock.every / 4 - now
    return wait if clock.every >= limits.READY_CLOCK and wait > 1 else None


def mark(ctx: GameContext, user_id: int) -> Person:
    """A press is kept with the round that it was for, so that any advance outdates it."""
    return Person("ready", user_id, str(ctx.game.elapsed))


def seats(ctx: GameContext) -> dict[str, list[int]]:
    """For each character with a player who is conscious, unfrozen and not at work: that player, then any stand-in."""
    players = {p.character_id: p.discord_id for p in ctx.people if p.role == "player"}
    stand_ins = {p.character_id: [p.discord_id] for p in ctx.people if p.role == "stand_in"}
    return {
        c.id: [players[c.id], *stand_ins.get(c.id, [])]
        for c in ctx.game.characters
        if c.id in players and not (c.health.death or c.frozen or ctx.rules.unconscious(c) or ctx.game.work_of(c))
    }


def awaited(ctx: GameContext) -> list[str] | None:
    """The characters whose players have yet to press Ready, or None where there is no such button."""
    if ctx.game.fight or not slow_clock(ctx) or not (taken := seats(ctx)):
        return None
    return [who for who, seat in taken.items() if not any(mark(ctx, user_id) in ctx.people for user_id in seat)]
