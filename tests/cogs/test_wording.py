"""Figures and sentences on the screen that must be true."""


async def test_dice_in_a_condition_give_the_likely_death_and_the_soonest(morrow):
    fire = await morrow.ref("condition add", character="Kodiak", name="Alight", damage="1d6 burn")
    assert "Likely dies in 5 rounds (as soon as 4)" in fire
    brief = await morrow.ref("condition add", character="Doc", name="Alight", damage="1d6 burn", lasts="2 rounds")
    assert "Could die in 3 rounds" in brief
    await morrow.ref("round next")
    assert "fit in about 5 wk" in await morrow.bob("status")


async def test_a_limb_has_its_countdown(twilight):
    reply = await twilight.ref("condition add", character="Kodiak", name="Alight", damage="3 burn", location="left_leg")
    assert "Left leg beyond healing in 14 rounds" in reply
    assert "left leg beyond healing in 13 rounds" in (await twilight.ref("round next")).text.lower()


async def test_twilight_says_once_that_buffeting_overrides_the_location(twilight):
    hit = await twilight.ref("damage", character="Doc", amount="1", location="head", type="buffeting", hits=2)
    assert hit.text.count("Buffeting goes to the body, not the head") == 1
    assert "not the head" in await twilight.ref("condition add", character="Doc", name="A", damage="1", location="head")
    assert "not the" not in await twilight.ref("condition add", character="Doc", name="B", damage="1")


async def test_saline_leaves_all_the_real_blood_to_regain(morrow):
    await morrow.ref("referee blood", character="Kodiak", lost=40)
    await morrow.bob("ivdrip", patient="Kodiak", fluid="saline", units=2)
    await morrow.ref("round finish")
    assert "40 real blood still to regain" in await morrow.ann("status")


async def test_a_drip_restores_no_more_than_was_lost(morrow):
    await morrow.ref("referee blood", character="Kodiak", lost=11)
    await morrow.bob("ivdrip", patient="Kodiak", fluid="blood", units=3)
    assert "3 units of whole blood, restoring 11, 9 of it real blood" in await morrow.ref("round finish")


async def test_a_loss_that_was_partly_made_up_says_so(morrow):
    await morrow.ref("damage", character="Kodiak", amount="7", location="chest")
    await morrow.bob("ivdrip", patient="Kodiak", fluid="saline", units=4)
    assert "lost 21, and is still short 8 of 100" in await morrow.ref("round next", count=90)


async def test_a_failed_line_ends_no_drip_and_uses_no_bag(morrow):
    await morrow.ref("supplies add", item="saline", count=3)
    await morrow.ref("referee blood", character="Kodiak", lost=11)
    reply = await morrow.ref("ivdrip", patient="Kodiak", medic="Doc", fluid="saline", units=2, roll=99)
    assert "drip" not in reply
    assert "Used" not in reply
    assert (await morrow.export())["supplies"] == {"saline": 3}


async def test_a_treatment_that_worked_is_no_failure(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    reply = await morrow.ref("medkit", patient="Kodiak", medic="Doc", roll=90)
    assert "heals 4" in reply
    assert "failure" not in reply
    assert "⚠️" not in reply


async def test_twilights_working_shows_its_factor(twilight):
    await twilight.ref("damage", character="Kodiak", amount="10", location="left_leg")
    assert "vs 32 (Easy ×4: Trauma Aid 3 + EDU 5)" in await twilight.bob("firstaid", patient="Kodiak")


async def test_forequarters_are_plural(morrow):
    await morrow.ref("npc add", name="Horse", body="quadruped", visibility="open")
    assert "the forequarters are not" in await morrow.bob.refused("firstaid", patient="Horse", location="chest")


async def test_a_painkiller_does_not_claim_a_conditions_penalty(twilight):
    await twilight.ref("damage", character="Kodiak", amount="5", location="left_leg")
    await twilight.ref("condition add", character="Kodiak", name="Flu", penalty=2)
    assert "though not a condition's" in await twilight.bob("painkiller", patient="Kodiak")


async def test_a_length_of_time_is_confirmed_whole(morrow):
    assert "every 1 d 30 min" in await morrow.ref("round auto", every="1d30m")
    assert "every 1 d 30 min" in await morrow.ref("condition add", character="Doc", name="A", damage="1", every="1d30m")


async def test_a_strike_names_what_it_does_not_give_back(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    await morrow.bob("medicine", patient="Kodiak")
    await morrow.ref("damage", character="Doc", amount="10", location="head")
    await morrow.ref("round next", count=3)
    reply = await morrow.ref("referee strike", character="Doc", wound=1)
    assert "Doc was dead for 3 rounds" in reply
    assert "Kodiak does not get back what that hit broke off: Medicine (left leg)" in reply
    assert "Medicine (left leg), wound 1 for Kodiak by Doc" in await morrow.bob.press("Medicine: Kodiak", reply.message)


async def test_a_strike_offers_the_drip_whose_donor_was_hit(morrow):
    await morrow.ref("referee blood", character="Kodiak", lost=15)
    await morrow.bob("ivdrip", patient="Kodiak", fluid="direct", donor="Doc")
    await morrow.ref("damage", character="Doc", amount="1", location="left_leg")
    reply = await morrow.ref("referee strike", character="Doc", wound=1)
    assert "what that hit broke off: Donor blood drip" in reply
    assert "1 unit of donor blood from Doc" in await morrow.bob.press("Donor blood drip", reply.message)
