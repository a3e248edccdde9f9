"""Rosters as .xlsx and .ods: saved by LibreOffice, written by openpyxl, and written here part by part.

The files in `workbooks/` are `party()` and `sideways()`, opened and saved by LibreOffice Calc, which worked out their
formulas: `soffice --headless --convert-to xlsx --outdir workbooks party.xlsx`, and likewise `ods`.
"""

import contextlib
import io
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from bot.errors import Refusal
from tests.readers.reading import entries, reading, summarised, summary

SAVED = Path(__file__).parent / "workbooks"
NAMESPACES = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
PARTY = [
    ["Recon team"],
    [],
    ["Character", "CON", "Weight (lb)", "First Aid", "Medicine", "Hidden"],
    ["Müller", 14, 180, "45%", 1, False],
    ["Lurker", 11, None, "100%", "112.0%", True],
    [None, 0, 0, "0%", None, False],
]
READ = [
    ("Müller", {"con": 14, "mass": 81.65, "first_aid": 45, "medicine": 1}),
    ("Lurker", {"con": 11, "first_aid": 100, "medicine": 112}),
]


def book_of(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if str(cell.value).endswith("%")):
            cell.number_format = "0.0%" if "." in cell.value else "0%"
            cell.value = float(cell.value[:-1]) / 100
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(*sheets):
    return saved(book_of(*sheets))


def party():
    rows = [
        ["Recon team"],
        ["Name", None, "CON", "Mass", "First Aid", "Hidden"],
        [],
        ["Wałęsa", None, "=7*2", 180, "100%", '=IF(C4>20,"yes","")'],
        ["Lurker", None, 11, 70.5, "45%", "=C5>1"],
        ["Skulker", None, 10],
        ["Retired", None, "tough"],
    ]
    book = book_of([["name", "con"], ["Spy", 9]], rows)
    spies, sheet = book.worksheets
    book.active, spies.sheet_state = 1, "hidden"
    for cells in ("A1:F1", "A2:B3", "C2:C3", "D2:D3", "E2:E3", "F2:F3", "A4:B4", "F5:F6"):
        sheet.merge_cells(cells)
    sheet["D4"].number_format = '0" lb"'
    sheet.row_dimensions[7].hidden = sheet.column_dimensions["F"].hidden = True
    return book


def sideways():
    book = book_of([["Ambush"], ["Name", "Ana", "Lurker", "Skulker", "Retired"], ["CON", 9, 9, 9, 9], ["Hidden", 0, 1]])
    sheet = book.worksheets[0]
    sheet.merge_cells("A1:E1")
    sheet.merge_cells("C4:D4")
    sheet.column_dimensions["E"].hidden = sheet.row_dimensions[4].hidden = True
    return book


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: bytearray(archive.read(name)) for name in archive.namelist()}


def edited(data, old, new, sheet=1):
    parts = parts_of(data)
    name = f"xl/worksheets/sheet{sheet}.xml"
    assert old.encode() in parts[name]
    return zipped(parts | {name: parts[name].replace(old.encode(), new.encode())})


