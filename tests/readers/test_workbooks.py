"""Rosters as .xlsx and .ods, written here part by part as spreadsheets write them."""

import contextlib
import io
import random
import zipfile

import pytest

from bot.errors import Refusal
from tests.readers.reading import entries, summary

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STYLES = (
    f'<styleSheet {MAIN}><numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts>'
    '<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="164"/></cellXfs></styleSheet>'
)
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


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


def xlsx_cell(at, value):
    if value is None:
        return f'<c r="{at}" s="1"/>'
    if not isinstance(value, str):
        return f'<c r="{at}" t="{"b" if isinstance(value, bool) else "n"}"><v>{value + 0}</v></c>'
    if value.endswith("%"):
        return f'<c r="{at}" s="{2 if "." in value else 1}"><v>{float(value[:-1]) / 100}</v></c>'
    if value.startswith("#"):
        return f'<c r="{at}" t="e"><f>A0</f><v>{value}</v></c>'
    return f'<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>'


def xlsx(*sheets, more="", hidden=()):
    """`more` ends the last sheet."""
    parts = {"xl/styles.xml": STYLES}
    listed = related = ""
    for n, rows in enumerate(sheets):
        listed += f'<sheet name="S{n}" sheetId="{n}" state="{"hidden" if n in hidden else "visible"}" r:id="r{n}"/>'
        related += f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>'
        cells = [[xlsx_cell(f"{chr(65 + x)}{y}", v) for x, v in enumerate(row)] for y, row in enumerate(rows, 1)]
        data = "".join(f'<row r="{y}">{"".join(row)}</row>' for y, row in enumerate(cells, 1))
        data += more if rows is sheets[-1] else ""
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet {MAIN}><sheetData>{data}</sheetData></worksheet>"
    parts["xl/workbook.xml"] = f'<workbook {MAIN} xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{related}</Relationships>"
    root = f'<Relationship Id="w" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(parts | {"_rels/.rels": f"<Relationships>{root}</Relationships>"})


def ods_cell(value, repeated=1):
    if value is None:
        return f'<table:table-cell table:number-columns-repeated="{repeated}"/>'
    if isinstance(value, bool):
        kind = f'"boolean" office:boolean-value="{str(value).lower()}"'
    elif not isinstance(value, str):
        kind = f'"float" office:value="{value}"'
    else:
        kind = f'"percentage" office:value="{float(value[:-1]) / 100}"' if value.endswith("%") else '"string"'
    opening = f'<table:table-cell table:number-columns-repeated="{repeated}" office:value-type={kind}>'
    return f"{opening}<text:p>{value}</text:p></table:table-cell>"


def ods_row(cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def ods(*sheets, more=""):
    tables = ["".join(ods_row("".join(map(ods_cell, row)) + ods_cell(None, 1000)) for row in rows) for rows in sheets]
    body = "".join(f'<table:table table:name="S{n}">{table}{more}</table:table>' for n, table in enumerate(tables))
    content = f"<office:document-content><office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": content + "</office:document-content>",
        }
    )


FAR_CORNER = f'<row r="1048576">{xlsx_cell("XFD1048576", "x")}</row>'


@pytest.mark.parametrize("book", [xlsx, ods])
def test_the_first_sheet_with_the_columns_reads_as_it_is_shown(book):
    data = book([["Notes"]], [["name", "con"]], PARTY, [["name", "con"], ["Later", 9]])
    assert summary(data) == READ
    assert [entry.visibility for entry in entries(data)] == ["player", "hidden"]


def test_a_sheet_that_is_styled_to_its_last_row_is_read():
    assert summary(ods(PARTY, more=ods_row(ods_cell(None, 1024), 1_048_570))) == READ


def test_a_hidden_sheet_and_a_later_one_that_cannot_be_read_are_left_alone():
    assert summary(xlsx([["name", "con"], ["Spy", 9]], PARTY, [["x"]], more=FAR_CORNER, hidden=[0])) == READ


REFUSED = {
    "a broken formula": (lambda: xlsx([["name", "con", "Hidden"], ["Spy", 9, "#REF!"]]), "#REF!"),
    "the far corner": (lambda: xlsx(PARTY, more=FAR_CORNER), "1,000,000 cells"),
    "a corner that the library would allow": (
        lambda: xlsx(PARTY, more=f'<row r="100000">{xlsx_cell("ZZ100000", "x")}</row>'),
        "1,000,000 cells",
    ),
    "one cell repeated": (lambda: ods(PARTY, more=ods_row(ods_cell("x", 1000), 50_000)), "1,000,000 cells"),
    "too much to unpack": (lambda: xlsx(PARTY, more=" " * 9_000_000), "8 MiB"),
    "another kind of archive": (lambda: zipped({"word/document.xml": "<w/>"}), "not a workbook"),
    "cut short": (lambda: xlsx(PARTY)[:-40], "not a workbook"),
    "an old workbook": (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), ".xls"),
}


@pytest.mark.parametrize(("make", "said"), REFUSED.values(), ids=REFUSED)
def test_refusals(make, said):
    with pytest.raises(Refusal) as refused:
        entries(make())
    assert said in refused.value.text


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_workbook_gives_characters_or_a_refusal(seed):
    pick = random.Random(seed)
    with zipfile.ZipFile(io.BytesIO(pick.choice([xlsx, ods])(PARTY))) as archive:
        parts = {name: bytearray(archive.read(name)) for name in archive.namelist()}
    part = max(parts.values(), key=len)
    for _ in range(3):
        part[pick.randrange(len(part))] = pick.choice(b'<>"9e-\xff')
    with contextlib.suppress(Refusal):
        assert entries(zipped(parts))
