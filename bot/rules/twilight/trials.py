"""T4, for any skill."""

from typing import get_args

from bot.errors import Refusal
from bot.rules.checks import AttributeName, Trial
from bot.rules.dice import Check
from bot.rules.play import Play
from bot.rules.state import Character
from bot.rules.twilight import body, tasks


def check(play: Play, c: Character, trial: Trial) -> Check:
    if trial.uses:
        raise Refusal("A Twilight: 2000 roll has no uses option: wounds lower the attribute. Leave it out.")
    attribute = trial.attribute or "agl"
    index = get_args(AttributeName).index(attribute)
    current = body.abilities(c)[index]
    normal = body.normal(c)[index]
    working = f"skill {trial.skill} + {attribute.upper()} {current}" + (f" of {normal}" if current != normal else "")
    return tasks.task(play, c, trial.difficulty or "average", trial.skill + current, working, trial.modifier)
