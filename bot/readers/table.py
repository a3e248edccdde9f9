"""Read a roster from a grid of cells, with a character to each row, or to each column."""

import itertools
import re
from string import ascii_uppercase
from typing import NamedTuple

from bot import limits, names, pacing
from bot.errors import Refusal, quote
from bot.normalize import plain
from bot.readers import cells, headers, secrecy
from bot.readers.entries import SKILLS, UNSAVED, Entry, Grid, Reading, split_count
from bot.readers.headers import Column

_LINES_BEFORE_HEADER = 30
_WIDEST = 250
_LETTERS = ["".join(each) for size in (1, 2, 3) for each in itertools.product(ascii_uppercase, repeat=size)][:1_000]
_CORNERS = ("", "stat", "stats", "attribute", "attributes", "characteristic", "characteristics")
_NO_NAMES = ("value", "score", "roll", "rolls", "average", "averages", "base", "current", "half", "fifth")
_NPC_NAMES = ("npc", "npcs", "npcname", "creature", "monster", "enemy", "foe")
_ENEMY = ("side", "enemy")
_CONSTITUTION = re.compile(r"\bCON[ :]*[0-9]")
_ZERO = re.compile(r"0(?:[.,]0+)?(?:e\+0+)? ?(?:%|kg|lbs?|st)?")


class _Line(NamedTuple):
    place: str
    cells: list[str]
    hidden: bool


class _Layout(NamedTuple):
    """A sideways sheet is turned, so that here each line is a character."""

    above: list[str]
    titles: list[str]
    lines: list[_Line]
    across: str  # what the sheet's owner calls one of the titles' lines: a column, or a row


def _fields(titles: list[str]) -> list[str]:
    pacing.pause()
    return [headers.column(title).field for title in titles]


def _named(titles: list[str]) -> tuple[list[str], list[str]] | None:
    """If this is a header: its titles, and what its name column says of every row."""
    fields = set(_fields(titles)) - {"", "weapon", "skill"}
    if not fields - {"name"}:
        return (titles, []) if fields and any(secrecy.stated(t) or plain(t) == "visibility" for t in titles) else None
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
            hidden = set(grid.hidden_rows)
            # A header that is merged over two rows, or repeated further down, is no character.
            lines = [_Line(f"Row {n}", line, n in hidden) for n, line in grid.rows[index + 1 :] if line != row]
            return _Layout(above + named[1], named[0], lines, "column")
    return None


def _name_the_corner(titles: list[str], rows: list[list[str]]) -> None:
    """Names may head their columns with no label. A stat block's Roll and Average are no names."""
    fields = _fields(titles)
    if "name" in fields or "con" not in fields:
        return
    corner = next(n for n, field in enumerate(fields) if field) - 1
    if corner >= 0 and plain(titles[corner]) in _CORNERS and not any(plain(c) in _NO_NAMES for c in rows[corner]):
        titles[corner] = "name"


def _sideways(grid: Grid) -> _Layout | None:
    rows = [row[: 4 * _WIDEST + 1] for _, row in (grid.rows_across or grid.rows)[:_WIDEST]]
    for index in range(_LINES_BEFORE_HEADER):
        titles = [row[index] if index < len(row) else "" for row in rows]
        _name_the_corner(titles, rows)
        named = _named(titles)
        fields = _fields(named[0]) if named else []
        if not named or fields.count("con") > 1:  # stat blocks, one below another
            continue
        if len(grid.rows) > _WIDEST or max(map(len, rows)) > 4 * _WIDEST:
            raise Refusal(f"A sideways sheet has at most {_WIDEST} rows and {4 * _WIDEST:,} columns.")
        first = next(n for n, field in enumerate(fields) if field)
        above = []
        for n in (n for n in range(first) if not "".join(grid.rows[n][1][index + 1 :]).strip()):  # titles
            above.append(titles[n])
            rows[n], named[0][n] = [], ""
        turned = list(enumerate(itertools.zip_longest(*rows, fillvalue="")))[index + 1 :]
        lines = [_Line(f"Column {_LETTERS[n]}", list(t), n + 1 in grid.hidden_columns) for n, t in turned if any(t)]
        return _Layout(above + named[1], named[0], lines, "row") if lines else None
    return None


def _is_unfilled(word: str) -> bool:
    return word in secrecy.NOTHING or word in secrecy.NO or bool(_ZERO.fullmatch(word))


def _is_left_over(line: list[str], columns: list[Column]) -> bool:
    """A template's row: unticked boxes and zeros. Other columns may hold a row number, or beside zeros, anything."""
    read = [plain(text) for text, each in zip(line, columns, strict=False) if each.field]
    if not all(map(_is_unfilled, read)):
        return False
    return any(map(_ZERO.fullmatch, read)) or all(_is_unfilled(word) or word.isdigit() for word in map(plain, line))


