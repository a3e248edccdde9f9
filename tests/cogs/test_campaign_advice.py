"""Conditions, burns, bodies, packs and dials, as the advice and the medics on duty meet them."""

import pytest

from tests.support.playing import text


async def on_duty(table):
    await table.bob("character edit", character="Doc", on_duty=True)


async def needs(table, character="Kodiak"):
    card = await table.ann("status", character=character)
    return [line for line in card.text.splitlines() if line.startswith(("➜", "⚠️"))]


async def test_the_odds_count_the_medics_condition_and_a_fitter_medic_is_named(morrow):
    await morrow.ref("supplies add", item="dressing")
    await morrow.ref("damage", character="Kodiak", amount="2", location="left_leg")
    await morrow.ref("condition add", character="Doc", name="Venom", penalty=25)
    assert "➜ First aid (left leg): Doc, 45%" in await needs(morrow)
    await morrow.ref("condition add", character="Doc", name="Fever", penalty=25)
    assert "➜ First aid (left leg): Kodiak, 30%" in await needs(morrow)


async def test_someone_on_fire_is_told_that_it_must_be_put_out(morrow):
    reply = await morrow.ref("condition add", character="Kodiak", name="**Alight**", damage="2", type="burn")
    assert "what saves them is an end to **Alight** (the referee's `/condition remove`)" in reply
    await morrow.ref("round next", count=3)
    lines = await needs(morrow)
    assert any("Med Kit (chest)" in line for line in lines[1:])
    assert not any("Medicine" in line for line in lines)  # there is no time for it


async def test_medics_on_duty_see_someone_through_a_fire_that_will_burn_out(morrow):
    await on_duty(morrow)
    added = await morrow.ref("condition add", character="Kodiak", name="Alight", damage="1", type="burn", lasts="14r")
    assert "Dies in 14 rounds" in added
    assert "Cannot be saved" not in added
    await morrow.ref("round next", count=20, care=True)
    assert (await morrow.export())["elapsed"] == 20
    assert "dead" not in (await morrow.status("Kodiak"))["conditions"]


async def test_a_fatal_condition_does_not_hide_the_rescue_from_a_nearer_death(morrow):
    await on_duty(morrow)
    await morrow.ref("condition add", character="Kodiak", name="Radiation", lasts="30d", fatal=True)
    await morrow.ref("referee blood", character="Kodiak", lost=55)
    assert any("Stabilise" in line for line in await needs(morrow))
    await morrow.ref("round skip", duration="1d", care=True)
    assert (await morrow.status("Kodiak"))["dies_in"] == 29 * 7_200


async def test_nor_the_mending_which_medics_on_duty_try_three_times_a_day(morrow):
    await on_duty(morrow)
    await morrow.ref("supplies add", item="dressing", count=20)
    await morrow.ref("condition add", character="Kodiak", name="Radiation", lasts="30d", fatal=True)
    await morrow.ref("damage", character="Kodiak", amount="4", location="left_leg")
    assert (await needs(morrow))[1] == "➜ First aid (left leg): Doc, 70%"
    morrow.dice.usual = 99
    await morrow.ref("round skip", duration="12h", care=True)
    assert (await morrow.export())["supplies"]["dressing"] == 20 - 3 - 3  # First Aid, and Medicine


async def test_an_advance_with_care_stops_short_of_a_conditions_death(twilight):
    await on_duty(twilight)
    await twilight.ref("condition add", character="Kodiak", name="Radiation", lasts="1h", fatal=True)
    await twilight.ref("round skip", duration="1d", care=True)
    assert (await twilight.status("Kodiak"))["dies_in"] == 1


async def test_the_clock_pauses_before_a_condition_kills(morrow):
    await morrow.ref("condition add", character="Kodiak", name="Venom", lasts="2 rounds", fatal=True)
    await morrow.ref("round auto", every="10s")
    posts = [message for _ in range(4) for message in await morrow.wait(10)]
    assert "paused" in text(posts[-1])
    assert (await morrow.status("Kodiak"))["dies_in"] == 1


