"""A roster in a grid of cells, with a character to each row, or to each column."""

import itertools
import re
from typing import NamedTuple

from bot import limits, pacing
from bot.errors import Refusal, quote
from bot.normalize import plain
from bot.readers import cells, headers, secrecy
from bot.readers.headers import Column
from bot.readers.rows import Cell, Grid, Reading, Row

_LINES_BEFORE_HEADER = 30
_WIDEST = 250
_CORNERS = ("", "stat", "stats", "attribute", "attributes", "characteristic", "characteristics")
_NO_NAMES = ("value", "score", "roll", "rolls", "average", "averages", "base", "current")
_NPC_NAMES = ("npc", "npcs", "npcname", "creature", "monster", "enemy", "foe")
_CONSTITUTION = re.compile(r"\bCON[ :]*[0-9]")
_ZERO = re.compile(r"0(?:[.,]0+)?(?:e\+0+)? ?(?:%|kg|lbs?|st)?")


class _Layout(NamedTuple):
    """A sideways sheet is turned, so that here each line is a character."""

    above: list[str]
    titles: list[str]
    lines: list[tuple[str, list[str]]]  # each with its place in the sheet
    across: str  # what the sheet's owner calls one of the titles' lines: a column, or a row


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _named(titles: list[str]) -> tuple[list[str], list[str]] | None:
    """If this is a header: its titles, and what its name column says of every row."""
    fields = {headers.column(title).field for title in titles if title} - {""}
    if not fields - {"name"}:
        return (titles, []) if fields and any(secrecy.stray(t) or plain(t) == "visibility" for t in titles) else None
    if "name" in fields:
        return titles, []
    for index, title in enumerate(titles):
        if "".join(headers.words_of(title)) in _NPC_NAMES:
            return [*titles[:index], "name", *titles[index + 1 :]], ["npc"]
    return None


def _upright(grid: Grid) -> _Layout | None:
    for index, (_, row) in enumerate(grid.rows[:_LINES_BEFORE_HEADER]):
        if named := _named(row[:_WIDEST]):
            above = [cell for _, earlier in grid.rows[:index] for cell in earlier[:_WIDEST]]
            lines = [(f"Row {number}", line) for number, line in grid.rows[index + 1 :]]
            return _Layout(above + named[1], named[0], lines, "column")
    return None


def _name_the_corner(titles: list[str], rows: list[list[str]], index: int) -> None:
    """Names may head their columns with no label. A stat block's Roll and Average are no names."""
    fields = [headers.column(title).field for title in titles]
    if "name" in fields or "con" not in fields:
        return
    corner = next(n for n, field in enumerate(fields) if field) - 1
    if corner >= 0 and plain(titles[corner]) in _CORNERS and not any(plain(c) in _NO_NAMES for c in rows[corner]):
        titles[corner] = "name"


def _sideways(grid: Grid) -> _Layout | None:
    rows = [row for _, row in grid.rows[:_WIDEST]]
    for index in range(_LINES_BEFORE_HEADER):
        titles = [row[index] if index < len(row) else "" for row in rows]
        _name_the_corner(titles, rows, index)
        named = _named(titles)
        fields = [headers.column(title).field for title in named[0]] if named else []
        if not named or fields.count("con") > 1:  # stat blocks, one below another
            continue
        if len(grid.rows) > _WIDEST or max(map(len, rows)) > 4 * _WIDEST:
            raise Refusal(f"A sideways sheet has at most {_WIDEST} rows and {4 * _WIDEST:,} columns.")
        first = next(n for n, field in enumerate(fields) if field)
        above = [titles[n] for n in range(first) if not "".join(rows[n][index + 1 :]).strip()]
        turned = list(enumerate(itertools.zip_longest(*rows, fillvalue="")))[index + 1 :]
        lines = [(f"Column {_letters(n)}", list(line)) for n, line in turned if "".join(line).strip()]
        if not lines:
            continue
        name = fields.index("name")
        marks = named[1]
        if above and all(re.fullmatch("#?[0-9]+", line[name].strip()) for _, line in lines):  # a book's nameless thugs
            marks = ["npc"]
            for _, line in lines:
                line[name] = f"{above[-1]} {line[name].strip(' #')}"
        return _Layout(above + marks, ["" if title in above else title for title in named[0]], lines, "row")
    return None


