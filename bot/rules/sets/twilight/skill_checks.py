"""T4, for any skill."""

from typing import get_args

from bot.errors import Refusal
from bot.rules.dice.expressions import Check
from bot.rules.interface.checks import SkillCheck
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import Character
from bot.rules.model.types import AttributeName
from bot.rules.sets.twilight import body, tasks


def check(ctx: RulesContext, c: Character, asked: SkillCheck) -> Check:
    if asked.uses:
        raise Refusal("A Twilight: 2000 roll has no uses option: wounds lower the attribute. Leave it out.")
    attribute = asked.attribute or "agl"
    index = get_args(AttributeName).index(attribute)
    current = body.abilities(c)[index]
    normal = body.normal(c)[index]
    working = f"skill {asked.skill} + {attribute.upper()} {current}" + (f" of {normal}" if current != normal else "")
    return tasks.task(ctx, c, asked.difficulty or "average", asked.skill + current, working, asked.modifier)
