"""Carried weapons, and /attack."""

import json

import pytest

from tests.support.playing import text


@pytest.fixture
async def armed(morrow):
    await morrow.ref("weapon add", name="Rifle", damage="1d4")
    await morrow.ref("weapon give", name="Rifle", character="party", skill=60)
    await morrow.ref("npc add", name="Bandit", count=3, vest=1, weapon="Rifle", skill=43)
    morrow.dice.usual = 99
    return morrow


async def chest(table, name):
    return (await table.status(name))["locations"]["chest"]["damage"]


async def test_a_success_an_impale_a_critical_and_a_miss(armed):
    dealt = []
    for faces in ([60, 3], [12, 3, 2], [3], [61]):
        armed.dice.faces = faces
        await armed.ref("attack", attacker="Kodiak", target="Bandit 1", location="chest")
        dealt.append(await chest(armed, "Bandit 1"))
        await armed.ref("undo")
    assert dealt == [3 - 1, 3 + 2 - 1, 4, 0]
    await armed.ref("weapon add", name="rifle", damage="1d4 crushing", hits=3)
    armed.dice.faces = [12, 3, 70, 80]
    burst = await armed.ref("attack", attacker="Kodiak", target="Bandit 1", location="chest")
    assert "Kodiak hits Bandit 1 · rifle · `d100 12 vs 60 → special success`" in burst
    assert await chest(armed, "Bandit 1") == 2  # only an impaling weapon rolls twice
    assert "Kodiak misses Bandit 1 · rifle · `d100 70, 80 vs 60" in burst
    armed.dice.faces = [30, 12, 1, 40, 12, 1]
    burst = await armed.ann("attack", target="Bandit 2")
    assert burst.text.startswith("🎯 Kodiak hits Bandit 2 ×2 · rifle · `d100 30, 40 vs 60`")
    assert burst.text.count("🎯") == 1


async def test_the_better_arm_counts_and_no_arm_is_no_attack(armed):
    async def hurt(location, amount):
        await armed.ref("damage", character="Kodiak", amount=amount, location=location, type="buffeting")

    await hurt("left_arm", "4")
    assert "vs 60" in await armed.ann("attack", target="Bandit 1")
    await hurt("right_arm", "5")
    await armed.ref("referee blood", character="Kodiak", lost=25)
    assert "vs 30" in await armed.ann("attack", target="Bandit 1", modifier=10)
    await hurt("left_arm", "1")
    assert "neither arm" in await armed.ann.refused("attack", target="Bandit 1")


async def test_a_twilight_shot_is_a_task_on_the_weapons_attribute(twilight):
    await twilight.ref("weapon add", name="AK", damage="7", skill=3)
    await twilight.ref("weapon give", name="AK", character="Kodiak")
    await twilight.ref("npc add", name="Marauder", con=20)
    await twilight.ref("damage", character="Kodiak", amount="5", location="right_arm")
    assert "vs 16" in await twilight.ann("attack", target="Marauder")  # STR 6, less 1
    await twilight.ref("weapon add", name="AK", damage="7", attribute="edu", skill=4)
    assert "vs 9" in await twilight.ann("attack", target="Marauder", difficulty="difficult")


async def test_what_a_player_may_not_do(armed):
    ann = armed.ann
    assert "not among the foes" in await ann.refused("attack", target="Doc")
    assert "not your character" in await ann.refused("attack", target="Bandit 1", attacker="party")
    assert "player_rolls" in await ann.refused("attack", target="Bandit 1", roll=1)
    assert "player_rolls" in await ann.refused("attack", target="Bandit 1", location="head")
    assert "no attribute or difficulty" in await ann.refused("attack", target="Bandit 1", difficulty="easy")
    assert "They carry Rifle" in await ann.refused("attack", target="Bandit 1", weapon="Bow")
    await armed.ref("weapon add", name="Cannon", damage="9", skill=77)
    unknown = await ann.refused("weapon give", name="Canoe", character="Kodiak")
    assert await ann.refused("weapon give", name="Cannon", character="Kodiak") == unknown.replace("Canoe", "Cannon")
    assert await ann.suggestions("weapon give", "name") == ["Rifle"]
    await armed.ref("game settings", player_damage=True)
    assert "77" not in await ann("weapon list")
    await armed.ref("damage", character="Kodiak", amount="3", location="left_leg")
    armed.dice.faces = [30]
    await armed.bob("medicine", patient="Kodiak")
    assert "busy" in await armed.bob.refused("attack", target="Bandit 1")