@pytest.mark.parametrize("preset", ["standard", "forgiving"])
async def test_harm_without_end_does_not_keep_a_bleed_from_being_treated(morrow, preset):
    await on_duty(morrow)
    await morrow.ref("game rules", preset=preset)
    await morrow.ref("condition add", character="Kodiak", name="Rot", damage="1", every="1h", location="left_arm")
    await morrow.ref("damage", character="Kodiak", amount="7", location="abdomen")
    assert "(abdomen)" in (await needs(morrow))[1]
    await morrow.ref("round skip", duration="2d", care=True)
    status = await morrow.status("Kodiak")
    assert (status["dies_in"], status["locations"]["abdomen"]["damage"]) == (None, 0)


async def test_a_burn_is_advised_what_helps_a_burn(twilight):
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg", type="burn")
    lines = await needs(twilight)
    assert lines[0].startswith("➜ Amputation (left leg)")
    assert not any("First aid" in line for line in lines)


async def test_an_animal_is_cared_for_in_its_own_words_and_with_no_human_blood(morrow):
    await on_duty(morrow)
    await morrow.ref("npc add", name="Horse", body="quadruped", side="party", visibility="open", first_aid=99)
    await morrow.ref("character edit", character="Kodiak", donor=True)
    await morrow.ref("damage", character="Horse", amount="4", location="left_arm")
    await morrow.ref("referee blood", character="Horse", lost=20)
    lines = "\n".join(await needs(morrow, "Horse"))
    assert "(left foreleg)" in lines
    assert "blood" not in lines.lower()
    assert ": Horse" not in lines
    await morrow.ref("round finish", care=True)
    assert (await morrow.status("Horse"))["locations"]["left_arm"]["damage"] == 0


async def test_the_advice_counts_packs_and_improvises_only_without_supplies(morrow):
    await on_duty(morrow)
    await morrow.ref("npc add", name="Mule", body="quadruped", side="party", visibility="open")
    await morrow.ref("supplies add", item="dressing", holder="Mule")
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    assert (await needs(morrow))[0] == "➜ First aid (left leg), improvised: Doc, 35%"
    await morrow.ref("supplies give", item="dressing", to="Kodiak", **{"from": "Mule"})
    assert (await needs(morrow))[0] == "➜ First aid (left leg): Doc, 70%"
    await morrow.ref("round next", care=True)
    status = await morrow.status("Kodiak")
    assert (status["supplies"], status["locations"]["left_leg"]["bleeding"]) == ({"dressing": 0}, None)


@pytest.mark.parametrize(("visibility", "told"), [("open", True), ("veiled", False), ("hidden", False)])
async def test_a_rescue_that_is_in_anothers_pack_says_so(morrow, visibility, told):
    await morrow.ref("npc add", name="Mule", body="quadruped", side="party", visibility=visibility)
    await morrow.ref("supplies add", item="saline", count=3, holder="Mule")
    await morrow.ref("referee blood", character="Kodiak", lost=52)
    assert ("saline from someone else's pack" in (await needs(morrow))[-1]) == told


async def test_a_medic_on_duty_keeps_to_the_games_treatments_a_round(morrow):
    await on_duty(morrow)
    await morrow.ref("game rules", treatments_per_round=1)
    for location in ("left_leg", "right_leg"):
        await morrow.ref("damage", character="Kodiak", amount="6", location=location)
    bleeding = []
    for _ in range(2):
        await morrow.ref("round next", care=True)
        bleeding.append(sum(bool(at["bleeding"]) for at in (await morrow.status("Kodiak"))["locations"].values()))
    assert bleeding == [1, 0]


async def test_a_dial_turns_a_lost_cause_into_a_rescue(morrow):
    await morrow.ref("game rules", shock_rounds=5)
    await morrow.ref("referee blood", character="Kodiak", lost=55)
    assert "Cannot be saved" in (await needs(morrow))[0]
    await morrow.ref("game rules", drip_rounds=4)
    assert "Cannot be saved" not in "".join(await needs(morrow))
