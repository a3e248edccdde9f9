"""Rosters as people really save them."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.readers import headers
from bot.rules.model.figures import Figures
from tests.readers.reading import entries, reading, summary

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
    "a character sheet's words": CLEAN.replace(
        "name,con,siz,mass,first_aid", "Character Name,Constitution,Size,Mass kg,Medical (Trauma Aid)"
    ).encode(),
    "a template's unused rows": (CLEAN + ",0,0,0.0,0%,FALSE\n" * 999).encode(),
    "copied from a chat": f"```csv\n{CLEAN}```".encode(),
    "percentages as fractions": CLEAN.replace(",45,", ",0.45,").encode(),
    "sideways": (
        'Recon team\nName,Müller,"O\'Hara, Jo"\nCON,14,11\nSIZ,14,10\n\nMass,82.5,60\nFirst Aid,45\nBlood type,A+,O-'
    ).encode(),
    "sideways, with an empty corner": (
        ";Müller;O'Hara, Jo\nCON;14;11\nSIZ;14;10\nWeight;82,5;60\nFirst Aid;45;\nBlood group;A+;O–"
    ).encode(),
    "decomposed accents": CLEAN.replace("ü", "u\u0308").encode(),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_it_reads_like_a_clean_one(data):
    assert [(entry.name, entry.figures) for entry in entries(data)] == PARTY
    assert reading(data).unused == []


@pytest.mark.parametrize(
    ("header", "cell", "kg"),
    [
        ("Mass (lb)", "180", 81.65),
        ("Weight in lbs", "180", 81.65),
        ("mass", "180 lbs.", 81.65),
        ("Weight (st)", "12", 76.2),
        ("Weight", "12 st 4 lb", 78.02),
        ("Weight (lb)", "70kg", 70),
        ("mass", "82.125", 82.125),
    ],
)
def test_units_are_converted(header, cell, kg):
    assert summary(f"name,con,{header}\nA,9,{cell}") == [("A", {"con": 9, "mass": kg})]


def test_a_left_over_row_may_hold_a_formulas_words():
    assert summary("No,name,con,Status\n1,A,9,Fit\n2,,0,Down\n3,,,") == [("A", {"con": 9})]


def test_our_own_header_wins_over_a_sheets_word():
    text = "name,con,siz,Size,CON (x5),Medical (Surgery),Medical (Diagnosis)\nA,9,12,XL,45,2,3"
    assert summary(text) == [("A", {"con": 9, "siz": 12, "surgery": 2})]
    assert reading(text).unused == ["“Size”", "“CON (x5)”", "“Medical (Diagnosis)”"]


def test_quotation_marks_that_lose_nothing_are_read():
    text = 'name,con,notes\nA,9,"two lines,\n3, 4, 5"\n"Doc" Hale,9,6\' 2"\nC,9,"tall:\n6 ft 2"""'
    assert [entry.name for entry in entries(text)] == ["A", "Doc Hale", "C"]


@pytest.mark.parametrize(
    ("header", "cells", "visibility"),
    [
        ("Hidden", ["FALSE", "TRUE"], "hidden"),
        ("Secret?", ["", "x"], "hidden"),
        ("Hidden from players (y/n)", ["n", "y"], "hidden"),
        ("isHidden", ["false", "true"], "hidden"),
        ("Hide from the table", ["", "yes"], "hidden"),
        ("Type", ["Player", "Villain"], "veiled"),
        ("Skills", ["Spot Hidden 40", "Secretary"], "player"),
        ("GM only", ["FALSCH", "WAHR"], "hidden"),
        ("Visible", ["yes", "no"], "hidden"),
        ("NPC", ["0", "1"], "veiled"),
        ("NPC,Hidden", ["no,no", "yes,yes"], "hidden"),
        ("NPC,visibility", [",", "yes,open"], "open"),
        ("visibility,Hidden", ["player,", "open,yes"], "hidden"),
        ("PC?", ["yes", "no"], "veiled"),
        ("Type", ["Player character", "NPC"], "veiled"),
        ("Type", ["PC", "NPC (secret)"], "hidden"),
        ("PC/NPC", ["PC", "Non-player character"], "veiled"),
        ("Rank", ["Corporal", "Private"], "player"),
        ("Type", ["Corporal", "Private"], "player"),
        ("Private", ["no", "yes"], "hidden"),
        ("Type", ["Medic", "Scout"], "player"),
        ("Spot Hidden,Hide", ["25,10", "60,1"], "player"),
    ],
)
def test_a_column_that_marks_secrets(header, cells, visibility):
    found = reading(f"name,con,{header}\nA,9,{cells[0]}\nB,9,{cells[1]}")
    assert [entry.visibility for entry in found.entries] == ["player", visibility]
    assert found.certain


