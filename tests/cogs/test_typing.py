"""Amounts, labels and locations as people type them."""

import pytest


@pytest.mark.parametrize("amount", ["2d1+1 slashing", "3 Slashing damage", "2d1+1, slashing", "(2+1) (slashing)"])
async def test_a_type_may_follow_the_dice(morrow, amount):
    await morrow.ref("weapon add", name="3 slashing claws", damage="9")
    await morrow.ref("damage", character="Kodiak", amount=amount, location="chest")
    assert (await morrow.status("Kodiak"))["blood_lost"] == 6


async def test_a_weapon_and_a_condition_take_a_type_after_their_dice(morrow):
    assert "1d8 slashing" in await morrow.ref("weapon add", name="Sabre", damage="1d8 slashing")
    assert "buffeting" not in await morrow.ref("condition add", character="Doc", name="Alight", damage="1d6 burn")
    assert "burn" in await morrow.ref("status", character="Doc")


async def test_two_types_are_refused(morrow):
    said = await morrow.ref.refused("damage", character="Kodiak", amount="3 slashing", type="burn")
    assert "is slashing, and type says burn" in said
    assert "“fire” is not a type of damage. Write one of impaling," in await morrow.ref.refused(
        "damage", character="Doc", amount="1d6 fire"
    )


async def test_a_weapon_is_known_by_its_suggestions_label(morrow):
    await morrow.ref("weapon add", name="Pike", damage="9")
    await morrow.ref("weapon add", name="Pike · short", damage="2", hits=2)
    (choice,) = await morrow.ref.member.autocomplete(morrow.channel, "damage", "amount", "short")
    await morrow.ref("damage", character="Kodiak", amount=choice["name"], location="chest")
    assert (await morrow.status("Kodiak"))["locations"]["chest"]["damage"] == 4


async def test_locations_go_by_the_names_on_the_patients_card(morrow):
    async def suggested(person, character, typed):
        choices = await person.member.autocomplete(morrow.channel, "damage", "location", typed, character=character)
        return [choice["name"] for choice in choices]

    await morrow.ref("npc add", name="Mule", body="quadruped", visibility="hidden")
    assert await suggested(morrow.ref, "Mule", "left") == ["left foreleg", "left hind leg"]
    assert await suggested(morrow.ann, "Mule", "left") == ["left arm", "left leg"]
    for typed in ("left foreleg", "Left Front-Leg", "left arm", "left_arm"):
        await morrow.ref("damage", character="Mule", amount="1", location=typed)
    assert (await morrow.status("Mule"))["locations"]["left_arm"]["damage"] == 4


async def test_an_unknown_location_is_refused(morrow):
    morrow.expected_errors = 1
    assert "“elbow” is not a location" in await morrow.ref.refused(
        "damage", character="Doc", amount="1", location="elbow"
    )
