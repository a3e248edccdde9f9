"""/check: any skill roll, with what wounds do to it."""

from bot import limits
from bot.errors import Refusal
from bot.game.audience.notices import Checked
from bot.game.context import GameContext
from bot.rules import care, dice
from bot.rules.checks import Trial


def check(ctx: GameContext, character: str | None, trial: Trial, roll: int | None) -> None:
    ctx.require_own_dice(roll)
    c = ctx.actor(character, "character", "roll for them")
    limits.within("skill", trial.skill, 0, limits.SKILL)
    limits.within("modifier", trial.modifier, -limits.SKILL, limits.SKILL)
    dice.check_face(roll, ctx.rules.die)
    care.require_location(ctx.rules, trial.uses)
    if state := care.inability(ctx.rules, c):
        raise Refusal(f"{c.name} is {state}, and cannot act. /status says more.")
    ctx.events.append(Checked(c.id, ctx.rules.skill_check(ctx.play, c, trial).throw(ctx.play.dice, roll)))
