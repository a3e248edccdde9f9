"""M10: skill rolls, and who is fit to make one."""

from typing import Literal

from bot.errors import Refusal
from bot.rules.dice import Check, Grade
from bot.rules.morrow import bleeding, body
from bot.rules.state import ARMS, Character, Game

SkillName = Literal["First Aid", "Medicine", "Surgery"]


def judge(face: int, skill: int) -> Grade:
    if face >= 96 or face > max(skill, 5):
        return "failure"
    if face <= -(-skill // 20):
        return "critical"
    return "special" if face <= -(-skill // 5) else "success"


def skill(c: Character, name: SkillName) -> int:
    sheet = c.sheet
    if name == "First Aid":
        return 30 if sheet.first_aid is None else sheet.first_aid
    if name == "Medicine":
        return 5 if sheet.medicine is None else sheet.medicine
    return sheet.surgery or 0


def check(game: Game, medic: Character, name: SkillName, modifier: int, halved: str = "") -> Check:
    target, band = skill(medic, name), bleeding.band(medic)
    working = [f"{name} {target}"]
    if modifier:
        target += modifier
        working.append(f"{modifier:+} modifier")
    if band == 21:
        target -= 10
        working.append("-10 blood loss")
    causes = (
        halved,
        "blood loss" if band == 31 else "",
        "head hurt" if body.one_point_left(game, medic, "head") else "",
    )
    halvings = [f"halved: {cause}" for cause in causes if cause]
    return Check(100, max(0, -(-target // 2 ** len(halvings))), ", ".join(working + halvings), judge)


def best(*checks: Check) -> Check:
    return max(checks, key=lambda each: each.target)


def hindrance(medic: Character, kind: str, on_self: bool) -> str | None:
    """Why a conscious medic cannot give this kind of treatment."""
    if body.disabled(medic, "chest"):
        return "has a disabled chest and can treat nobody"
    if body.incapacitated(medic) and not (on_self and kind in ("firstaid", "medkit")):
        return "is incapacitated, and may only use First Aid or the Med Kit, on themself"
    if kind != "medkit" and bleeding.band(medic) >= 41:
        return "has lost too much blood to use anything but the Med Kit"
    if kind != "medkit" and all(body.disabled(medic, arm) or body.maimed(medic, arm) for arm in ARMS):
        return "has the use of neither arm, and may only use the Med Kit"
    return None


def require_fit(medic: Character, patient: Character, kind: str) -> None:
    if reason := hindrance(medic, kind, medic is patient):
        raise Refusal(f"{medic.name} {reason}. /triage shows who is free.")