def _is_left_over(line: list[str], columns: list[Column]) -> bool:
    """A template's row: unticked boxes and zeros. Other columns may hold a row number, or beside zeros, anything."""
    read = [plain(text) for text, each in zip(line, columns, strict=False) if each.field]
    if not all(map(_is_unfilled, read)):
        return False
    return any(map(_ZERO.fullmatch, read)) or all(_is_unfilled(word) or word.isdigit() for word in map(plain, line))


def _is_unfilled(word: str) -> bool:
    return word in secrecy.NOTHING or word in secrecy.NO or bool(_ZERO.fullmatch(word))


def _require_one_scale(columns: list[Column], lines: list[tuple[str, list[str]]]) -> None:
    for index, each in enumerate(columns):
        if each.field in cells.SKILLS and any(cells.is_fraction(line[index]) for _, line in lines):
            for place, line in lines:
                if line[index].strip() == "1":
                    raise Refusal(f"{place} has “1” for {quote(each.title)}, among fractions. Write 1% or 100%.")


def _read(grid: Grid, layout: _Layout, unmarked: str) -> Reading:
    columns = headers.columns(layout.titles)
    lines = []
    for place, line in layout.lines:
        pacing.pause()
        if extra := "".join(line[len(columns) :]).strip():
            advice = f" Quote any cell that holds “{grid.delimiter}”." if grid.delimiter else ""
            raise Refusal(f"{place} has more cells than the header: {quote(extra)}.{advice}")
        if not _is_left_over(line, columns):
            lines.append((place, line + [""] * (len(columns) - len(line))))
        if len(lines) > limits.CHARACTERS:  # enough to be refused
            break
    _require_one_scale(columns, lines)

    others = [index for index, each in enumerate(columns) if not each.field]
    markers = {index: secrecy.marker(columns[index].title, [line[index] for _, line in lines]) for index in others}
    unused = [columns[index].title for index in others if columns[index].title and not markers[index]]
    of_all = [] if any(markers.values()) else [secrecy.stray(text) for text in [grid.title, *layout.above]]
    of_all += [mark for mark in layout.above if mark == "npc"]
    reading = Reading(stat_blocks=False, passed_over=unused)
    for place, line in lines:
        row = Row(place, decimal_comma=grid.delimiter == ";")
        marks = list(of_all)
        for index, (each, text) in enumerate(zip(columns, line, strict=False)):
            label = f"{layout.across} {quote(each.title)}"
            if not each.field:
                try:
                    marks.append((markers[index] or secrecy.stray)(text))
                except Refusal as refusal:
                    raise Refusal(f"{place}, {label}, has {quote(text)}. {refusal}") from None
            elif plain(text) not in secrecy.NOTHING:
                row.cells.append(Cell(each.field, label, text, each.unit))
        if not any(cell.field == "name" for cell in row.cells):
            raise Refusal(f"{place} has no name: {quote(' '.join(line))}.")
        row.cells.append(Cell("visibility", "visibility", secrecy.visibility(marks if any(marks) else [unmarked])))
        reading.add(row)
    return reading


def read(grid: Grid, unmarked: str = "") -> Reading | None:
    """None if it has no header: one with a name and at least one more thing that we know."""
    layout = _upright(grid) or _sideways(grid)
    if layout and grid.delimiter == "\t" and any(map(_CONSTITUTION.search, layout.above)):
        return None  # stat blocks, of which a later one is a table
    if layout and grid.fault:
        raise Refusal(grid.fault)
    return _read(grid, layout, unmarked) if layout else None
