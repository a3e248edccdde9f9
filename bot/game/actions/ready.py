"""Ready, for play by post."""

from bot import names
from bot.errors import Refusal
from bot.game import readiness
from bot.game.boundaries import whose_turn
from bot.game.context import GameContext
from bot.game.result import PRIVATE, Result


def press(ctx: GameContext, elapsed: int) -> Result:
    """The last press only makes the round due. The clock then plays it like any other, pauses and all."""
    if ctx.game.fight:
        raise Refusal(f"In a fight, turns take the place of Ready. {whose_turn(ctx)}")
    if not ctx.clock or not readiness.slow_clock(ctx):
        raise Refusal("No slow clock is running now, so nobody is awaited. The referee starts one with /round auto.")
    if elapsed != ctx.game.elapsed:
        raise Refusal(f"That button was for another round, and this is round {ctx.timeline.round:,}. Press the newest.")
    if not any(ctx.caller.user_id in seat for seat in readiness.seats(ctx).values()):
        way = " To move on without the players, press Next round." if ctx.referee else ""
        raise Refusal(f"You are not awaited: Ready is for players with a character who is free to act.{way}")
    mine = readiness.mark(ctx, ctx.caller.user_id)
    ctx.people = [p for p in ctx.people if p.role != "ready" or p.character_id == mine.character_id]
    if mine not in ctx.people:
        ctx.people.append(mine)
    if awaited := readiness.awaited(ctx):
        ctx.say(
            "You are ready. The round waits for {}.",
            quoted=names.listed([ctx.game.character(each).name for each in awaited]),
        )
    else:
        ctx.say("Everyone is ready, so the round falls now.")
        ctx.clock = ctx.clock._replace(due_ms=ctx.caller.now_ms)
    return PRIVATE
