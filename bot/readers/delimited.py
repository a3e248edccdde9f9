"""Text split at commas, semicolons or tabs."""

import csv
import io
from collections.abc import Iterator

from bot import pacing
from bot.readers.rows import MOST_LINES, Grid

_END = "\ue000"  # a line that we add, to see whether a cell is still open when the text ends


def _swallows_rows(row: list[str], lines: list[str], delimiter: str) -> bool:
    """Whether a row that runs over several lines does so by accident, up to the quotation mark of a later row."""
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True))
    except csv.Error:
        return True
    later = (line.split(delimiter) for cell in row for line in cell.splitlines()[1:])
    return any(
        len(cells) >= max(3, len(row)) and not cells[0].isdigit() and any(cell.strip().isdigit() for cell in cells)
        for cells in later
    )


def _grid(lines: list[str], delimiter: str) -> Grid:
    rows: list[tuple[int, list[str]]] = []
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    done = 0
    try:
        for number, row in enumerate(reader, 1):
            pacing.pause()
            spanned = lines[done : reader.line_num]
            if len(spanned) > 1 and _swallows_rows(row, spanned, delimiter):
                break
            if row == [_END]:
                return Grid("", rows, delimiter)
            if "".join(row).strip():
                rows.append((number, row))
            done = reader.line_num
    except csv.Error:  # a cell past the library's limit
        if '"' not in lines[done]:
            return Grid(
                "", rows, delimiter, f"Line {done + 1} has a cell of over {csv.field_size_limit():,} characters."
            )
    fault = f"Line {done + 1} opens a quote that is never closed. Check its quotation marks: close it, or remove it."
    return Grid("", rows, delimiter, fault)


def grids(text: str) -> Iterator[Grid]:
    """One for each delimiter that it could have."""
    source = io.StringIO(text.replace(_END, "").rstrip(",;\t\r\n ") + "\n", newline="")
    lines = [line for _, line in zip(range(MOST_LINES + 1), source, strict=False)]
    for delimiter in ",;\t":
        grid = _grid([*lines, _END], delimiter)
        if len(lines) > MOST_LINES:
            grid = grid._replace(fault=f"A roster has at most {MOST_LINES:,} lines. Delete the unused rows.")
        yield grid
