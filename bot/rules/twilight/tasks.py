"""T4: task rolls."""

from typing import Literal

from bot.rules.dice import Check, Grade
from bot.rules.state import Character
from bot.rules.twilight import body

Difficulty = Literal["Easy", "Average", "Difficult", "Formidable", "Impossible"]
QUARTERS: dict[Difficulty, int] = {"Easy": 16, "Average": 8, "Difficult": 4, "Formidable": 2, "Impossible": 1}
HARDER: dict[Difficulty, Difficulty] = {"Easy": "Average", "Average": "Difficult", "Difficult": "Formidable"}


def judge(face: int, target: int) -> Grade:
    if face == 1 or (face != 20 and face <= target):
        return "critical" if target - face >= 10 else "success"
    return "fumble" if face - target >= 10 else "failure"


def task(difficulty: Difficulty, asset: int, working: str, modifier: int = 0) -> Check:
    working = f"{difficulty}: {working}" + (f", {modifier:+} modifier" if modifier else "")
    return Check(20, (asset + modifier) * QUARTERS[difficulty] // 4, working, judge)


def trauma_aid(medic: Character, difficulty: Difficulty, modifier: int) -> Check:
    skill, edu = medic.sheet.first_aid or 0, body.abilities(medic).edu
    working = f"Trauma Aid {skill} + EDU {edu}" + ("" if skill else ", a step harder untrained")
    return task(difficulty if skill else HARDER[difficulty], skill + edu, working, modifier)


def surgery(medic: Character, difficulty: Difficulty, modifier: int) -> Check:
    skill, edu = medic.sheet.surgery or 0, body.abilities(medic).edu
    return task(difficulty, skill + edu, f"Surgery {skill} + EDU {edu}", modifier)


def best(*checks: Check) -> Check:
    return max(checks, key=lambda each: each.target)
