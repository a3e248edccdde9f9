"""Split text at commas, semicolons or tabs."""

import contextlib
import csv
import io
from functools import partial

from bot import pacing
from bot.readers import headers
from bot.readers.entries import MOST_CELLS, MOST_LINES, Grid

_END = "\ue000"  # a line that we add, to see whether a cell is still open when the text ends
_SAMPLE = 10_000  # characters in which to look for the header


def _delimiter(text: str) -> str:
    """The one that sets most headers apart. `csv.Sniffer` is misled by title rows and decimal commas."""
    lines = text[:_SAMPLE].splitlines()

    def headers_found(delimiter: str) -> int:
        pacing.pause()
        cells = {cell for line in lines if delimiter in line for cell in line.split(delimiter)}
        return len({headers.column(cell).field for cell in cells} - {""})

    return max(",;\t", key=headers_found)


def _swallows_rows(row: list[str], delimiter: str) -> bool:
    """Whether a cell runs over several lines by accident, up to the quotation mark of a later row."""
    later = (line.split(delimiter) for cell in row for line in cell.splitlines()[1:])
    return any(len(cells) >= len(row) and not cells[0].isdigit() and any(map(str.isdigit, cells)) for cells in later)


def grid(text: str) -> Grid:
    text = text.replace(_END, "").rstrip(",;\t\r\n ") + "\n"
    delimiter = _delimiter(text)
    fault = ""
    if text.count(delimiter) > MOST_CELLS or max(text.count("\n"), text.count("\r")) > MOST_LINES:
        fault = f"A roster has at most {MOST_LINES:,} lines and {MOST_CELLS:,} cells. Delete the unused ones."
        text = text[:_SAMPLE]
    lines = [*io.StringIO(text, newline=""), _END]
    split = partial(csv.reader, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    reader = split(lines)
    rows: list[tuple[int, list[str]]] = []
    start = 1
    with contextlib.suppress(csv.Error):
        for number, row in enumerate(reader, 1):
            pacing.pause()
            if row == [_END]:
                return Grid("", rows, delimiter=delimiter, fault=fault)
            spanned = lines[start - 1 : reader.line_num]
            if len(spanned) > 1 and _swallows_rows(next(split(spanned, strict=True)), delimiter):
                break
            if "".join(row).strip():
                rows.append((number, row))
            start = reader.line_num + 1
    cause = f"opens a quote that is never closed, or has a cell of over {csv.field_size_limit():,} characters"
    return Grid("", rows, delimiter=delimiter, fault=fault or f"Line {start} {cause}. Check its quotation marks.")
