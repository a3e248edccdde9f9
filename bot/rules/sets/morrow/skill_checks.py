"""M8 to M10, for any skill."""

from bot.errors import Refusal
from bot.rules.dice.expressions import Check
from bot.rules.interface.checks import SkillCheck
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import Character
from bot.rules.sets.morrow import bleeding, body, skills


def check(ctx: RulesContext, c: Character, asked: SkillCheck) -> Check:
    if asked.attribute or asked.difficulty:
        raise Refusal("A Morrow Project roll has no attribute or difficulty. Use modifier to make it harder or easier.")
    if body.disabled(c, "chest"):
        raise Refusal(f"{c.name} can do nothing of consequence, with the {c.body.name('chest')} disabled.")
    if body.incapacitated(c):
        raise Refusal(f"{c.name} is incapacitated, and cannot use a skill. A heroic act is the referee's to rule on.")
    if bleeding.band(c) >= 41:
        raise Refusal(f"{c.name} has lost too much blood to use a skill. /triage shows what would help.")
    halvings = []
    if asked.uses:
        place = c.body.name(asked.uses)
        if body.disabled(c, asked.uses) or body.maimed(c, asked.uses):
            raise Refusal(f"{c.name} cannot use their {place}: it is disabled. /status shows what they can do.")
        if body.one_point_left(ctx.game, c, asked.uses):
            halvings.append(f"{place} at one point")
    return skills.roll(ctx, c, "skill", asked.skill, asked.modifier, halvings)
