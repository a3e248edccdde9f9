"""A program of its own: a workbook on standard input, and each sheet as a `Grid` in JSON on standard output.

A file of two kilobytes can ask for gigabytes, by merging or repeating one cell. So this runs under a cap on memory and
processor time, and imports nothing of the bot's.
"""

import contextlib
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

MEMORY = 192 * 1024 * 1024
SECONDS = 4
SPRAWLING, UNREADABLE, TOO_LARGE = 2, 3, 4  # exit codes
OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_UNIT = re.compile(r"(?<![a-z])(?:kgs?|lbs?|st|stones?|pounds?|oz)\b", re.IGNORECASE)


@dataclass
class Sheet:
    """Rows and columns count from 1. A cell covers a range of each, if it is repeated or merged."""

    name: str
    cells: list[tuple[range, range, str | None]] = field(default_factory=list)  # None for an unsaved formula
    merged: list[tuple[range, range]] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


def _span(first: int, count: int = 1) -> range:
    return range(first, first + count)


def _number(value: float, percentage: bool, shown: str) -> str:
    """A number with the percent sign or unit that the spreadsheet shows beside it."""
    return f"{100 * value:.12g}%" if percentage else " ".join([f"{value:.12g}", *_UNIT.findall(shown)[:1]])


def _xlsx(file: io.BytesIO) -> Iterator[Sheet]:
    import openpyxl

    book = openpyxl.load_workbook(file, data_only=True, keep_links=False)
    formulas = openpyxl.load_workbook(file, read_only=True, keep_links=False)
    # A program that cannot work formulas out may save 0 for each, and ask for them to be worked out on opening.
    uncomputed = fromstring(ZipFile(file).read("xl/workbook.xml")).find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    for saved in (each for each in book.worksheets if each.sheet_state == "visible"):
        sheet = Sheet(saved.title)
        formulas[saved.title].reset_dimensions()
        for written in (each for row in formulas[saved.title].iter_rows() for each in row if each.value is not None):
            cell = saved[written.coordinate]
            text: str | None = "" if cell.value is None else str(cell.value)
            if written.data_type == "f" and cell.data_type == "n" and (not text or (uncomputed and not cell.value)):
                text = None
            elif cell.data_type == "n" and text:
                shown = cell.number_format.replace("\\", "")
                text = _number(cell.value, "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format), shown)
            sheet.cells += [(_span(cell.row), _span(cell.column), text)] if text != "" else []
        sheet.merged = [(range(m.min_row, m.max_row + 1), range(m.min_col, m.max_col + 1)) for m in saved.merged_cells]
        sheet.hidden_rows = [_span(number) for number, row in saved.row_dimensions.items() if row.hidden]
        sheet.hidden_columns = [
            range(c.min or 0, (c.max or 0) + 1) for c in saved.column_dimensions.values() if c.hidden
        ]
        yield sheet


def _repeated(elements: Iterable[Element], what: str) -> Iterator[tuple[range, Element]]:
    span = range(1)
    for element in elements:
        yield (span := _span(span.stop, int(element.get(f"{TABLE}number-{what}-repeated", 1)))), element


def _ods_text(cell: Element) -> str | None:
    lines = cell.findall(f"{TEXT}p")
    shown = "\n".join("".join(line.itertext()) for line in lines)
    kind = cell.get(f"{OFFICE}value-type")
    if kind in ("float", "percentage"):
        return _number(float(cell.attrib[f"{OFFICE}value"]), kind == "percentage", shown)
    if cell.get(f"{TABLE}formula") and not kind and not lines:
        return None
    return cell.get(f"{OFFICE}boolean-value") or cell.get(f"{OFFICE}string-value") or shown


def _ods(content: Element) -> Iterator[Sheet]:
    hidden = {style.get(f"{STYLE}name") for style in content.iterfind(f".//*[@{TABLE}display='false']/..")}
    for space in (each for tag in ("s", "tab", "line-break") for each in content.iter(TEXT + tag)):
        space.text = " "
    for table in (each for each in content.iter(f"{TABLE}table") if each.get(f"{TABLE}style-name", "") not in hidden):
        sheet = Sheet(table.get(f"{TABLE}name", ""))
        all_rows = list(_repeated(table.iter(f"{TABLE}table-row"), "rows"))
        all_columns = _repeated(table.iter(f"{TABLE}table-column"), "columns")
        sheet.hidden_rows, sheet.hidden_columns = (
            [span for span, each in spans if each.get(f"{TABLE}visibility", "visible") != "visible"]
            for spans in (all_rows, all_columns)
        )
        for rows, row in all_rows:
            for columns, cell in _repeated(row, "columns"):
                if cell.tag == f"{TABLE}table-cell" and (text := _ods_text(cell)) != "":
                    sheet.cells.append((rows, columns, text))
                    high, wide = (int(cell.get(f"{TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
                    sheet.merged += [(_span(rows[0], high), _span(columns[0], wide))] if high * wide > 1 else []
        yield sheet


def _sheets(file: io.BytesIO, most_bytes: int) -> Iterator[Sheet]:
    """zipfile never unpacks more than a part declares, so the declared sizes bound it."""
    archive = ZipFile(file)
    if sum(part.file_size for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))) > most_bytes:
        sys.exit(TOO_LARGE)
    return _ods(fromstring(archive.read("content.xml"))) if "content.xml" in archive.namelist() else _xlsx(file)


def _grid(sheet: Sheet, width: int, unsaved: str) -> list[object]:
    down: dict[int, list[str]] = {}
    for rows, columns, text in sheet.cells:
        for number in rows:
            row = down.get(number) or down.setdefault(number, [""] * width)
            row[columns.start - 1 : columns.stop - 1] = [text or unsaved] * len(columns)
    across = {number: row.copy() for number, row in down.items() if sheet.merged}
    for rows, columns in sheet.merged:
        if (first := columns.start - 1) < width and rows.start in down:
            text = down[rows.start][first]
            for number in filter(down.__contains__, rows):
                down[number][first] = text
            across[rows.start][first : columns.stop - 1] = [text] * min(len(columns), width - first)
    hidden_rows = [number for span in sheet.hidden_rows for number in span if number in down]
    hidden_columns = [number for span in sheet.hidden_columns for number in span if number <= width]
    return [sheet.name, sorted(down.items()), sorted(across.items()), hidden_rows, hidden_columns]


def main(most_bytes: int, most_cells: int, unsaved: str) -> None:
    if sys.platform != "win32":
        import resource

        for what, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, MEMORY), (resource.RLIMIT_CPU, SECONDS)):
            with contextlib.suppress(ValueError):  # a lower cap is in force, or the system has none
                resource.setrlimit(what, (most, most))
    try:
        for sheet in _sheets(io.BytesIO(sys.stdin.buffer.read()), most_bytes):
            height = max((rows[-1] for rows, _, _ in sheet.cells), default=0)
            width = max((columns[-1] for _, columns, _ in sheet.cells), default=0)
            if (most_cells := most_cells - height * width) < 0:
                sys.exit(SPRAWLING)
            line = json.dumps(_grid(sheet, width, unsaved))
            if (most_bytes := most_bytes - len(line)) < 0:
                sys.exit(TOO_LARGE)
            print(line, flush=True)
    except MemoryError:
        sys.exit(SPRAWLING)
    except Exception:
        sys.exit(UNREADABLE)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
