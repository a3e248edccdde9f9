"""Turn a cell's text into its value, or into a refusal that quotes it. Every reader's figures come through here."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from bot import limits, names
from bot.errors import Refusal, quote
from bot.normalize import plain
from bot.readers.entries import SKILLS, Entry
from bot.rules.model.bodies import LOCATIONS
from bot.rules.model.figures import Figures
from bot.rules.model.types import BLOOD_TYPES, BodyName, Side

KG_A_POUND = 0.45359237
KILOGRAMS = {
    **dict.fromkeys(("kg", "kgs", "kilo", "kilos", "kilogram", "kilograms"), 1.0),
    **dict.fromkeys(("lb", "lbs", "pound", "pounds"), KG_A_POUND),
    **dict.fromkeys(("st", "stone", "stones"), 14 * KG_A_POUND),
}
_LONGEST_CELL = 1_000
_NUMBER = re.compile(r"([+-]?(?=[.,]?[0-9])[0-9]{0,12}(?:[.,][0-9]{1,20})?(?:e[+-]?[0-9]{1,2})?) ?(%|[a-z]*)\.?")
_STONES_AND_POUNDS = re.compile(r"([0-9]{1,4}) ?st(?:ones?)?[.,]? ?(1[0-3]|[0-9]) ?(?:lbs?|pounds?)?\.?")
_BLOOD = re.compile(r"(ab|a|b|o|0) ?(?:rh ?d?)? ?(?:(\+(?:ve)?|-?pos(?:itive)?\.?)|-(?:ve)?|-?neg(?:ative)?\.?)")


class Cell(NamedTuple):
    field: str  # a key of READERS
    label: str  # where a person would look for it, such as: column “Mass”
    text: str
    unit: str = ""  # that its header gives
    decimal_comma: bool = False  # it may come from a place where 1.171 is over a thousand


def _number(cell: Cell) -> tuple[str, str]:
    """Its figures, and its unit."""
    if not (match := _NUMBER.fullmatch(plain(cell.text))):
        raise Refusal("That is not a number." + " Pieces have the columns vest and helmet." * (cell.field == "armor"))
    return match[1], match[2]


def _whole(cell: Cell) -> int:
    figures, unit = _number(cell)
    if unit not in ("", "%", "pt", "pts", "point", "points"):
        raise Refusal(f"That is not a plain number: leave out {quote(unit)}.")
    number = float(figures.replace(",", "."))
    if not number.is_integer() or re.search(r"[.,]000$", figures):
        raise Refusal("That is not a whole number.")
    return int(number)


def is_fraction(text: str) -> bool:
    """A spreadsheet keeps 45% as 0.45."""
    return bool(re.fullmatch(r"0?[.,][0-9]{1,2}", plain(text)) and plain(text).strip("0.,"))


def _skill(cell: Cell) -> int:
    return round(100 * float(plain(cell.text).replace(",", "."))) if is_fraction(cell.text) else _whole(cell)


def _mass(cell: Cell) -> float:
    if both := _STONES_AND_POUNDS.fullmatch(plain(cell.text)):
        return round((14 * int(both[1]) + int(both[2])) * KG_A_POUND, 2)
    figures, unit = _number(cell)
    unit = unit or cell.unit or "kg"
    if unit not in KILOGRAMS:
        raise Refusal(f"A mass is in kg, lb or st, not {quote(unit)}.")
    if re.fullmatch(r"[1-9][0-9]?[.,][0-9]{3}" if cell.decimal_comma else r"[1-9][0-9]?,[0-9]{3}", figures):
        raise Refusal("That could be thousands or decimals. Write it with no thousands mark, and two decimals at most.")
    number = float(figures.replace(",", "."))
    return number if KILOGRAMS[unit] == 1 else round(number * KILOGRAMS[unit], 2)


def _blood_type(cell: Cell) -> str:
    if not (match := _BLOOD.fullmatch(plain(unicodedata.normalize("NFKC", cell.text)))):
        raise Refusal(f"Write one of {', '.join(BLOOD_TYPES)}, or nothing.")
    return match[1].upper().replace("0", "O") + ("+" if match[2] else "-")


Reader = Callable[[Cell], object]


def _one_of(choices: tuple[str, ...], **others: str) -> Reader:
    def read(cell: Cell) -> str:
        word = others.get(plain(cell.text), plain(cell.text))
        if word not in choices:
            raise Refusal(f"Write one of {', '.join(choices)}, or nothing.")
        return word

    return read


READERS: dict[str, Reader] = {
    **dict.fromkeys([*Figures._fields, *LOCATIONS], _whole),  # a location's cell is its armour
    **dict.fromkeys(SKILLS, _skill),
    "mass": _mass,
    "blood_type": _blood_type,
    "body": _one_of(get_args(BodyName), humanoid="human"),
    "side": _one_of(get_args(Side), foe="foes", enemy="foes"),
    "weapon": lambda cell: names.name(names.fitted(cell.text)),
    "skill": _skill,
    "initiative": lambda cell: names.one_line(cell.text, "roll", limits.NAME),
}


def value_of(place: str, cell: Cell) -> Any:
    try:
        if len(cell.text) > _LONGEST_CELL:
            raise Refusal(f"A cell that is read has at most {_LONGEST_CELL:,} characters.")
        return READERS[cell.field](cell)
    except Refusal as refusal:
        raise Refusal(f"{place}, {cell.label}, has {quote(cell.text)}. {refusal}") from None


def put(entry: Entry, cell: Cell) -> None:
    """Give an entry one value. The same figure may be given twice, but not two different ones."""
    value = value_of(entry.place, cell)
    if entry.values.setdefault(cell.field, value) != value:
        raise Refusal(f"{entry.place} has two figures for {cell.label}. Keep one.")