@pytest.mark.parametrize(
    ("text", "visibility", "said"),
    [
        ("name,con,Status\nA,9,hidden", "hidden", "“A” is taken to be hidden, from “hidden”"),
        ("name,con,Notes\nA,9,Secret", "hidden", "from “Secret”"),
        ("name,con,Notes\nA,9,SECRET NPC - do not show players", "hidden", "from “SECRET NPC - do"),
        ("name,con,Notes\nA,9,works for the enemy", "veiled", "from “works for"),
        ("name,con,Player\nA,9,NPC", "veiled", "from “NPC”"),
        ("name,con\nSniper (hidden),9", "hidden", "from “hidden”"),
        ("name,con,Side\nA,9,enemy", "veiled", "from “enemy”"),
        ("name,con,Role\nA,9,Hidden sniper", "hidden", "from “Hidden sniper”"),
        ("Session 4 secret NPCs\nname,con\nA,9", "hidden", "The title “Session 4 secret NPCs”"),
        ("name,con,visibility\nA (x3),9,open", "open", "“A” is taken to be 3"),
        ("name,con,siz\nA,60,55", "player", "divided by five"),
        ("name;con\nWałęsa;9".encode("cp1250"), "player", "CSV UTF-8"),
        ("name;con\nMałysz;9".encode("cp1250"), "player", "CSV UTF-8"),
        ("name;con\nŠťastný;9".encode("cp1250"), "player", "CSV UTF-8"),
    ],
)
def test_what_is_not_certain_needs_a_draft(text, visibility, said):
    found = reading(text)
    assert (found.certain, found.entries[0].visibility) == (False, visibility)
    assert said in found.doubts[0]


@pytest.mark.parametrize(("name", "encoding"), [("Wałęsa", "utf-8"), ("Wałęsa", "utf-16"), ("O’Hara", "cp1252")])
def test_a_name_that_cannot_be_garbled_needs_no_draft(name, encoding):
    found = reading(f"name,con\n{name},9".encode(encoding))
    assert (found.certain, found.entries[0].name) == (True, name)


def test_a_title_covers_the_rows_that_a_column_leaves_unmarked():
    found = entries("Hidden NPCs\nname,con,visibility\nA,9,\nB,9,open")
    assert [entry.visibility for entry in found] == ["hidden", "open"]


@pytest.mark.parametrize(
    ("text", "visibility"),
    [("Hidden NPCs\nname,con\nA,9", "hidden"), ("NPC,CON\nA,9", "veiled"), ("Name,A\nCON,9\nHidden,yes", "hidden")],
)
def test_a_title_or_a_sideways_row_marks_them_too(text, visibility):
    assert [(entry.name, entry.visibility) for entry in entries(text)] == [("A", visibility)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name,con\n\nA,9\nB,tough", "Row 4, column “con”, has “tough”"),
        ("name,con,armour\nA,9,chest 10 head 6", "vest and helmet"),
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
        ("Name,Character,con\nAnn,A,9", "“Name” and “Character”"),
        ("name,con,Weight (oz)\nA,9,900", "kg, lb or st"),
        ("name,con,Weight\nA,9,900 oz", "kg, lb or st"),
        ("name,con,Size (cm)\nA,9,90", "takes none"),
        ("name,con,first aid\nA,9,0.45\nB,9,1", "1% or 100%"),
        ("name,con,Secret\nA,9,is a spy", "Row 2, column “Secret”, has “is a spy”"),
        ("name,con,Hiden\nA,9,yes", "misspelt"),
        ("name,con,Visible\nA,9,", "yes or no"),
        ("name,con,Type\nA,9,NPC\nB,9,Ambusher", "PC, NPC or hidden"),
        ("name,con,Type\nA,9,not hidden", "PC, NPC or hidden"),
        ("Name,A,B\nCON,9,tough", "Column C, row “CON”, has “tough”"),
        ('name,con,notes\nA,9,"6 ft\nB,9,x\n', "Line 2 opens a quote"),
        ('name,con,notes\nA,9,"a\nb"\nB,9,"6 ft', "Line 4 opens a quote"),
        ('name,con,notes\nA,9,"6 ft\nB,9,"driver"\nC,9,x', "Line 2 opens a quote"),
        ('name,con\n"A,9\n"B",9', "Line 2 opens a quote"),
        ("name,con\n" + "," * 1_000_001 + "9", "1,000,000 cells"),
        ('name,con,notes\nA,9,"tall\nB,9,5 ft 2"\nC,9,x', "Line 2 opens a quote"),
        ("name,con\n" + "A,9\n" * 201, "at most 200"),
        ("name,con\n", "no characters"),
        ("A,9,9\n", "no header row"),
        ("", "no header row"),
        ("PK\x03\x04", "workbook"),
        ('name,con\n"A,9\n' + "Bartholomew,9\n" * 15_000, "quotation marks"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_row_and_cause(text, said):
    with pytest.raises(Refusal) as refused:
        entries(text)
    assert said in refused.value.text


CELLS = st.one_of(
    st.text(max_size=8), st.sampled_from(["9", "1,5", "+", ".", "45%", "a neg", '"', "hidden", "1e9", "nan"])
)
TABLES = st.builds(
    lambda header, rows, mark: "\n".join(mark.join(row) for row in [["name", *header], *rows]).encode(),
    st.lists(st.sampled_from([*headers.OWN, "visibility", "Hidden", "Type", "Weight (st)", "rank"]), max_size=4),
    st.lists(st.lists(CELLS, max_size=5), max_size=3),
    st.sampled_from(",;\t"),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.one_of(st.binary(), TABLES))
def test_any_bytes_give_characters_or_a_refusal(data):
    with contextlib.suppress(Refusal):
        rows = entries(data)
        assert rows
        assert all(0 < len(row.name) <= 40 for row in rows)