async def test_a_group_is_dealt_its_targets_evenly_and_its_misses_share_a_line(armed):
    await armed.ref("npc add", name="Bandit", count=2, weapon="Rifle", skill=43)
    await armed.ref("referee blood", character="Bandit 5", lost=30)
    public = (await armed.ref("attack", attacker="foes", target="party")).public
    assert public.splitlines()[0] == "Passed over, in no state to attack: Bandit 5"
    assert len(public.splitlines()) == 2
    assert public.endswith("Bandit 1, Bandit 3 miss Doc · Rifle; Bandit 2, Bandit 4 miss Kodiak · Rifle")


async def test_a_veiled_attacker_shows_no_figure_and_a_hidden_one_does_not_show(armed):
    armed.dice.faces = [31, 12, 3]
    hit = await armed.ref("attack", attacker="Bandit 1", target="Kodiak")
    assert "d100 31 vs 43" in hit
    assert hit.public.startswith(f"🎯 Bandit 1 hits Kodiak · Rifle <@{armed.ann.id}>\n💥 3 impaling to the chest")
    assert "`" not in hit.public
    assert "43" not in await armed.ann("history")
    card = await armed.ann("status", character="Bandit 1")
    assert "🎯 Rifle" in card
    assert "43" not in card

    await armed.ref("npc add", name="Sniper", visibility="hidden", weapon="Rifle", skill=43)
    assert not (await armed.ref("attack", attacker="Sniper", target="Doc", roll=90)).public
    unseen = await armed.ref("attack", attacker="Sniper", target="Doc", roll=40, location="chest")
    await armed.ref("undo")
    assert unseen.public == (await armed.ref("damage", character="Doc", amount="1d4", location="chest")).public
    assert not any("Sniper" in text(message) for message in armed.ann.sees())


async def test_giving_changing_and_removing_weapons(armed):
    ref = armed.ref
    await ref("weapon add", name="Axe", damage="1d8", type="slashing", hits=2)
    assert "needs a skill" in await ref.refused("weapon give", name="Axe", character="Kodiak")
    assert "Name the weapon" in await ref.refused("npc add", name="Thug", skill=30)
    assert "no attribute" in await ref.refused("weapon add", name="Axe", damage="1", attribute="agl")
    assert "1d6 slashing, 2 hits, skill 30" in await ref("weapon add", name="Axe", damage="1d6", skill=30)
    await ref("weapon give", name="Axe", character="Kodiak")
    await armed.bob("weapon give", name="Axe", character="Doc", skill=45)
    await armed.ann("attack", target="Bandit 1", weapon="ax")
    assert "Axe · `d100 99, 99 vs 30" in await armed.ann("attack", target="Bandit 1")
    assert "🎯 Axe (skill 30), Rifle (skill 60)" in await armed.ann("status")
    await armed.ann("weapon remove", name="Axe", character="Kodiak")
    assert "Doc no longer carries Axe" in (await ref("weapon remove", name="Axe")).public
    for n in range(5):
        await ref("weapon add", name=f"Knife {n}", damage="1", skill=5)
        last = await ref.attempt("weapon give", name=f"Knife {n}", character="Doc")
    assert "at most 5" in last


@pytest.mark.parametrize(
    "carried", [[{"name": "Bow", "skill": 5}], [{"name": "Rifle"}], [{"name": "Rifle", "skill": 5}] * 2]
)
async def test_an_import_refuses_a_weapon_that_nobody_could_have_given(armed, carried):
    game = await armed.export()
    game["characters"][0]["weapons"] = carried
    assert "weapons" in await armed.ref.refused("game import", file=("game.json", json.dumps(game).encode()))
