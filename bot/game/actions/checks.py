"""/check: any skill roll, with what wounds do to it."""

from bot import limits
from bot.errors import Refusal
from bot.game import groups
from bot.game.context import GameContext
from bot.game.notices import SkillRolled
from bot.rules.dice import expressions
from bot.rules.interface.checks import SkillCheck
from bot.rules.model.state import Character
from bot.rules.treatment import treating


def check(ctx: GameContext, character: str | None, asked: SkillCheck, roll: int | None) -> None:
    ctx.require_own_dice(roll)
    members = groups.actors(ctx, character, "character", "roll for them")
    limits.within("skill", asked.skill, 0, limits.SKILL)
    limits.within("modifier", asked.modifier, -limits.SKILL, limits.SKILL)
    expressions.check_face(roll, ctx.rules.die)
    treating.require_location(ctx.rules, asked.uses)

    def throw(c: Character) -> None:
        if state := treating.inability(ctx.rules, c):
            raise Refusal(f"{c.name} is {state}, and cannot act. /status says more.")
        needed = ctx.rules.skill_check(ctx.rules_ctx, c, asked)
        ctx.events.append(SkillRolled(c.id, needed.throw(ctx.rules_ctx.dice, roll)))

    groups.each(ctx, members, throw)
