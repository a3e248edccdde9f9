"""Whom a typed name means."""

import contextlib
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import names
from bot.errors import Refusal

CAST = [
    SimpleNamespace(name=name)
    for name in ("Raider 2", "Raider 10", "Raider 21", 'Jo "Doc" Hale', "R-7", "Smith–Jones", "Guard, east 1", "Guard1")
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("raider2", "Raider 2"),
        ("raider #2", "Raider 2"),
        ("Raider#10", "Raider 10"),
        ("Raider-02", "Raider 2"),
        ("Raider No. 21", "Raider 21"),
        ("jo “doc” hale", 'Jo "Doc" Hale'),
        ("Jo „Doc", 'Jo "Doc" Hale'),
        ("r7", "R-7"),
        ("r-", "R-7"),
        ("smith-j", "Smith–Jones"),
        ("guard 1", "Guard1"),
    ],
)
def test_other_spellings(typed, meant):
    assert names.resolve(typed, CAST).name == meant


@pytest.mark.parametrize("typed", ["Raider 1", "raider1", "raider #1", "Raider 01", "Raider 210", "#", ""])
def test_a_number_is_matched_whole(typed):
    with pytest.raises(Refusal, match="Nobody here is called"):
        names.resolve(typed, CAST)


def test_names_that_differ_only_in_spelling_stay_apart():
    twins = [SimpleNamespace(name="Raider 1"), SimpleNamespace(name="Raider1")]
    assert [names.resolve(c.name, twins) for c in twins] == twins
    with pytest.raises(Refusal, match="could be Raider 1, Raider1"):
        names.resolve("raider #1", twins)


def test_a_name_with_a_comma_stays_whole_in_any_spelling():
    assert names.split("guard, east #1, raider2", CAST) == ["guard, east #1", "raider2"]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.text() | st.lists(st.sampled_from(["raider", " ", "#", "-", "0", "1", "2", "“", ","])).map("".join))
def test_any_text_is_somebody_or_a_refusal(typed):
    with contextlib.suppress(Refusal):
        assert names.resolve(typed, CAST) in CAST


async def test_autocomplete_follows_a_number_as_it_is_typed(morrow):
    await morrow.ref("npc add", name="Picket", count=11)
    assert await morrow.ref.suggestions("damage", "character", "picket#1") == ["Picket 1", "Picket 10", "Picket 11"]


async def test_a_wounds_label_is_its_bare_number_for_androids_sake(morrow):
    await morrow.ref("damage", character="Kodiak", amount="2", location="chest")
    choices = await morrow.bob.member.autocomplete(morrow.channel, "medicine", "wound", "", patient="Kodiak")
    assert [(choice["name"], choice["value"]) for choice in choices] == [("1", 1)]


@pytest.mark.parametrize(("typed", "held"), [("M1", "M16"), ("Dose 1", "Dose 10")])
async def test_no_name_is_found_by_part_of_its_number(morrow, typed, held):
    await morrow.ref("weapon add", name=held, damage="2")
    await morrow.ref("condition add", character="Kodiak", name=held, penalty=1)
    assert typed in await morrow.ref.refused("weapon remove", name=typed)
    assert typed in await morrow.ref.refused("damage", character="Kodiak", amount=typed)
    assert typed in await morrow.ref.refused("condition remove", character="Kodiak", name=typed)
