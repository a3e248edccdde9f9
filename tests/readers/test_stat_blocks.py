"""NPCs from stat blocks, laid out as books and generators lay them out. The creatures are our own."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.readers import lines
from tests.readers.reading import entries, reading, summarised, summary

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

RUN_IN = """The NPCs

Characteristics are rolled on 3D6. HP=hit points, ARM=Armour where Mail=6.

TOLL KEEPER SIZ 14 CON 16 INT 13 POW 7 DEX 14.
15 HP, 32 FP, DODGE 20%, Bonus +1D4, SR 5. Cudgel 70%.

DROVERS Stats as human except INT 2D6+2.
[Av:] 11 HP, 24 FP, SR 5, ARM 3pts. Bow 50%.

COOK POW 10 13 HP. First Aid 70%, +1 if she has her first aid kit.

THE REEVE CON 17 INT 21 SIZ 12
16 HP, 34 FP, SR 4, ARM 5pts. Hypnosis 100% (POW vs POW to succeed), First
Aid 35%.
"""
UNSPACED = """Lock Keeper
Characteristics: CON 10 DEX 13 SIZ 12
Skills: Boating 70%, First Aid 31%,
Swim 60%
Combat Styles: Pole 40%, 1d6+1, AP 4/8
HP: 5/5/(2)6/(2)7/4/4/(1)5, Likely Armor: Quilted Coat
Eel catcher
Characteristics: CON 9 DEX 13 SIZ 8
Combat Styles: Spear 40%, 1d8+1, AP 4, HP 5
HP: 4/4/5/6/3/3/4, Likely Armor: None
Bailiff (Mounted)
Action Points: 2, Damage Modifier: +1d2
Characteristics: CON 14 SIZ 15
"""
TABLED = """Orsolya the Red
A caravan guard who has seen better days.

CON 9
SIZ 13
DEX 18
Magic Points: 16
Location---|D20----|Armor/HP
Right Leg--|01–04--|6/4
Left Leg---|05–08--|6/4
Abdomen....09–11..3/4
Chest......12.....3/5
Right Arm..13–15..–/3
Left Arm...16–18..0/3
Head.......19–20..5/4
Weapon % Damage SR Pts
Sabre 100 1D8+1+1D4 5 12
Strike Ranks: DEX 1, SIZ 2
Armor: Plate greaves (6 pts.), closed helmet (5 pts.).
Skills: First Aid (25) 55%, Veterinary Medicine 40%
She rides a mule (STR 24, CON 12, SIZ 26).
"""
SIDE_BY_SIDE = """Ash Hound\tAttributes\t1d20\tLocation\tAP/HP
CON: 3d6 (11)\tAction Points 2\t1–2\tRight Hind Leg\t1/4
SIZ: 1d6+3 (7)\tDamage Modifier –1d2\t3–4\tLeft Hind Leg\t1/4
DEX: 2d6+6 (13)\tMovement 10m\t5–7\tHindquarters\t2/5
POW: 2d6 (7)\tInitiative Bonus +12\t8–10\tForequarters\t2/6
\t\t11–13\tRight Front Leg\t1/4
\t\t14–16\tLeft Front Leg\t1/4
\t\t17–20\tHead\t0/4
"""
MARKDOWN = """# Session 4

## Quarry boss
Human, Stout

| CON | SIZ | DEX |
|:---:|:---:|:---:|
| 13  | 16  | 9   |

**Armour:** 2 (no helmet)
- **First Aid:** 45%

| Location | HP | Armor |
|---|---|---|

