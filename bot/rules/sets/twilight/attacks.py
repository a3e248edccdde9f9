"""C13 in Twilight: the task for a shot."""

from bot.errors import Refusal
from bot.rules.dice.expressions import Check
from bot.rules.interface.checks import SkillCheck
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import AttackRules
from bot.rules.model.state import Character
from bot.rules.sets.twilight import body


class TwilightAttacks(AttackRules):
    weapon_attribute = "str"

    def attack_check(self, ctx: RulesContext, c: Character, asked: SkillCheck) -> Check:
        if c.body.holding and all(body.amputated(c, arm) for arm in c.body.holding):
            raise Refusal(f"{c.name} has lost both arms, and cannot attack.")
        return self.skill_check(ctx, c, asked._replace(attribute=asked.attribute or self.weapon_attribute))
