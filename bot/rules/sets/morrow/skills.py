"""M10: skill rolls, and who is fit to make one."""

from enum import IntEnum
from typing import Literal

from bot.errors import Refusal
from bot.rules.dice.expressions import Check, Grade
from bot.rules.interface.checks import SkillCheck
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import SkillRules
from bot.rules.model.state import Character
from bot.rules.model.types import CureBy, Resistance
from bot.rules.sets.morrow import bleeding, body
from bot.rules.treatment.treating import require_surgeon

SkillName = Literal["First Aid", "Medicine", "Surgery"]


class Effort(IntEnum):
    """How much a treatment asks of its medic."""

    BUTTON = 0  # as the Med Kit does
    FIRST_AID = 1
    SKILLED = 2


_RESISTANCE: dict[Resistance, tuple[int, str]] = {"easy": (20, "10"), "average": (10, "5"), "difficult": (5, "2½")}
_CURES: dict[CureBy, tuple[SkillName | None, Effort]] = {
    "anyone": (None, Effort.BUTTON),
    "first_aid": ("First Aid", Effort.FIRST_AID),
    "medicine": ("Medicine", Effort.SKILLED),
    "surgery": ("Surgery", Effort.SKILLED),
}


def judge(face: int, skill: int) -> Grade:
    if face >= 96 or face > max(skill, 5):
        return "failure"
    if face <= -(-skill // 20):
        return "critical"
    return "special" if face <= -(-skill // 5) else "success"


def flat(face: int, target: int) -> Grade:
    """Judge a machine's roll, which has no specials."""
    return "success" if face <= target else "failure"


def skill(c: Character, name: SkillName) -> int:
    sheet = c.sheet
    if name == "First Aid":
        return 30 if sheet.first_aid is None else sheet.first_aid
    if name == "Medicine":
        return 5 if sheet.medicine is None else sheet.medicine
    return sheet.surgery or 0


def roll(ctx: RulesContext, c: Character, name: str, target: int, modifier: int, halvings: list[str]) -> Check:
    """Any skill, with what blood loss and conditions do to it. `halvings` are the causes of further ones."""
    band = bleeding.band(c)
    changes = {"modifier": modifier, "blood loss": -10 if band == 21 else 0, "conditions": -ctx.rules.penalty(c)}
    halvings = [*halvings, "blood loss"] if band == 31 else halvings
    working = [f"{name} {target}", *(f"{change:+} {cause}" for cause, change in changes.items() if change)]
    working += [f"halved: {cause}" for cause in halvings]
    target += sum(changes.values())
    return Check(100, max(0, -(-target // 2 ** len(halvings))), ", ".join(working), judge)


def check(ctx: RulesContext, medic: Character, name: SkillName, modifier: int, *halved: str) -> Check:
    causes = (*halved, "head hurt" if body.one_point_left(ctx.game, medic, "head") else "")
    return roll(ctx, medic, name, skill(medic, name), modifier, [cause for cause in causes if cause])


def best(*checks: Check) -> Check:
    return max(checks, key=lambda each: each.target)


def hindrance(medic: Character, effort: Effort, on_self: bool) -> str | None:
    """Why a conscious medic cannot give a treatment that asks this much."""
    if body.disabled(medic, "chest"):
        return "has a disabled chest and can treat nobody"
    if body.incapacitated(medic) and not (on_self and effort <= Effort.FIRST_AID):
        return "is incapacitated, and may only use First Aid or the Med Kit, on themself"
    if effort > Effort.BUTTON and bleeding.band(medic) >= 41:
        return "has lost too much blood to use anything but the Med Kit"
    if effort > Effort.BUTTON and all(
        body.disabled(medic, arm) or body.maimed(medic, arm) for arm in medic.body.holding
    ):
        return "has the use of neither arm, and may only use the Med Kit"
    return None


def require_fit(medic: Character, patient: Character, effort: Effort) -> None:
    if reason := hindrance(medic, effort, medic is patient):
        raise Refusal(f"{medic.name} {reason}. /triage shows who is free.")


class MorrowSkills(SkillRules):
    cures = ("anyone", "first_aid", "medicine", "surgery")

    def resistance(self, ctx: RulesContext, c: Character, difficulty: Resistance) -> Check:
        halves, factor = _RESISTANCE[difficulty]
        return Check(100, -(-c.sheet.con * halves // 2), f"CON {c.sheet.con} ×{factor}", judge)

    def cure_check(
        self, ctx: RulesContext, medic: Character, patient: Character, by: CureBy, modifier: int
    ) -> Check | None:
        name, effort = _CURES[by]
        require_fit(medic, patient, effort)
        if name == "Surgery":
            require_surgeon(medic, patient)
        return check(ctx, medic, name, modifier) if name else None

    def skill_check(self, ctx: RulesContext, c: Character, asked: SkillCheck) -> Check:
        if asked.attribute or asked.difficulty:
            raise Refusal(
                "A Morrow Project roll has no attribute or difficulty. Use modifier to make it harder or easier."
            )
        if body.disabled(c, "chest"):
            raise Refusal(f"{c.name} can do nothing of consequence, with the {c.body.name('chest')} disabled.")
        if body.incapacitated(c):
            raise Refusal(
                f"{c.name} is incapacitated, and cannot use a skill. A heroic act is the referee's to rule on."
            )
        if bleeding.band(c) >= 41:
            raise Refusal(f"{c.name} has lost too much blood to use a skill. /triage shows what would help.")
        halvings = []
        if asked.uses:
            place = c.body.name(asked.uses)
            if body.disabled(c, asked.uses) or body.maimed(c, asked.uses):
                raise Refusal(f"{c.name} cannot use their disabled {place}. /status shows what they can do.")
            if body.one_point_left(ctx.game, c, asked.uses):
                halvings.append(f"{place} at one point")
        return roll(ctx, c, "skill", asked.skill, asked.modifier, halvings)

    def medical_skills(self, c: Character) -> tuple[int, ...]:
        return skill(c, "First Aid"), skill(c, "Medicine"), skill(c, "Surgery")
