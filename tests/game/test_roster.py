"""Rosters as people really save them."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.game.actions.characters import Figures
from bot.game.files import roster

CLEAN = 'name,con,siz,mass,first_aid,blood_type\nMüller,14,14,82.5,45,A+\n"O\'Hara, Jo",11,10,60,,O-\n'
PARTY = [
    ("Müller", Figures(con=14, siz=14, mass=82.5, first_aid=45, blood_type="A+")),
    ("O'Hara, Jo", Figures(con=11, siz=10, mass=60, blood_type="O-")),
]
EUROPEAN = (
    "Recon Team;;;;;\r\n;;;;;\r\nName;CON;Siz ;Mass (kg);First Aid [%];Blood-Type\r\n"
    "Müller;14;14,0;82,5;45 %;a+\r\n;;;;;\r\nO'Hara, Jo;11;10;60 kg;-;0 Rh neg\r\n"
)
TABS = CLEAN.replace('"O\'Hara, Jo"', "O'Hara^ Jo").replace(",", "\t").replace("^", ",")
SAVED = {
    "plain": CLEAN.encode(),
    "with a BOM": CLEAN.encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "spaces after commas": CLEAN.replace(",1", ", 1").encode(),
    "Excel's Unicode text": TABS.encode("utf-16"),
    "a European spreadsheet": EUROPEAN.encode("cp1252"),
    "a sep line": ("sep=;\n" + EUROPEAN).encode(),
    "empty columns on both sides": "".join(f",{line},,\n" for line in CLEAN.splitlines()).encode(),
    "full-width forms and exponents": CLEAN.replace("mass", "mass（kg）")
    .replace("14,", "１４,")
    .replace("82.5", "8.25E+01")
    .encode(),
    "decomposed accents": CLEAN.replace("ü", "u\u0308").encode(),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_it_reads_like_a_clean_one(data):
    rows, unknown = roster.read(data)
    assert [(row.name, row.figures) for row in rows] == PARTY
    assert unknown == []


@pytest.mark.parametrize(
    ("header", "cell", "kg"), [("Mass (lb)", "180", 81.65), ("mass", "180 lbs", 81.65), ("mass", "82.125", 82.125)]
)
def test_pounds_are_not_taken_for_kilograms(header, cell, kg):
    (row,), _ = roster.read(f"name,con,{header}\nA,9,{cell}".encode())
    assert row.figures.mass == kg


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name,con\n\nA,9\nB,tough", "Row 4, column “con”, has “tough”"),
        ("name,con\nA,9.5", "not a whole number"),
        ("name;con;mass\nA;9;1.171", "thousands or decimals"),
        ('name,con,mass\nA,9,"1,171"', "thousands or decimals"),
        ("name,con,mass\nA,9,82,5", "more cells than the header"),
        ("name,con,blood type\nA,9,A", "O-, O+"),
        ("name,con,visibility\nA,9,secret", "open, veiled or hidden"),
        ("name,con,Visiblity\nA,9,hidden", "misspelt"),
        ("name,con\nA,9\nTotal,9", "row of totals"),
        ("name,con\n,9", "Row 2 has no name"),
        ("name,con,CON\nA,9,9", "twice"),
        ("name,con\n", "no characters"),
        ("A,9,9\n", "no header row"),
        ("", "no header row"),
        ("PK\x03\x04", "workbook"),
        ('name,con\n"A,9\n' + "B,9\n" * 50_000, "quotation marks"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_row_and_cause(text, said):
    with pytest.raises(Refusal) as refused:
        roster.read(text.encode())
    assert said in refused.value.text


CELLS = st.one_of(
    st.text(max_size=8), st.sampled_from(["9", "1,5", "+", ".", "45%", "a neg", '"', "hidden", "1e9", "nan"])
)
TABLES = st.builds(
    lambda header, rows, mark: "\n".join(mark.join(row) for row in [["name", *header], *rows]).encode(),
    st.lists(st.sampled_from([*roster.COLUMNS, "rank"]), max_size=4),
    st.lists(st.lists(CELLS, max_size=5), max_size=3),
    st.sampled_from(",;\t"),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.one_of(st.binary(), TABLES))
def test_any_bytes_give_characters_or_a_refusal(data):
    with contextlib.suppress(Refusal):
        rows, _ = roster.read(data)
        assert rows
        assert all(0 < len(row.name) <= 40 for row in rows)
