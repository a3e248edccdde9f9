"""T4: task rolls."""

from typing import get_args

from bot.errors import Refusal
from bot.rules.dice.expressions import Check, Grade
from bot.rules.interface.checks import SkillCheck
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import SkillRules
from bot.rules.model.state import Character
from bot.rules.model.types import AttributeName, CureBy, Difficulty, Resistance
from bot.rules.sets.twilight import body
from bot.rules.treatment.treating import require_surgeon

QUARTERS: dict[Difficulty, int] = {"easy": 16, "average": 8, "difficult": 4, "formidable": 2, "impossible": 1}
_STEPS = tuple(QUARTERS)
_FACTORS = dict(zip(_STEPS, "421½¼", strict=True))


def judge(face: int, target: int) -> Grade:
    if face == 1 or (face != 20 and face <= target):
        return "critical" if target - face >= 10 else "success"
    return "fumble" if face - target >= 10 else "failure"


def harder(difficulty: Difficulty, by: int = 1) -> Difficulty:
    return _STEPS[min(_STEPS.index(difficulty) + by, len(_STEPS) - 1)]


def task(ctx: RulesContext, c: Character, difficulty: Difficulty, asset: int, working: str, modifier: int = 0) -> Check:
    penalty = ctx.rules.penalty(c)
    working = f"{difficulty.capitalize()} ×{_FACTORS[difficulty]}: {working}"
    working += f", {modifier:+} modifier" if modifier else ""
    working += f", {-penalty:+} conditions" if penalty else ""
    return Check(20, (asset + modifier - penalty) * QUARTERS[difficulty] // 4, working, judge)


def con_task(ctx: RulesContext, c: Character, difficulty: Difficulty) -> Check:
    con = body.abilities(c).con
    return task(ctx, c, difficulty, con, f"CON {con}")


def trauma_aid(ctx: RulesContext, medic: Character, difficulty: Difficulty, modifier: int, note: str = "") -> Check:
    skill = medic.sheet.first_aid or 0
    edu = body.abilities(medic).edu
    working = f"Trauma Aid {skill} + EDU {edu}{'' if skill else ', a step harder untrained'}{note}"
    return task(ctx, medic, difficulty if skill else harder(difficulty), skill + edu, working, modifier)


def surgery(ctx: RulesContext, medic: Character, difficulty: Difficulty, modifier: int) -> Check:
    skill = medic.sheet.surgery or 0
    edu = body.abilities(medic).edu
    return task(ctx, medic, difficulty, skill + edu, f"Surgery {skill} + EDU {edu}", modifier)


def best(*checks: Check) -> Check:
    return max(checks, key=lambda each: each.target)


class TwilightSkills(SkillRules):
    cures = ("anyone", "first_aid", "surgery")

    def resistance(self, ctx: RulesContext, c: Character, difficulty: Resistance) -> Check:
        return con_task(ctx, c, difficulty)

    def cure_check(
        self, ctx: RulesContext, medic: Character, patient: Character, by: CureBy, modifier: int
    ) -> Check | None:
        if by == "surgery":
            require_surgeon(medic, patient)
            return surgery(ctx, medic, "average", modifier)
        return trauma_aid(ctx, medic, "average", modifier) if by == "first_aid" else None

    def skill_check(self, ctx: RulesContext, c: Character, asked: SkillCheck) -> Check:
        if asked.uses:
            raise Refusal("A Twilight: 2000 roll has no uses option: wounds lower the attribute. Leave it out.")
        attribute = asked.attribute or "agl"
        index = get_args(AttributeName).index(attribute)
        current = body.abilities(c)[index]
        normal = body.normal(c)[index]
        working = f"skill {asked.skill} + {attribute.upper()} {current}" + (
            f" of {normal}" if current != normal else ""
        )
        return task(ctx, c, asked.difficulty or "average", asked.skill + current, working, asked.modifier)

    def medical_skills(self, c: Character) -> tuple[int, ...]:
        edu = body.normal(c).edu
        first_aid, surgery = c.sheet.first_aid, c.sheet.surgery
        return first_aid + edu if first_aid else 0, surgery + edu if surgery else 0