def with_cell(data, column, row, sheet=1):
    return edited(data, "</sheetData>", f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row></sheetData>', sheet)


def ods_cell(value, repeated=1):
    opening = f'<table:table-cell table:number-columns-repeated="{repeated}"'
    if value is None or str(value).startswith("="):
        return opening + (f' table:formula="of:{value}"/>' if value else "/>")
    if isinstance(value, bool):
        kind = f'"boolean" office:boolean-value="{str(value).lower()}"'
    elif not isinstance(value, str):
        kind = f'"float" office:value="{value}"'
    else:
        kind = f'"percentage" office:value="{float(value[:-1]) / 100}"' if value.endswith("%") else '"string"'
    return f"{opening} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"


def ods_row(cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def ods(*sheets, more=""):
    tables = ["".join(ods_row("".join(map(ods_cell, row)) + ods_cell(None, 1000)) for row in rows) for rows in sheets]
    body = "".join(f'<table:table table:name="S{n}">{table}{more}</table:table>' for n, table in enumerate(tables))
    return zipped({"content.xml": f"<office:document-content {NAMESPACES}>{body}</office:document-content>"})


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_workbook_saved_by_libreoffice_reads_as_it_is_shown(kind):
    found = reading((SAVED / f"party.{kind}").read_bytes())
    assert summarised(found.entries) == [
        ("Wałęsa", {"con": 14, "mass": 81.65, "first_aid": 100}),
        ("Lurker", {"con": 11, "mass": 70.5, "first_aid": 45}),
        ("Skulker", {"con": 10}),
    ]
    assert [entry.visibility for entry in found.entries] == ["player", "hidden", "hidden"]
    assert (found.certain, found.left_out) == (True, ["“Retired”, who is hidden in the sheet (Row 7)"])


@pytest.mark.parametrize("kind", ["xlsx", "ods", "by openpyxl"])
def test_sideways_a_merged_cell_counts_for_each_of_its_columns(kind):
    found = reading(saved(sideways()) if kind == "by openpyxl" else (SAVED / f"sideways.{kind}").read_bytes())
    assert {e.name: e.visibility for e in found.entries} == {"Ana": "player", "Lurker": "hidden", "Skulker": "hidden"}
    assert found.left_out == ["“Retired”, who is hidden in the sheet (Column E)"]


@pytest.mark.parametrize("book", [xlsx, ods])
def test_the_first_sheet_with_the_columns_is_read(book):
    found = reading(book([["Notes"]], [["name", "con"]], PARTY, [["name", "con"], ["Later", 9]], []))
    assert summarised(found.entries) == READ
    assert [entry.visibility for entry in found.entries] == ["player", "hidden"]
    assert found.left_out == [f"the sheet “{'Sheet3' if book is xlsx else 'S3'}”"]


def test_a_sheet_that_is_styled_to_its_last_row_is_read():
    assert summary(ods(PARTY, more=ods_row(ods_cell(None, 1024), 1_048_570))) == READ


def test_a_later_sheet_that_cannot_be_read_is_left_alone():
    assert summary(with_cell(xlsx(PARTY, [["x"]]), "XFD", 100, sheet=2)) == READ


def test_an_unsaved_formula_in_a_column_that_is_not_used_does_no_harm():
    assert summary(xlsx([["name", "con", "Total"], ["A", 9, "=B2"]])) == [("A", {"con": 9})]


def test_a_sheets_name_marks_its_rows():
    book = book_of([["name", "con"], ["A", 9]])
    book.worksheets[0].title = "Secret NPCs"
    assert entries(saved(book))[0].visibility == "hidden"


def marked(header, value):
    return [["name", "con", header], ["Spy", 9, value]]


REFUSED = {
    "a broken formula": (lambda: xlsx(marked("Hidden", "#REF!")), "#REF!"),
    "unsaved formulas": (lambda: saved(party()), "Row 4, column “CON”, is a formula with no saved result"),
    "an unsaved type": (lambda: ods(marked("Type", "=A1")), "Row 2, column “Type”, is a formula with no saved result"),
    "0 in place of a result": (lambda: edited(xlsx(marked("Hidden", "=1")), "</f>", "</f><v>0</v>"), "no saved result"),
    "a far corner": (lambda: with_cell(xlsx(PARTY), "ZZ", 2_000), "1,000,000 cells"),
    "one cell repeated": (lambda: ods(PARTY, more=ods_row(ods_cell("x", 1000), 50_000)), "1,000,000 cells"),
    "too much to unpack": (lambda: ods(PARTY, more=" " * 9_000_000), "8 MiB"),
    "another kind of archive": (lambda: zipped({"word/document.xml": "<w/>"}), "not a workbook"),
    "cut short": (lambda: ods(PARTY)[:-40], "not a workbook"),
    "an old workbook": (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), ".xls"),
}


@pytest.mark.parametrize(("make", "said"), REFUSED.values(), ids=REFUSED)
def test_refusals(make, said):
    with pytest.raises(Refusal) as refused:
        entries(make())
    assert said in refused.value.text


@pytest.mark.slow
def test_a_cell_merged_over_a_whole_sheet_meets_the_childs_caps():
    merged = '</sheetData><mergeCells><mergeCell ref="A9:XFD1048576"/></mergeCells>'
    with pytest.raises(Refusal, match="Copy the roster to a new workbook"):
        entries(edited(xlsx(PARTY), "</sheetData>", merged))


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_workbook_gives_characters_or_a_refusal(seed):
    pick = random.Random(seed)
    parts = parts_of((SAVED / "party.xlsx").read_bytes() if seed < 3 else ods(PARTY))
    part = parts.get("content.xml") or parts["xl/worksheets/sheet2.xml"]
    for _ in range(3):
        part[pick.randrange(len(part))] = pick.choice(b'<>"9e-\xff')
    with contextlib.suppress(Refusal):
        assert entries(zipped(parts))