## Lookout
**CON** 8 • **SIZ** 9
"""
INVESTIGATOR = """Dr. Ilse Varga, age 52, country physician
CON 55 SIZ 60 DEX 45 INT 85
APP 50 POW 60 EDU 90 SAN 60 HP 11
DB: 0 Build: 0 Move: 6
Brawl 25% (12/5), damage 1D3
Armor: none.
Skills: First Aid 70% (35/14), Medicine 65%, Spot Hidden 40%.
"""
SOLDIER = """Name: Cpl. Wójcik
Height: 180 cm  Weight: 176 lbs  Blood type: O+
Strength: 7  Agility: 6  Constitution: 8  Education: 5
Skills: Small Arms (Rifle) 5, Medical (Trauma Aid) 3, Medical (Surgery) 1
Armor: Kevlar vest 1, steel helmet 2
Rifle, weight 4 kg
"""
BLOCKS = {
    "names that run into their figures": (
        RUN_IN,
        [("TOLL KEEPER", {"con": 16, "siz": 14}), ("THE REEVE", {"con": 17, "siz": 12, "first_aid": 35, "armor": 5})],
    ),
    "no blank lines": (
        UNSPACED,
        [
            ("Lock Keeper", {"con": 10, "siz": 12, "first_aid": 31, "armor": [0, 0, 2, 2, 0, 0, 1]}),
            ("Eel catcher", {"con": 9, "siz": 8}),
            ("Bailiff (Mounted)", {"con": 14, "siz": 15}),
        ],
    ),
    "a table of locations": (
        TABLED,
        [("Orsolya the Red", {"con": 9, "siz": 13, "first_aid": 55, "armor": [6, 6, 3, 3, 0, 0, 5]})],
    ),
    "three tables side by side": (
        SIDE_BY_SIDE,
        [("Ash Hound", {"con": 11, "siz": 7, "body": "quadruped", "armor": [1, 1, 2, 2, 1, 1, 0]})],
    ),
    "Markdown": (
        MARKDOWN,
        [
            ("Quarry boss", {"con": 13, "siz": 16, "first_aid": 45, "armor": [2, 2, 2, 2, 2, 2, 0]}),
            ("Lookout", {"con": 8, "siz": 9}),
        ],
    ),
    "an investigator": (
        INVESTIGATOR,
        [("Dr. Ilse Varga", {"con": 11, "siz": 12, "edu": 18, "first_aid": 70, "medicine": 65})],
    ),
    "a soldier": (
        SOLDIER,
        [
            (
                "Cpl. Wójcik",
                {"con": 8, "strength": 7, "agl": 6, "edu": 5, "mass": 79.83, "first_aid": 3, "surgery": 1}
                | {"blood_type": "O+", "armor": [0, 0, 1, 1, 0, 0, 2]},
            )
        ],
    ),
    "a line each": (
        "Guard 1: CON 12, SIZ 14\nGuard 2 (SIZ 9, CON 10)\nGuard A - HP 12 con=11 siz=13\ndog CON7 SIZ4",
        [
            ("Guard 1", {"con": 12, "siz": 14}),
            ("Guard 2", {"con": 10, "siz": 9}),
            ("Guard A", {"con": 11, "siz": 13}),
            ("dog", {"con": 7, "siz": 4}),
        ],
    ),
    "a table of thugs": (
        "         CON SIZ DEX HP\nThug 1   12  14  10  13\nThug 2   9   11  15  10",
        [("Thug 1", {"con": 12, "siz": 14}), ("Thug 2", {"con": 9, "siz": 11})],
    ),
    "labels above their figures": ("Scout\nCON\n12\nSIZ\n14\n", [("Scout", {"con": 12, "siz": 14})]),
    "a species": (
        "Mire Ape\nchar. rolls averages\nCON 3D6 10-11\nSIZ 2D6+6\nArmor: 2-point hide",
        [("Mire Ape", {"con": 11, "siz": 13, "armor": 2})],
    ),
    "thugs side by side": (
        "Thug\n\t#1\t#2\nCON\t10\t15\nSIZ\t13\t9",
        [("Thug 1", {"con": 10, "siz": 13}), ("Thug 2", {"con": 15, "siz": 9})],
    ),
    "tables copied with their tabs": (
        "Ana\nStat\tValue\nCON\t9\nSIZ\t8\n",
        [("Ana", {"con": 9, "siz": 8})],
    ),
    "names that look like labels": (
        "Medicine Man\nCON 9\nHead Guard\nCON 8\nArmor Smith CON 7\nFalcon 1\nCON 3\nSan 1\nCON 5",
        [(name, {"con": con}) for name, con in [("Medicine Man", 9), ("Head Guard", 8), ("Armor Smith", 7)]]
        + [("Falcon 1", {"con": 3}), ("San 1", {"con": 5})],
    ),
    "names that look like headings": (
        "Mount\nCON 9\nBandit: Novice\nCON 8\nName\tAna\nCON\t7",
        [("Mount", {"con": 9}), ("Bandit: Novice", {"con": 8}), ("Ana", {"con": 7})],
    ),
    "fields and pairs below the name": (
        "Quarry Dog\n\nRank Rabble\nRace Dog\nMorale 8\nSTR 8\nCON 12\n\nWeapon Damage Special\nBite 1d6 Grip\n\n"
        "Pit Boss\n\nMorale 9\nMood: Grim\nSTR 9\n\nFitness 8 CON 13",
        [("Quarry Dog", {"strength": 8, "con": 12}), ("Pit Boss", {"strength": 9, "con": 13})],
    ),
    "a blank line before the first figure": ("Ana\n\nCaravan Guard\n\nCON 9", [("Ana", {"con": 9})]),
    "a title over several": ("Marsh Folk\n\nAna\nCON 9\n\nBo\nCON 8", [("Ana", {"con": 9}), ("Bo", {"con": 8})]),
    "labels in sentences and weapons": (
        "Eft\nCON 18\n| Weapon | Damage | Special |\n| Spit | 2d6 | Up to its CON (18m). |\n"
        "Tail Size 3\nVenom\nCON 12 rolls are needed\nArmour: 2",
        [("Eft", {"con": 18, "armor": 2})],
    ),
    "a name with its label": (
        "| Creature | Pack Mule |\n| Characteristics | CON 14 |\n| 1d20 | Location | AP/HP |\n"
        "| 1-3 | Right Rear Leg | 1/7 |\n| 4-6 | Rear Left | 2/7 |\n| 7-9 | Right Front | 3/7 |\n"
        "Creature of the Fen\nConstitution 9, Size 8",
        [
            ("Pack Mule", {"con": 14, "body": "quadruped", "armor": [1, 2, 0, 0, 3, 0, 0]}),
            ("Creature of the Fen", {"con": 9, "siz": 8}),
        ],
    ),
    "one creature copied from a table": ("Name\tAna\nCON\t9\nSIZ\t8", [("Ana", {"con": 9, "siz": 8})]),
    "a label with no colon": (
        "Creature Pack Mule\nCON 9\nCreature 2\nCON 8",
        [("Pack Mule", {"con": 9}), ("Creature 2", {"con": 8})],
    ),
    "hit points in several paragraphs": (
        "Ana\nCON 9, 12 HP\n\nSword 50% 12 HP\n\nHP: 5/5/6/7/4/4/(3)5",
        [("Ana", {"con": 9, "armor": [0, 0, 0, 0, 0, 0, 3]})],
    ),
    "skills first": (
        "Ana\nFirst Aid 60%\nCON 9\n\nBo\nFirst Aid 20%\nCON 8",
        [("Ana", {"con": 9, "first_aid": 60}), ("Bo", {"con": 8, "first_aid": 20})],
    ),
}


@pytest.mark.parametrize(("text", "creatures"), BLOCKS.values(), ids=BLOCKS)
def test_text(text, creatures):
    assert summary(text) == creatures
    assert {entry.visibility for entry in entries(text)} == {"veiled"}
    assert not reading(text).certain


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(encoding):
    assert summary(TABLED.replace("\n", "\r\n").replace("N 9", "N\xa09").encode(encoding)) == summary(TABLED)


@pytest.mark.parametrize(
    ("words", "armor"),
    [
        ("ARM 5pts. Club 40%", 5),
        ("Armour: 2", 2),
        ("Armour 2, Move 8, Dodge 30%", 2),
        ("Armour: 2 Move: 8", 2),
        ("Armor Points: 3", 3),
        ("Armor: Boiled leather (2 pts.)", 2),
        ("Armor: 4 points of gristle; regenerates 2 hit points a round", 4),
        ("Wears 3-point ring armor.", 3),
        ("Armour: 2 (head 4)", [2, 2, 2, 2, 2, 2, 4]),
        ("Armour: chest, abdomen 3, head 1", [0, 0, 3, 3, 0, 0, 1]),
        ("Armor: Cuirass (6 pts.), greaves and vambraces (4 pts.), helm (5 pts.).", [4, 4, 6, 6, 4, 4, 5]),
        ("HP: 5/5/6(2)/7(2)/4/4/5", [0, 0, 2, 2, 0, 0, 0]),
        ("HP: 5/5/6/7/4/4/(3)5\nArmour: 1", [1, 1, 1, 1, 1, 1, 3]),
        ("Location HP/AP\nHead 5/2\nChest 6/1\nR. Arm 4/3", [0, 0, 0, 1, 3, 0, 2]),
        ("Location Armor HP\nHead 19-20 2 4\nL Arm 16-18 1 3\nChest 12 3 5", [0, 0, 0, 3, 0, 1, 2]),
        ("Shield 50%, AP 6, HP 12", None),
        ("Heater 50% (Armor 6, HP 12)", None),
        ("Shield 50%, ARM 2pts", 2),
        ("Right Arm 4", None),
        ("Rifle 50%, armor piercing 3", None),
        ("Armor Class 12", None),
        ("Armor: none. Carries 20 arrows", None),
        ("Armor: 1D6", 4),
        ("Armour: 1D6+1 (ring mail), helmet 2", [5, 5, 5, 5, 5, 5, 2]),
        ("Armour: 1D0", None),
    ],
)
def test_armour(words, armor):
    ((_, figures),) = summary(f"Guard\nCON 12 SIZ 14\n{words}")
    assert figures.get("armor") == armor


def test_what_was_passed_over_is_kept_to_be_told():
    drovers, cook = reading(RUN_IN).left_out
    assert ("drovers" in drovers, cook) == (True, "“COOK”, which has no CON or SIZ")
    assert "mule" in reading(TABLED).left_out[0]
    assert reading("Guard CON 12\nArmor: thick").left_out == ["the armour “thick” of “Guard”"]
    table = "Eft CON 9\nd20 Location AP/HP\n1-4 Tail 3/5\n5-9 Chest ?\n10-20 Head 2/4"
    assert reading(table).left_out == ["the row “1-4 tail 3/5” of “Eft”", "the row “5-9 chest ?” of “Eft”"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Guard\nCON 12", "Guard: CON 12, armour 0?"),
        ("Guard\nCON 12\nArmour: none", "Guard: CON 12, armour 0"),
        ("Ape\nCON 3D6 SIZ 2D6+6 (14)\nArmour: 1D4", "Ape: CON 11?, SIZ 14, armour 3?"),
        ("Eft CON 9\nLocation AP/HP\nHead 2/4\nChest 1/4", "Eft: CON 9, armour 0?, head 2, chest 1"),
        *(
            (f"{name}\nCON 12 ARM 1", "Marauder x3: CON 12, armour 1")
            for name in ("Marauder (x3)", "Marauder ×3", "Marauder x 3", "Marauder, x3", "3x Marauder", "Marauder [3X]")
        ),
        ("Marauder (x3) CON 12 ARM 1", "Marauder x3: CON 12, armour 1"),
        ("Robot X3\nCON 12 ARM 1", '"Robot X3": CON 12, armour 1'),
    ],
)
def test_a_count_is_read_and_what_was_not_read_is_marked(text, line):
    assert lines.written(entries(text)) == line


@pytest.mark.parametrize(
    "name", ["3 Marauders", "Three Marauders", "Marauders (3)", "Marauder (x3, old)", "Marauder X3"]
)
def test_what_may_be_a_count_is_pointed_out(name):
    assert reading(f"{name}\nCON 12").doubts == [
        f"“{name}” is taken to be one character. For three, end a name with x3."
    ]


@pytest.mark.parametrize("row", ["CON | 70 | 35 | 14", "CON 70/35/14", "CON 70 (35/14)", "CON\t70\t35\t14"])
def test_figures_five_times_too_large_are_divided(row):
    found = reading(f"Porter\nAttribute\tBase\tHalf\tFifth\n{row}\nSIZ 207\nSTR 50\nFirst Aid 60%")
    assert summarised(found.entries) == [("Porter", {"con": 14, "siz": 41, "strength": 10, "first_aid": 60})]
    assert summarised(found.as_written) == [("Porter", {"con": 70, "siz": 207, "strength": 50, "first_aid": 60})]


@pytest.mark.parametrize("text", ["Bear CON 24 SIZ 40", "Bear CON 30 SIZ 40\nCub CON 9", "Bear: CON 30, SIZ 40"])
def test_other_large_figures_stand(text):
    assert entries(text)[0].figures.siz == 40


FOUNDRY = {
    "CoC7": {"characteristics": {"con": {"value": 62}, "siz": {"value": "70"}}},
    "rqg": {"characteristics": {"constitution": {"value": 12}, "size": {"value": 14}}},
    "mythras": {"characteristics": {"con": {"value": "13", "mod": -1}, "siz": {"value": 14, "mod": None}}},
    "brp": {
        "stats": {"con": {"base": 9, "redist": 1, "culture": 1, "exp": 1, "effects": 1, "age": -1}, "siz": {"base": 14}}
    },
}


@pytest.mark.parametrize("key", ["system", "data"])
@pytest.mark.parametrize("system", FOUNDRY)
def test_a_foundry_actor(system, key):
    text = json.dumps({"name": "Clerk", key: FOUNDRY[system], "items": [], "_stats": {"systemId": system}})
    found = reading(text)
    assert summarised(found.entries) == [("Clerk", {"con": 12, "siz": 14})]
    assert not found.certain
    assert "Skills and armour were not read" in found.doubts[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("STR 12 CON 12 SIZ 14", "Line 1 has figures with no name"),
        ("Ana\nCON 12 SIZ 14\nCON 9 SIZ 8", "Line 3 has figures with no name"),
        ("Guards CON 10/11/13 SIZ 12", "several figures for CON"),
        ("Guards\nCON 10 11 13\nSIZ 12 12 9", "several figures for CON"),
        ("Ana CON 12 bo CON 9", "“CON 12” and “CON 9”"),
        ("Old Tam CON 12 SIZ 14. Young Tam CON 9 SIZ 10.", "Start each creature on a new line"),
        ("Rats (x0) CON 2", "count"),
        ('{"name": "Ana", "system": {}, "_stats": {"systemId": "dnd5e"}}', "Foundry actors (CoC7"),
        ("[" + "[]," * 200_000 + "[]]", "250,000 parts"),
        ("Ghost POW 16 INT 12", "no CON or SIZ"),
        ("Dear all, see you on Friday.", "Corpsman reads"),
        ('{"name": "Ana", "system": {"con": 12}}', "Corpsman reads"),
        ('[{"name": "Ana", "stats": [{"CON": 1', "cut short"),
        ('{"format": 1, "rules": "morrow"}', "/game import"),
        ('[{"name": "Ana", "stats": [{"CON": "tough"}]}]', "Creature 1, CON, has “tough”"),
        ("<?xml version='1.0'?><character/>", "Corpsman reads"),
        (json.dumps([{"name": "Ana", "stats": [dict.fromkeys(range(2_000))]}]), "more than 1,000 parts"),
        ("[" * 100_000, "Corpsman reads"),
        ("Ana CON 12\n" * 201, "at most 200"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(text, said):
    with pytest.raises(Refusal) as refused:
        entries(text)
    assert said in refused.value.text


def generated(name="Fen Raider 1", stats=(("CON", 14), ("SIZ", 16)), **armor):
    return {
        "name": name,
        "cult_rank": "None",
        "stats": [{label: value} for label, value in stats],
        "skills": [{"Brawn": 50}, {"First Aid": 40}],
        "combat_styles": [{"name": "Raider", "weapons": [{"name": "Axe", "ap": 4, "hp": 8}]}],
        "hit_locations": [{"name": place.replace("_", " "), "hp": 6, "ap": ap} for place, ap in armor.items()],
    }


@pytest.mark.parametrize(
    ("places", "read"),
    [
        ({"Right_leg": 1, "LEFT_ARM": 2, "head": 4}, {"armor": [1, 0, 0, 0, 0, 2, 4]}),
        ({"Left_Wing": 1, "Chest": 2}, {"armor": [0, 0, 0, 2, 0, 1, 0], "body": "bird"}),
        ({"Left_Front_Leg": 1, "Left_Arm": 3, "Tail": 6}, {"armor": [0, 0, 0, 0, 0, 3, 0]}),
        ({"Tail_Tip": 3, "Mid_Length": 3, "Head": 3}, {"armor": 3}),
    ],
)
def test_the_generators_locations(places, read):
    text = json.dumps([generated(**places)], indent=2)
    assert summary(text) == [("Fen Raider 1", {"con": 14, "siz": 16, "first_aid": 40} | read)]


def test_a_strength_past_the_limit_is_passed_over():
    found = reading("Giant STR 30D6+10 CON 20 ARM 4")
    assert (found.entries, found.unused) == (entries("Giant: CON 20, armour 4"), ["STR 115"])


def test_a_spirit_in_the_generators_party_is_passed_over():
    found = reading(json.dumps([generated("Wisp", [("CON", 0), ("POW", 14)]), generated()]))
    assert (len(found.entries), found.left_out) == (1, ["“Wisp”, which has no CON or SIZ"])


def test_a_long_name_keeps_its_number():
    text = json.dumps([generated("Fen Raider of the Lower Reaches, veteran of two wars 12")])
    assert entries(text)[0].name == "Fen Raider of the Lower Reaches 12"


WORDS = [
    "Ana",
    "CON",
    "SIZ",
    "12",
    "0",
    "3d6",
    "d0",
    "(",
    ")",
    "/",
    "-",
    ":",
    "\n",
    "\n\n",
    "HP",
    "Armour",
    "Head",
    "%",
]
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["CON", "name", "ap"]), inner, max_size=2)
    ),
    max_leaves=5,
)
GENERATED = st.dictionaries(st.sampled_from(list(generated())), VALUES, max_size=2).map(
    lambda changes: json.dumps([generated() | changes])
)


@seeded
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join) | GENERATED)
def test_any_text_gives_creatures_or_a_refusal(text):
    with contextlib.suppress(Refusal):
        found = entries(text)
        assert found
        assert all(0 < len(entry.name) <= 40 for entry in found)
