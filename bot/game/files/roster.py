"""Reading a party from a spreadsheet, as people really save it."""

import csv
import difflib
import io
import itertools
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_args

from bot import limits
from bot.errors import Refusal, quote
from bot.game import names
from bot.game.actions import characters
from bot.game.actions.characters import Figures
from bot.game.audience.notices import Confided, Listed
from bot.game.context import GameContext
from bot.game.files import uploads
from bot.rules.terms import BLOOD_TYPES, BodyName, Secrecy

COLUMNS = {field.replace("_", ""): field for field in ("name", "visibility", *Figures._fields)} | {
    "str": "strength",
    "armour": "armor",
    "traumaaid": "first_aid",
}
_WORDS = {
    "body": {body: body for body in get_args(BodyName)} | {"humanoid": "human"},
    "side": {"party": "party", "foes": "foes", "foe": "foes", "enemy": "foes"},
}
KG_A_POUND = 0.45359237
_ROWS_BEFORE_HEADER = 30
_WIDEST = 200
_BLANK = ("", "-", "–", "—", "n/a")
_UNITS = re.compile(r"[(\[]([^)\]]*)[)\]]")
_NUMBER = re.compile(r"([+-]?(?=[.,]?[0-9])[0-9]{0,12}(?:[.,][0-9]{1,20})?(?:e[+-]?[0-9]{1,2})?) ?(%|kg|lbs?)?")
_BLOOD = re.compile(r"(ab|a|b|o|0) ?(?:rh ?d?)? ?(?:(\+(?:ve)?|pos(?:itive)?\.?)|[-−–](?:ve)?|neg(?:ative)?\.?)")


class Row(NamedTuple):
    number: int
    name: str
    visibility: Literal["player"] | Secrecy
    figures: Figures


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _field(header: str) -> str | None:
    return COLUMNS.get(re.sub(r"[\W_]", "", _UNITS.sub("", _plain(header[:100]))))


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Those that are not blank, each with its number in the spreadsheet."""
    number = 0
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t")
        for number, row in enumerate(reader, 1):
            if "".join(row).strip():
                yield number, row
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} cannot be read as CSV ({error}). Check its quotation marks.") from None


def _table(text: str) -> tuple[str, list[str], Iterator[tuple[int, list[str]]]]:
    """The delimiter, the header, and the rows below it. The header has a name column and one more that we know."""
    for delimiter in ",;\t":
        rows = _rows(text, delimiter)
        for _, row in itertools.islice(rows, _ROWS_BEFORE_HEADER):
            if "name" in (fields := set(map(_field, row[:_WIDEST]))) and fields - {"name", None}:
                return delimiter, row[:_WIDEST], rows
    if text.startswith(("PK", "ÐÏ")):
        raise Refusal("That is a workbook, not a CSV file. In the spreadsheet, save or download it as CSV.")
    raise Refusal("That file has no header row with the columns name and con. /help offers a template.")


def _value(field: str, header: str, cell: str, delimiter: str) -> object:
    plain = _plain(cell)
    if field == "name":
        if plain.rstrip(":") in ("total", "totals", "sum", "average"):
            raise Refusal("That looks like a row of totals. Delete it.")
        return names.name(cell)
    if field == "visibility":
        if plain not in (*get_args(Secrecy), "player"):
            raise Refusal("Write open, veiled or hidden for an NPC, and nothing for a player's character.")
        return plain
    if field in _WORDS:
        if plain not in _WORDS[field]:
            raise Refusal(f"Write one of {', '.join(dict.fromkeys(_WORDS[field].values()))}, or nothing.")
        return _WORDS[field][plain]
    if field == "blood_type":
        if not (match := _BLOOD.fullmatch(plain)):
            raise Refusal(f"Write one of {', '.join(BLOOD_TYPES)}, or nothing.")
        return match[1].upper().replace("0", "O") + ("+" if match[2] else "-")
    match = _NUMBER.fullmatch(plain)
    if not match or (match[2] and (match[2] == "%") == (field == "mass")):
        raise Refusal("That is not a number.")
    number = float(match[1].replace(",", "."))
    if field != "mass":
        if not number.is_integer() or re.search(r"[.,]000$", match[1]):
            raise Refusal("That is not a whole number.")
        return int(number)
    if re.fullmatch(r"[1-9][0-9]?[.,][0-9]{3}" if delimiter == ";" else r"[1-9][0-9]?,[0-9]{3}", match[1]):
        raise Refusal("That could be thousands or decimals. Write it with no thousands mark, and two decimals at most.")
    pounds = re.search(r"\b(lbs?|pounds)\b", match[2] or _plain(header))
    return round(number * KG_A_POUND, 2) if pounds else number


def read(data: bytes) -> tuple[list[Row], list[str]]:
    """The characters, and the headers of the columns that were not used."""
    delimiter, header, rows = _table(uploads.text_of(data))
    fields = [_field(title) for title in header]
    if twice := next((title for n, title in enumerate(header) if fields[n] and fields[n] in fields[:n]), None):
        raise Refusal(f"The header has the column {quote(twice)} twice. Remove one of them.")
    unused = [title.strip() for title, field in zip(header, fields, strict=True) if title.strip() and not field]
    if near := difflib.get_close_matches("visibility", [_plain(title[:100]) for title in unused], cutoff=0.8):
        raise Refusal(f"The column {quote(near[0])} looks like a misspelt “visibility”, which would unhide its NPCs.")
    found: list[Row] = []
    for number, row in rows:
        if len(found) == limits.CHARACTERS:
            raise Refusal(f"A game holds at most {limits.CHARACTERS} characters, and row {number} is one too many.")
        if extra := "".join(row[len(header) :]).strip():
            raise Refusal(
                f"Row {number} has more cells than the header: {quote(extra)}. Quote any cell that holds “{delimiter}”."
            )
        values: dict[str, Any] = {}
        for field, title, cell in zip(fields, header, row, strict=False):
            if field and cell.strip().casefold() not in _BLANK:
                try:
                    values[field] = _value(field, title, cell, delimiter)
                except Refusal as refusal:
                    raise Refusal(f"Row {number}, column {quote(title)}, has {quote(cell)}. {refusal}") from None
        if "name" not in values:
            raise Refusal(f"Row {number} has no name: {quote(' '.join(row))}.")
        found.append(Row(number, values.pop("name"), values.pop("visibility", "player"), Figures(**values)))
    if not found:
        raise Refusal("That file has a header, and no characters below it.")
    return found, unused


def load(ctx: GameContext, data: bytes) -> None:
    ctx.require_referee("load a roster")
    ctx.discreet = True  # a public reply would let anyone open the file
    added = []
    try:
        rows, unknown = read(data)
        for row in rows:
            try:
                added.append(characters.create(ctx, row.name, row.figures, row.visibility))
            except Refusal as refusal:
                raise Refusal(f"Row {row.number}, {quote(row.name)}: {refusal}") from None
    except Refusal as refusal:
        raise Refusal(f"{refusal} Nobody was added.") from None
    if players := tuple(c.id for c in added if not c.npc):
        ctx.events.append(Listed("", "Waiting for `/character claim`", players))
    if npcs := tuple(c.id for c in added if c.npc):
        ctx.events.append(Listed("", "New NPCs", npcs))
    if unknown:
        ctx.events.append(Confided("", "Columns not used: {}.", quoted=names.listed([quote(each) for each in unknown])))
