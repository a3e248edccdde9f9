"""C13 in Morrow: the roll for a shot, impales and criticals."""

from dataclasses import replace

from bot.errors import Refusal
from bot.rules.dice.expressions import Amount, Check, Grade
from bot.rules.interface.checks import SkillCheck
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import AttackRules
from bot.rules.model.state import Character
from bot.rules.model.types import DamageType
from bot.rules.sets.morrow import body, skills


class MorrowAttacks(AttackRules):
    def attack_check(self, ctx: RulesContext, c: Character, asked: SkillCheck) -> Check:
        arms = [arm for arm in c.body.holding if not (body.disabled(c, arm) or body.maimed(c, arm))]
        if c.body.holding and not arms:
            raise Refusal(f"{c.name} has the use of neither arm, and cannot attack. /status shows what they can do.")
        better = min(arms, key=lambda arm: body.one_point_left(ctx.game, c, arm), default=None)
        check = self.skill_check(ctx, c, asked._replace(uses=better))
        return replace(check, working="") if check.working == f"skill {check.target}" else check  # nothing to explain

    def shot_damage(self, amount: Amount, kind: DamageType, grade: Grade) -> tuple[Amount, bool]:
        if grade == "critical":
            return Amount((), amount.most), True
        return amount + amount if grade == "special" and kind == "impaling" else amount, False

    def could_treat(self, c: Character, *, on_self: bool) -> bool:
        return not skills.hindrance(c, skills.Effort.BUTTON, on_self)
