"""A skill roll that is no treatment."""

from typing import NamedTuple

from bot.rules.model.types import AttributeName, Difficulty, Location


class SkillCheck(NamedTuple):
    """What is rolled. Each rule set refuses the other's options."""

    skill: int
    modifier: int = 0
    uses: Location | None = None
    attribute: AttributeName | None = None
    difficulty: Difficulty | None = None
