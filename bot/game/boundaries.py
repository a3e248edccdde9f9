"""Ending rounds: the one way that time passes, and the boundary that falls by itself after a fight's last turn."""

import dataclasses
from collections.abc import Callable

from msgspec.structs import replace

from bot import names
from bot.game.audience import advice
from bot.game.context import GameContext
from bot.game.result import Result
from bot.game.viewer import Viewer
from bot.rules.care.watch import Halt, Watch
from bot.rules.combat import turns
from bot.rules.model.state import copies
from bot.rules.time import calendar, rounds
from bot.rules.treatment.treating import AlreadyActed

Action = Callable[[GameContext], Result | None]


def announced(ctx: GameContext) -> tuple[str, ...]:
    return ctx.pace.announced if ctx.pace.announced_at == ctx.game.elapsed else ()


def pass_time(
    ctx: GameContext,
    count: int,
    *,
    force: bool,
    care: bool = False,
    stop: rounds.StopWhen | None = None,
    finish: bool = False,
) -> Halt | None:
    """End up to `count` rounds. Every command, button and timed round passes time through here.

    Without `force` it stops short of a player's character's last chance or death, and returns why.
    """
    start = ctx.game.elapsed
    halt = None
    if care or not force:
        watch = Watch(ctx.rules_ctx, ctx.table().characters, list(announced(ctx)), with_care=care)
        halt = watch.run(count, force=force, finish=finish, stop=stop)
    else:
        rounds.advance(ctx.rules_ctx, count, stop)
    calendar.note_advance(ctx.game, ctx.game.elapsed - start, ctx.rules.round_seconds)
    if ctx.clock:  # the round that now begins gets its full time
        ctx.clock = ctx.clock._replace(due_ms=ctx.caller.now_ms + ctx.clock.every * 1000, idle=0)
    return halt


def hold_if_red(ctx: GameContext) -> bool:
    """Make a fight's boundary wait if it would kill, or take a last chance that one more treatment would give."""
    game = ctx.game
    trial = replace(game, characters=copies(game.characters), fight=game.fight and replace(game.fight))
    turns.hold(trial)
    red = bool(advice.stakes(Viewer(trial, ctx.rules, referee=False)))
    if red:
        turns.hold(game)
    return red


def whose_turn(ctx: GameContext) -> str:
    """For a refusal."""
    up = [c.name for c in ctx.turn_before.up] if ctx.turn_before else []
    return f"It is the turn of {names.listed(up)}." if up else "The round waits for the referee to end it."


def _last_turn_is_over(ctx: GameContext) -> bool:
    """A round in which nobody was ever awaited has no last turn, and is left to the referee."""
    if not ctx.turn or ctx.turn.up:
        return False
    return turns.is_held(ctx.game) or bool(ctx.turn_before and ctx.turn_before.up)


def play(ctx: GameContext, action: Action) -> Result:
    """Run an action. If it ends a fight's last turn, the boundary falls with it, unless that would be red."""
    elapsed = ctx.game.elapsed
    try:
        result = action(ctx) or Result()
    except AlreadyActed as refusal:
        refusal.text += f" {whose_turn(ctx)}"
        raise
    if not result.undoable or ctx.game.elapsed != elapsed:
        return result
    if not _last_turn_is_over(ctx) or hold_if_red(ctx) or result.in_peril:
        return result
    result = dataclasses.replace(result, boundary_at=len(ctx.events))
    pass_time(ctx, 1, force=True, care=ctx.clock is not None and ctx.pace.care)
    del ctx.turn
    return result
