"""C8, and the options that say what a character is: body, side and on_duty."""

import pytest

from bot.errors import Refusal
from tests.readers.reading import entries


async def character(table, name):
    return next(c for c in (await table.export())["characters"] if c["name"] == name)


async def test_c8_players_start_in_the_party_and_npcs_among_the_foes(morrow):
    await morrow.ref("npc add", name="Raider")
    assert "of the party" in await morrow.ref("npc add", name="Guide", side="party")
    sides = {c["name"]: c["status"]["side"] for c in (await morrow.export())["characters"]}
    assert sides == {"Kodiak": "party", "Doc": "party", "Raider": "foes", "Guide": "party"}


async def test_c8_a_side_is_the_referees_to_change(morrow):
    assert "Only a referee" in await morrow.ann.refused("character edit", character="Kodiak", side="foes")
    assert "Only a referee" in await morrow.ann.refused("character add", name="Spy", con=9, siz=9, side="foes")
    await morrow.ann("character add", name="Pal", con=9, siz=9, side="party")
    await morrow.ref("character edit", character="Kodiak", side="foes")
    assert (await morrow.status("Kodiak"))["side"] == "foes"


async def test_c8_clearing_spares_the_party_and_names_no_hidden_member(morrow):
    await morrow.ref("npc add", name="Raider")
    await morrow.ref("npc add", name="Horse", body="quadruped", side="party")
    await morrow.ref("npc add", name="Stowaway", side="party", visibility="hidden")
    reply = await morrow.ref("npc clear")
    assert "Staying with the party: Horse" in reply.public
    assert "Stowaway" not in reply.public
    assert [c["name"] for c in (await morrow.export())["characters"]] == ["Kodiak", "Doc", "Horse", "Stowaway"]
    assert "/character remove" in await morrow.ref.refused("npc clear")


async def test_a_player_changes_their_body_only_while_unhurt(morrow):
    await morrow.ann("character edit", character="Kodiak", body="bird")
    assert "left wing" in await morrow.ref("damage", character="Kodiak", amount="1", location="left_arm")
    assert "Only a referee" in await morrow.ann.refused("character edit", character="Kodiak", body="human")


async def test_a_medic_goes_on_duty_by_their_player_or_a_referee(morrow):
    await morrow.ann.refused("character edit", character="Doc", on_duty=True)
    assert "on duty" in await morrow.bob("character edit", character="Doc", on_duty=True)
    assert (await character(morrow, "Doc"))["on_duty"]
    await morrow.ref("character edit", character="Doc", on_duty=False)
    assert "on_duty" not in await character(morrow, "Doc")


async def test_an_animal_is_never_on_duty(morrow):
    await morrow.bob("character edit", character="Doc", on_duty=True)
    await morrow.bob("character edit", character="Doc", body="quadruped")
    assert "on_duty" not in await character(morrow, "Doc")
    assert "can treat nobody" in await morrow.bob.refused("character edit", character="Doc", on_duty=True)


def test_a_roster_takes_body_and_side():
    rows = entries(b"name,con,Body,Side,visibility\nHorse,14,Quadruped,Party,open\nCrow,3,bird,foe,veiled\n")
    assert [(row.figures.body, row.figures.side) for row in rows] == [("quadruped", "party"), ("bird", "foes")]
    with pytest.raises(Refusal, match=r"snake.*human, quadruped, bird"):
        entries(b"name,con,body\nSid,3,snake\n")