def _characters(grid: Grid, layout: _Layout, columns: list[Column], reading: Reading) -> list[_Line]:
    """The lines that hold a character, each as long as the header."""
    lines: list[_Line] = []
    name = [each.field for each in columns].index("name")
    for place, line, hidden in layout.lines:
        pacing.pause()
        extra = "".join(line[len(columns) :]).strip()
        line = (line + [""] * len(columns))[: len(columns)]
        if not extra and _is_left_over(line, columns):
            continue
        if hidden:
            reading.left_out.append(f"{quote(line[name])}, who is hidden in the sheet ({place})")
        elif extra:
            advice = f" Quote any cell that holds “{grid.delimiter}”." if grid.delimiter else ""
            raise Refusal(f"{place} has more cells than the header: {quote(extra)}.{advice}")
        else:
            lines.append(_Line(place, line, hidden))
        if len(lines) > limits.CHARACTERS:  # enough to be refused
            break
    for index, each in enumerate(columns):
        if each.field in SKILLS and any(cells.is_fraction(line.cells[index]) for line in lines):
            for place in (line.place for line in lines if line.cells[index].strip() == "1"):
                raise Refusal(f"{place} has “1” for {quote(each.title)}, among fractions. Write 1% or 100%.")
    return lines


def _name(text: str) -> tuple[str, int]:
    if plain(text).rstrip(":") in ("total", "totals", "sum", "average"):
        raise Refusal("That looks like a row of totals. Delete it.")
    name, count = split_count(text.strip())
    return names.name(name), count


def _entry(
    line: _Line, columns: list[Column], markers: dict[int, secrecy.Marker], across: str, decimal_comma: bool
) -> tuple[Entry, list[str]]:
    """A line's character, and the marks in its columns about secrecy."""
    entry = Entry(line.place)
    marks = []
    for index, (each, text) in enumerate(zip(columns, line.cells, strict=True)):
        label = f"{across} {quote(each.title)}"
        if text == UNSAVED and (each.field or index in markers):
            raise Refusal(f"{line.place}, {label}, is a formula with no saved result. Open the file and save it again.")
        filled = each.field and plain(text) not in secrecy.NOTHING
        try:
            marks += [markers[index](text)] if index in markers else []
            if filled and each.field == "name":
                entry.name, entry.count = _name(text)
        except Refusal as refusal:
            raise Refusal(f"{line.place}, {label}, has {quote(text)}. {refusal}") from None
        if filled and each.field != "name":
            cells.put(entry, cells.Cell(each.field, label, text, each.unit, decimal_comma))
    if not entry.name:
        raise Refusal(f"{line.place} has no name: {quote(' '.join(line.cells))}.")
    return entry, marks


def _read(grid: Grid, layout: _Layout, unmarked: str) -> Reading:
    if UNSAVED in (*layout.titles, *layout.above):
        raise Refusal("A header or title is a formula with no saved result. Open the file and save it again.")
    reading = Reading(stat_blocks=False, certain=True)
    columns = headers.columns(layout.titles)
    lines = _characters(grid, layout, columns, reading)
    others = [index for index, each in enumerate(columns) if not each.field]
    markers = {n: m for n in others if (m := secrecy.marker(columns[n].title, [line.cells[n][:100] for line in lines]))}
    others = [index for index in others if index not in markers]
    reading.unused = [quote(columns[index].title) for index in others if columns[index].title]
    titles = list(filter(None, [grid.title, *layout.above]))
    of_all = list(filter(None, map(secrecy.stated, titles)))
    if not markers and (unclear := [t for t in titles if secrecy.mentioned(t) and not secrecy.stated(t)]):
        of_all += map(secrecy.mentioned, unclear)
        reading.doubt(f"The title {quote(unclear[0])} is taken to make them all {secrecy.visibility(of_all)} NPCs.")
    for line in lines:
        pacing.pause()
        entry, marks = _entry(line, columns, markers, layout.across, grid.delimiter == ";")
        marks += of_all if secrecy.strongest(marks) in ("", "npc") else []
        side = [text for each, text in zip(columns, line.cells, strict=True) if (each.field, plain(text[:9])) == _ENEMY]
        texts = [*(line.cells[n] for n in others), *side, entry.name.partition("(")[2]]
        hints = {text.rstrip(")"): hint for text in texts if (hint := secrecy.hinted(text))}
        marks += hints.values()
        entry.visibility = secrecy.visibility(marks if any(marks) else [unmarked])
        if hints:
            reading.doubt(f"{quote(entry.name)} is taken to be {entry.visibility}, from {quote(next(iter(hints)))}.")
        reading.note_count(entry)
        reading.add(entry)
    return reading


def read(grid: Grid, unmarked: str = "") -> Reading | None:
    """None if it has no header: one with a name and at least one more thing that we know."""
    layout = _upright(grid) or _sideways(grid)
    if not layout:
        return None
    lone = layout.across == "row" and len(layout.lines) == 1
    if grid.delimiter == "\t" and (lone or any(map(_CONSTITUTION.search, layout.above))):
        return None  # stat blocks, copied from a table
    if grid.fault:
        raise Refusal(grid.fault)
    reading = _read(grid, layout, unmarked)
    if layout.above and all(re.fullmatch("#?[0-9]+", entry.name) for entry in reading.entries):  # a book's thugs
        reading.stat_blocks, reading.certain = True, False
        for entry in reading.entries:
            entry.name = f"{names.fitted(layout.above[-1], limits.NAME - 5)} {entry.name.strip('#')[:4]}"
            entry.visibility = secrecy.visibility([entry.visibility, "npc"])
    return reading
