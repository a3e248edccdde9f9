"""Telling one kind of file from another by what it holds, since its name may say anything."""

import re
from collections.abc import Iterable

from bot.errors import Refusal
from bot.readers import blocks, delimited, generator, table, uploads
from bot.readers.rows import Grid, Reading
from bot.readers.workbook import Workbook

READABLE = (
    "Corpsman reads a roster (CSV, .xlsx or .ods, for which /help has a template), "
    "stat blocks as text (Guard CON 12 SIZ 14), and the Mythras Encounter Generator's JSON."
)
_JSON = re.compile(r"\s*+(?:\{\s*[\"}]|\[\s*[\[\]{\"])")
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # around text that was copied from a chat
_FOREIGN = re.compile(r"\s*(?:%PDF|<[?!a-zA-Z]|\{\\rtf)")


def _table(grids: Iterable[Grid], unmarked: str = "") -> Reading | None:
    """The first with characters in it, since a workbook may open with an empty template."""
    empty = None
    for grid in grids:
        reading = table.read(grid, unmarked)
        if reading and reading.rows:
            return reading
        empty = empty or reading
    return empty


def _checked(reading: Reading | None) -> Reading:
    if not reading:
        raise Refusal(f"That has no header row with the columns name and con, and no stat block. {READABLE}")
    if reading.rows:
        return reading
    if reading.stat_blocks:
        raise Refusal(f"That has no creature with a name and its CON or SIZ: {reading.passed_over[0]}. {READABLE}")
    raise Refusal("That has a header, and no characters below it.")


def of_text(text: str, unmarked: str = "") -> Reading:
    """`unmarked` is the mark of a table's rows that have none."""
    text = _FENCE.sub("", text)
    if _JSON.match(text):
        if not (reading := generator.read(text)):
            raise Refusal(f"That JSON is from a tool that Corpsman does not know. {READABLE}")
        return _checked(reading)
    if _FOREIGN.match(text) or "\0" in text:
        raise Refusal(f"That is not plain text in UTF-8, UTF-16 or Windows-1252. {READABLE}")
    grids = list(delimited.grids(text))
    reading = _table(grids, unmarked) or blocks.read(text)
    if not reading and all(grid.fault for grid in grids):
        raise Refusal(grids[0].fault)
    return _checked(reading)


def of_workbook(book: Workbook) -> Reading:
    return _checked(_table(book.grids()))


def of_file(data: bytes) -> Reading:
    """Of any but a workbook, which is unpacked first."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old workbook (.xls), or one with a password. Save it as .xlsx, .ods or CSV.")
    return of_text(uploads.text_of(data))
