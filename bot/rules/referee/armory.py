"""What makes a valid weapon."""

import re

from bot import limits, names
from bot.errors import Refusal, quote
from bot.rules.dice import expressions
from bot.rules.model.state import Weapon
from bot.rules.model.types import DamageType

_FIGURES = re.compile(r"[-+ 0-9d]*[0-9][-+ 0-9d]*")  # an amount, though it may be past the limits


def reads_as_amount(text: str) -> bool:
    try:
        expressions.parse(text)
    except Refusal:
        return bool(_FIGURES.fullmatch(names.key(text)))
    return True


def checked(name: str, damage: str, kind: DamageType, hits: int) -> Weapon:
    name = names.name(name)
    if reads_as_amount(name):
        raise Refusal(f"{quote(name)} reads as an amount, so /damage could not tell them apart. Add a word to it.")
    limits.within("hits", hits, 1, limits.BATCH)
    return Weapon(name, str(expressions.parse(damage)), kind, hits)
