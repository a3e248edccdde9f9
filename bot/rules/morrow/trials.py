"""M8 to M10, for any skill."""

from bot.errors import Refusal
from bot.rules.checks import Trial
from bot.rules.dice import Check
from bot.rules.morrow import bleeding, body, skills
from bot.rules.play import Play
from bot.rules.state import Character


def check(play: Play, c: Character, trial: Trial) -> Check:
    if trial.attribute or trial.difficulty:
        raise Refusal("A Morrow Project roll has no attribute or difficulty. Use modifier to make it harder or easier.")
    if body.disabled(c, "chest"):
        raise Refusal(f"{c.name} can do nothing of consequence, with the {c.body.name('chest')} disabled.")
    if body.incapacitated(c):
        raise Refusal(f"{c.name} is incapacitated, and cannot use a skill. A heroic act is the referee's to rule on.")
    if bleeding.band(c) >= 41:
        raise Refusal(f"{c.name} has lost too much blood to use a skill. /triage shows what would help.")
    halvings = []
    if trial.uses:
        place = c.body.name(trial.uses)
        if body.disabled(c, trial.uses) or body.maimed(c, trial.uses):
            raise Refusal(f"{c.name} cannot use their {place}: it is disabled. /status shows what they can do.")
        if body.one_point_left(play.game, c, trial.uses):
            halvings.append(f"{place} at one point")
    return skills.roll(play, c, "skill", trial.skill, trial.modifier, halvings)
