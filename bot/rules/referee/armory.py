"""What makes a valid weapon."""

import re
from typing import cast, get_args

from msgspec.structs import replace

from bot import limits, names
from bot.errors import Refusal, quote
from bot.normalize import plain
from bot.rules.dice import expressions
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.state import Weapon
from bot.rules.model.types import DamageType

_FIGURES = re.compile(r"[-+ 0-9d]*[0-9][-+ 0-9d]*")  # an amount, though it may be past the limits
_OTHER_WORD = re.compile(r"[0-9(]*d[0-9%][-+*/x×()0-9d ]* ([a-z]{3,})(?: damage)?")
_TYPED = re.compile(rf"(.*[0-9%)\]]),? ?[(\[]?({'|'.join(get_args(DamageType))})[)\]]?(?: damage)?")


def amount_and_type(text: str, kind: DamageType | None = None) -> tuple[str, DamageType | None]:
    """Split “1d4+1 slashing”. `kind` is the type option, which must not contradict it."""
    if not (match := _TYPED.fullmatch(plain(text[:200]))):
        if other := _OTHER_WORD.fullmatch(plain(text[:200])):
            raise Refusal(f"{quote(other[1])} is not a type of damage. Write one of {', '.join(get_args(DamageType))}.")
        return text, kind
    if kind not in (None, match[2]):
        raise Refusal(f"{quote(text)} is {match[2]}, and type says {kind}. Give one of them.")
    return match[1], cast("DamageType", match[2])


def reads_as_amount(text: str) -> bool:
    try:
        expressions.parse(text)
    except Refusal:
        return bool(_FIGURES.fullmatch(names.key(text)))
    return True


def checked(rules: RuleSet, weapon: Weapon) -> Weapon:
    """The weapon as it is stored, or a refusal."""
    name = names.name(weapon.name)
    if reads_as_amount(name):
        raise Refusal(f"{quote(name)} reads as an amount, so /damage could not tell them apart. Add a word to it.")
    limits.within("hits", weapon.hits, 1, limits.BATCH)
    limits.within("skill", weapon.skill or 0, 0, limits.SKILL)
    if weapon.attribute and not rules.weapon_attribute:
        raise Refusal(f"A {rules.short_title} attack adds no attribute to its skill. Leave attribute out.")
    return replace(weapon, name=name, damage=str(expressions.parse(weapon.damage)))
