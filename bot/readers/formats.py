"""Tell one kind of file from another by what it holds, since its name may say anything."""

import contextlib
import copy
import dataclasses
import re
from collections.abc import Iterator

from bot import limits
from bot.errors import Refusal, quote
from bot.readers import blocks, delimited, exports, lines, table, uploads
from bot.readers.entries import ATTRIBUTES, MOST_LINES, Grid, Reading
from bot.readers.workbook import Workbook

READABLE = (
    "Corpsman reads a roster (CSV, .xlsx or .ods, for which /help has a template), stat blocks as text "
    "(Guard CON 12 SIZ 14), the Mythras Encounter Generator's JSON, and Foundry actors (CoC7, rqg, mythras, brp)."
)
_JSON = re.compile(r"\s*+(?:\{\s*[\"}]|\[\s*[\[\]{\"])")
_FENCE = re.compile(r"```(?<![^\n]```)\w{0,20}(?=\r?$)", re.MULTILINE)  # around text that was copied from a chat
_FOREIGN = re.compile(r"\s*+(?:%PDF|<[?!a-zA-Z]|\{\\rtf)")
_VARIES = re.compile("[^\0-\x7f\xa0°–—‘’“”„…•×·]")  # from one of Windows' code pages to another
_FIVEFOLD = 25


def _first_roster(grids: Iterator[Grid]) -> Reading | None:
    """The first sheet with characters in it, since a workbook may open with an empty template."""
    empty = None
    for reading in filter(None, map(table.read, grids)):
        if reading.entries or reading.left_out:
            with contextlib.suppress(Refusal):  # of a later sheet, which does not matter
                reading.left_out.extend(f"the sheet {quote(grid.title)}" for grid in grids if grid.rows)
            return reading
        empty = reading
    return empty


def _scaled(reading: Reading | None) -> Reading | None:
    """Divide the attributes by five if they are as Call of Cthulhu 7 writes them."""
    given = [e.values[key] for e in reading.entries for key in ("con", "siz") if key in e.values] if reading else []
    if reading and given and min(given) >= _FIVEFOLD:
        reading.as_written = copy.deepcopy(reading.entries)
        reading.doubt("These look like Call of Cthulhu 7's figures, so they are shown divided by five.")
        for entry in reading.entries:
            entry.values |= {key: max(1, entry.values[key] // 5) for key in ATTRIBUTES if key in entry.values}
    return reading


def _checked(reading: Reading | None) -> Reading:
    if not reading:
        raise Refusal(f"That has no header row with the columns name and con, and no stat block. {READABLE}")
    if not reading.entries:
        raise Refusal(f"That has no characters to add: only {next(iter(reading.left_out), 'a header')}.")
    for entry in [*reading.entries, *reading.as_written] if reading.stat_blocks else []:
        if entry.values.get("strength", 0) > limits.ATTRIBUTE:  # which need not keep a giant out
            reading.unused.append(f"STR {entry.values.pop('strength')}")
            entry.supplied.discard("strength")
    return reading


def of_text(text: str, unmarked: str = "") -> Reading:
    """`unmarked` is the mark of a table's rows that have none."""
    text = _FENCE.sub("", text, count=MOST_LINES)
    if reading := lines.recognised(text):
        return reading
    if _JSON.match(text):
        if not (reading := exports.read(text)):
            raise Refusal(f"That JSON is from a tool that Corpsman does not know. {READABLE}")
        return _checked(reading)
    if _FOREIGN.match(text) or "\0" in text:
        raise Refusal(f"That is not plain text in UTF-8, UTF-16 or Windows-1252. {READABLE}")
    return _checked(_scaled(table.read(delimited.grid(text), unmarked) or blocks.read(text)))


def of_paste(text: str) -> Reading:
    """Always for a draft, so that they can arrive hidden."""
    return dataclasses.replace(of_text(text, unmarked="npc"), certain=False)


def of_workbook(book: Workbook) -> Reading:
    return _checked(_scaled(_first_roster(book.grids())))


def of_file(data: bytes) -> Reading:
    """Of any but a workbook, which is unpacked first."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old workbook (.xls), or one with a password. Save it as .xlsx, .ods or CSV.")
    decoded = uploads.decoded(data)
    text = decoded.unicode_markup or ""
    reading = of_text(text)
    guessed = decoded.contains_replacement_characters or not (decoded.original_encoding or "").startswith("utf")
    if guessed and (letter := _VARIES.search(text)):
        advice = "Saving it as CSV UTF-8, or as UTF-8 text, keeps names whole."
        reading.doubt(f"That file is not Unicode, so letters like {quote(letter[0])} may be wrong. {advice}")
    return reading
