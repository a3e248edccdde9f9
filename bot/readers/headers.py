"""Which figure a column holds, by its header."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.errors import Refusal, quote
from bot.normalize import plain
from bot.readers.cells import KILOGRAMS
from bot.rules.model.figures import Figures

OWN = {field.replace("_", ""): field for field in ("name", *Figures._fields)} | {
    "str": "strength",
    "armour": "armor",
    "traumaaid": "first_aid",
    "weapon": "weapon",
    "weaponskill": "skill",
    "initiative": "initiative",
}
# A character sheet's words. They give way to a column with our own name for the same figure.
WORDED = {
    wording: field
    for field, wordings in {
        "name": "character charactername charactersname charname pcname fullname investigator investigatorname",
        "con": "constitution",
        "siz": "size",
        "agl": "agility agi",
        "edu": "education",
        "mass": "weight wt bodyweight bodymass",
        "first_aid": "medicaltraumaaid medicaltrauma medicalfirstaid 1staid",
        "surgery": "medicalsurgery",
        "blood_type": "bloodgroup",
        "armor": "bodyarmor bodyarmour",
    }.items()
    for wording in wordings.split()
}
_OTHER_UNITS = ("g", "gram", "grams", "oz", "ounces", "t", "ton", "tons", "tonnes", "cm", "m", "mm", "ft", "inches")
_FILLERS = ("in", "score", "skill", "pts", "points", "level", "value", "optional", "approx")
_BRACKETS = re.compile(r"[(\[]([^)\]]*)[)\]]")


class Column(NamedTuple):
    title: str
    field: str = ""
    unit: str = ""
    own: bool = False


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text[:100]))


@lru_cache(maxsize=1024)
def _column(title: str) -> Column:
    outside = words_of(_BRACKETS.sub(" ", plain(title)))
    inside = words_of(" ".join(_BRACKETS.findall(plain(title))))
    if "x5" in inside or "player" in inside:
        return Column(title)
    if field := WORDED.get("".join(outside + inside)):
        return Column(title, field)
    units = [word for word in outside[1:] + inside if word in KILOGRAMS or word in _OTHER_UNITS]
    key = "".join(word for word in outside if word not in units and word not in _FILLERS)
    key = "weaponskill" if outside in (["skill"], ["weapon", "skill"]) else key
    field = OWN.get(key) or WORDED.get(key, "")
    if field == "mass":
        units = units or [word for word in inside if word not in _FILLERS]
    return Column(title, field, " ".join(units), key in OWN)


def column(title: str) -> Column:
    return _column(title[:100].strip())


def columns(titles: list[str]) -> list[Column]:
    """With each figure in one column at most, and in a unit that we can convert."""
    found = [column(title) for title in titles]
    own = {each.field for each in found if each.own} - {"name"}
    found = [each if each.own or each.field not in own else Column(each.title) for each in found]
    found = [each if each.field != "skill" or "weapon" in own else Column(each.title) for each in found]
    seen: dict[str, str] = {}
    for each in (each for each in found if each.field):
        if each.field in seen:
            both = f"{quote(seen[each.field])} and {quote(each.title)}"
            raise Refusal(f"The header gives one thing twice, as {both}. Remove or rename one of them.")
        seen[each.field] = each.title
        if each.unit and each.field == "mass" and each.unit not in KILOGRAMS:
            raise Refusal(f"The header {quote(each.title)} has a unit that cannot be converted. Use kg, lb or st.")
        if each.unit and each.field != "mass":
            raise Refusal(f"The header {quote(each.title)} has a unit, and that figure takes none. Rename the column.")
    return found
