"""The grammar of a draft's lines."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot import limits, names
from bot.errors import Refusal
from bot.readers import formats, lines
from bot.readers.entries import ATTRIBUTES, SKILLS, Entry
from bot.rules.model.bodies import BODIES, LOCATIONS
from bot.rules.model.types import BLOOD_TYPES

AWKWARD = ["Guard", " ", ":", ",", '"', "x3", "(x2)", "3x ", "?", "hidden", "CON 12", "[{", "<b", "```", "#", "ł"]
NAMES = (
    (st.text(max_size=20) | st.lists(st.sampled_from(AWKWARD), max_size=5).map("".join))
    .map(lambda text: names.one_line(text, "name", 1_000))
    .filter(lambda name: names.key(name) and len(name) <= limits.NAME)
)
WHOLE = {
    **dict.fromkeys(ATTRIBUTES[1:], st.integers(1, limits.ATTRIBUTE)),
    **dict.fromkeys([*SKILLS, "skill"], st.integers(0, limits.SKILL)),
    **dict.fromkeys(["armor", "vest", "helmet", *LOCATIONS[1:]], st.integers(0, 3) | st.just(limits.POINTS)),
}
VALUES = st.fixed_dictionaries(
    {"con": st.integers(1, limits.ATTRIBUTE)},
    optional=WHOLE
    | {
        "mass": st.floats(0.001, limits.MASS),
        "blood_type": st.sampled_from(BLOOD_TYPES),
        "body": st.sampled_from(list(BODIES)),
        "side": st.sampled_from(["party", "foes", "prisoners"]),
        "weapon": NAMES,
        "initiative": st.sampled_from(["-2", "1d6+1", "none"]),
    },
)


@st.composite
def creatures(draw):
    values = draw(VALUES)
    supplied = draw(st.sets(st.sampled_from(["con", *sorted(values.keys() & WHOLE.keys())])))
    visibility = draw(st.sampled_from(["player", "open", "veiled", "hidden"]))
    return Entry("", draw(NAMES), draw(st.integers(1, 20)), visibility, values, supplied)


def with_helmet(entry):
    """No helmet and a helmet of 0 are the same."""
    entry.values.setdefault("helmet", 0)
    return entry


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@example([Entry("", "Guard,", 2, values={"con": 9})])
@given(st.lists(creatures(), min_size=1, max_size=2))
def test_any_creature_written_and_read_again_is_the_same_creature(entries):
    again = formats.of_file(lines.written(entries).encode()).entries
    assert list(map(with_helmet, again)) == list(map(with_helmet, entries))


def test_a_line_may_be_typed_loosely():
    text = " Dog (x2) : constitution: 12,siz7 ?, first aid 30%, Armor 2, Left Foreleg 0, mass 22 lb, Quadruped, HIDDEN,"
    clean = "Dog x2: CON 12, SIZ 7?, mass 9.98 kg, First Aid 30, armour 2, left foreleg 0, quadruped, hidden"
    assert lines.written(lines.read(text).entries) == clean


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Dog CON 12", "Line 1 is not a name, a colon and figures"),
        ("Dog: CON 12\n\nCat: CON 12, hiden", "Line 3 has “hiden”"),
        ("Dog: CON 12, CON 13", "two figures for con"),
        ("Dog: CON 12, open, hidden", "both open and hidden"),
        ("Dog: CON 12, veiled, player", "both veiled and player"),
        ("Dog: CON 1.5", "not a whole number"),
        ("Dog: CON 12, name 4", "“name 4”"),
        ("Dog x150: CON 12\nCat x51: CON 9", "at most 200"),
        (" \n", "no line to read"),
    ],
)
def test_a_slip_is_refused_with_its_line(text, said):
    with pytest.raises(Refusal) as refused:
        lines.read(text)
    assert said in refused.value.text


def test_a_drafts_file_with_a_slip_is_not_read_loosely_and_so_loses_no_secret():
    with pytest.raises(Refusal, match="Line 2 has “SIX 7”"):
        formats.of_text("Spy: CON 12, hidden\nDog: CON 12, SIX 7")


def test_a_stat_block_that_looks_like_lines_is_one_creature():
    found = formats.of_text("Guard: CON 12, SIZ 14\nSkills: First Aid 45%").entries
    assert lines.written(found) == "Guard: CON 12, SIZ 14, First Aid 45, armour 0?"
