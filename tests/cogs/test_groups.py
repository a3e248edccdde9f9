"""Several characters in one option."""

import pytest


@pytest.fixture
async def raid(morrow):
    await morrow.ref("npc add", name="Raider", count=3)
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    return morrow


async def those_with(table, field, value):
    return [c["name"] for c in (await table.export())["characters"] if value in c["status"][field]]


async def test_a_group_is_one_reply_and_one_undo_and_leaves_out_the_hidden(raid):
    await raid.ref("condition add", character="Raider 1-2, Doc, party", name="Gas", penalty=20)
    assert await those_with(raid, "named_conditions", "Gas") == ["Kodiak", "Doc", "Raider 1", "Raider 2"]
    lifted = await raid.ref("condition remove", character="FOES", name="ga")
    assert "Passed over: Raider 3" in lifted
    assert "Left out, being hidden: Sniper" in lifted
    assert "Sniper" not in lifted.public
    assert await those_with(raid, "named_conditions", "Gas") == ["Kodiak", "Doc"]
    assert "Undone: Raider 1 is rid of Gas" in await raid.ref("undo")
    assert len(await those_with(raid, "named_conditions", "Gas")) == 4


async def test_a_side_leaves_out_its_dead_except_to_revive_reset_or_remove(raid):
    await raid.ref("referee kill", character="Raider 1")
    assert "Raider 1" not in await raid.ref("damage", character="foes", amount="1")
    await raid.ref("referee revive", character="foes")
    assert await those_with(raid, "conditions", "dead") == []
    await raid.ref("referee kill", character="foes")
    assert "nobody alive" in await raid.ref.refused("referee heal", character="foes", amount="1")
    assert "Hidden" not in await raid.ann.refused("check", character="foes", skill=50)
    await raid.ref("character remove", character="foes")
    assert [c["name"] for c in (await raid.export())["characters"]] == ["Kodiak", "Doc", "Sniper"]


async def test_a_group_is_refused_whole(raid):
    assert "Doc is not your character" in await raid.ann.refused("character edit", character="party", on_duty=True)
    assert "Doc is not your character" in await raid.ann.refused("check", character="party", skill=50)
    assert "suits one" in await raid.ref.refused("character edit", character="party", name="Twin")
    assert "suits one" in await raid.ref.refused("referee strike", character="party", wound=1)
    assert "has no wound" in await raid.ref.refused("referee heal", character="party", amount="1")
    await raid.ref("referee blood", character="Doc", lost=20)
    assert "would kill Doc" in await raid.ref.refused("character edit", character="party", mass=25.0)
    await raid.ref("npc add", name="Rat", count=18)
    assert "at most 20" in await raid.ref.refused("condition add", character="foes", name="Fire", damage="1")
    assert "at most 20" in await raid.ref.refused("damage", character="foes", amount="1")


async def test_a_character_with_that_very_name_wins_and_groups_are_suggested(raid):
    await raid.ref("npc add", name="Party", visibility="open")
    await raid.ref("npc add", name="Doc, Junior", visibility="open")
    await raid.ref("referee kill", character="party")
    await raid.ref("referee kill", character="Doc, Jun")
    assert await those_with(raid, "conditions", "dead") == ["Party", "Doc, Junior"]
    assert await raid.ref.suggestions("referee wake", "character", "Kodiak, fo") == ["Kodiak, foes"]
    assert "foes" not in await raid.ref.suggestions("status", "character", "fo")
