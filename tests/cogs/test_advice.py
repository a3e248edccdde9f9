"""The advice as players meet it: green buttons, their lines, and what is said when there is no treatment."""

import discord
import pytest

from tests.support.playing import buttons


def green(message):
    return [button.label for button in buttons(message) if button.style is discord.ButtonStyle.success]


async def test_only_the_med_kit_is_offered_for_a_shattered_chest_and_its_want_is_named(morrow):
    assert green((await morrow.ref("damage", character="Kodiak", amount="13", location="chest")).message) == [
        "Med Kit: Kodiak, by Doc"
    ]
    await morrow.ref("supplies add", item="aid_bag")
    card = await morrow.bob("status", character="Kodiak")
    assert "Cannot be saved with what is here: it would take a Med Kit" in card
    assert not green(card.message)


async def test_a_treatment_that_has_just_failed_is_not_offered(morrow):
    await morrow.ref("supplies add", item="aid_bag")
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    failed = await morrow.ref("firstaid", patient="Kodiak", medic="Doc", roll=90)
    assert green(failed.message) == ["Medicine: Kodiak, by Doc"]


async def test_surgery_comes_first_when_a_dressing_would_be_too_late(twilight):
    hit = await twilight.ref("damage", character="Kodiak", amount="20", location="left_leg")
    assert green(hit.message)[0] == "First aid: Kodiak, by Doc"
    assert green((await twilight.ref("referee blood", character="Kodiak", lost=39)).message) == [
        "Minor surgery: Kodiak, by Doc"
    ]


async def test_a_button_does_what_its_line_says(morrow):
    await morrow.ref("supplies add", item="saline", count=9)
    await morrow.ref("referee blood", character="Kodiak", lost=27)
    assert "Saline drip, 5 units: Doc, 70%" in await morrow.ann("status")
    assert "5 units of saline" in await morrow.bob.press("Saline drip")


async def test_first_aid_is_improvised_only_for_want_of_a_dressing(morrow):
    await morrow.ref("supplies add", item="saline")
    hit = await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    assert green(hit.message)[0] == "First aid (improvised): Kodiak, by Doc"
    await morrow.ref("supplies add", item="dressing")
    assert green((await morrow.bob("triage")).message) == ["First aid: Kodiak, by Doc"]


async def test_a_donor_is_suggested_to_lift_a_penalty_and_not_for_a_scratch(morrow):
    await morrow.ref("supplies add", item="dressing")
    await morrow.bob("character edit", character="Doc", donor=True)
    await morrow.ref("referee blood", character="Kodiak", lost=10)
    assert "from Doc" not in await morrow.ann("status")
    await morrow.ref("referee blood", character="Kodiak", lost=24)
    assert "Donor blood drip, 3 units from Doc" in await morrow.ann("status")


async def test_a_hospital_shows_both_sides_of_the_choice_about_a_limb(twilight):
    await twilight.ref("game settings", facility="hospital")
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    await twilight.ref("referee blood", character="Kodiak", lost=35)
    for reply in (await twilight.bob("triage"), await twilight.ann("status")):
        assert "Amputation (left leg): Doc, 70%" in reply
        assert "Limb restoration (left leg): Doc, 15%" in reply
        assert reply.labels[:2] == ["Amputation: Kodiak, by Doc", "Limb restoration: Kodiak, by Doc"]
        assert len(green(reply.message)) == 1
    staunched = await twilight.ref("referee staunch", character="Kodiak")
    assert staunched.labels[:2] == ["Limb restoration: Kodiak, by Doc", "Amputation: Kodiak, by Doc"]


async def test_what_nobody_present_can_do_is_named(twilight):
    await twilight.bob("character edit", character="Doc", surgery=0)
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    assert "skilled enough for Amputation" in await twilight.ref("referee staunch", character="Kodiak")


async def test_past_sixty_per_cent_the_answer_is_a_hospital_or_a_berth(morrow):
    told = await morrow.ref("referee blood", character="Kodiak", lost=70)
    assert "a hospital" in told
    assert "a med berth" in told


async def test_work_that_will_kill_says_so_and_rest_is_the_patients_to_press(twilight):
    await twilight.ref("damage", character="Kodiak", amount="7", location="right_arm")
    await twilight.bob("painkiller", patient="Kodiak")
    working = await twilight.ann("activity", level="heavy")
    assert "That brings death nearer" in working
    assert "bilities halved in" not in working
    assert green(working.message) == ["Rest: Kodiak"]
    assert (await twilight.bob.press("Rest")).refused
    await twilight.ann.press("Rest")
    assert (await twilight.status("Kodiak"))["dies_in"] is None


async def test_a_medic_is_told_to_leave_work_that_can_wait(morrow):
    await morrow.ref("damage", character="Doc", amount="1", location="left_leg")
    await morrow.bob("medicine")
    hit = await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    assert green(hit.message) == ["Abandon: Doc"]
    assert (await morrow.ann.press("Abandon")).refused
    assert green((await morrow.bob.press("Abandon")).message)[0] == "First aid: Kodiak, by Doc"


async def test_a_private_card_puts_first_what_its_reader_can_do(twilight):
    carl = twilight.join("carl")
    await carl("character add", name="Orderly", con=5, first_aid=6)
    await twilight.ref("damage", character="Kodiak", amount="40", location="abdomen")
    assert "Orderly" in (await carl("status", character="Kodiak", private=True)).text.split("➜")[1]
    assert "Doc" in (await twilight.bob("status", character="Kodiak", private=True)).text.split("➜")[1]


async def test_a_player_whose_default_cannot_act_acts_with_their_other_character(morrow):
    await morrow.ann("character add", name="Nurse", con=10, siz=10, first_aid=70)
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    assert "by Nurse" in await morrow.ann.press("First aid: Kodiak, by Doc")


async def test_a_worse_medic_is_shown_both_odds_and_asked(morrow):
    await morrow.ann("character add", name="Nurse", con=10, siz=10, first_aid=50)
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    asked = await morrow.ann.press("First aid")
    assert "for Doc, at 35%. Nurse has 25%" in asked
    assert (await morrow.status("Kodiak"))["dies_in"]
    assert "by Nurse" in await morrow.ann.press("by Nurse")


async def test_with_nobody_able_a_press_is_told_whose_step_it_is_and_a_referee_acts_with_that_medic(morrow):
    hit = await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    refused = await morrow.ann.press("First aid")
    assert refused.refused
    assert "That step is for Doc" in refused
    assert "by Doc" in await morrow.ref.press("First aid", hit.message)


async def test_no_odds_of_a_veiled_medic_are_told_by_asking(morrow):
    await morrow.ref("npc add", name="Guide", side="party", first_aid=95)
    await morrow.ref("damage", character="Kodiak", amount="2", location="left_leg")
    await morrow.ref("supplies add", item="dressing")
    assert "➜ First aid (left leg): by Guide" in await morrow.bob("triage")
    assert "%" not in await morrow.bob.press("by Guide")


async def test_the_board_triage_card_and_reply_show_one_plan(twilight):
    await twilight.ann("character add", name="Vera", con=5, first_aid=2)
    await twilight.ref("damage", character="Vera", amount="10", location="left_arm")
    hit = await twilight.ref("damage", character="Kodiak", amount="20", location="left_leg")
    planned = ["First aid: Kodiak, by Doc", "First aid: Vera, by Vera"]
    assert green(hit.message) == planned
    assert green((await twilight.ann("triage")).message) == planned
    await twilight.ref("board")
    assert [green(each) for each in twilight.channel.history() if each.content.startswith("📌")] == [planned]
    assert green((await twilight.bob("status", character="Vera")).message) == planned[1:]


async def test_buttons_for_two_places_on_one_patient_name_them(twilight):
    await twilight.ref("damage", character="Kodiak", amount="20", location="left_leg")
    await twilight.ref("referee blood", character="Kodiak", lost=2)
    hit = await twilight.ref("damage", character="Kodiak", amount="40", location="left_arm")
    assert hit.labels[0] == "First aid (left arm): Kodiak, by Doc"
    assert "Minor surgery (left leg): Kodiak, by Doc" in hit.labels


async def test_someone_who_waits_is_told_for_whom_and_how_long(twilight):
    await twilight.ref("npc add", name="Mule", body="quadruped", con=8, side="party", visibility="open")
    await twilight.ref("damage", character="Kodiak", amount="20", location="left_leg")
    await twilight.ref("damage", character="Mule", amount="32", location="left_leg")
    await twilight.ref("character edit", character="Kodiak", frozen=False, first_aid=0)
    triage = await twilight.bob("triage")
    assert "➜ Next: First aid (left hind leg) by Doc, in " in triage
    assert "after seeing to Kodiak" in triage


async def test_improvising_while_supplies_are_left_says_whom_they_are_kept_for(morrow):
    await morrow.ref("supplies add", item="dressing")
    await morrow.ann("character add", name="Vera", con=12, siz=11)
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    await morrow.ref("damage", character="Vera", amount="5", location="head")
    assert "The dressing stock is kept for Vera" in await morrow.bob("triage")


async def test_the_reserve_is_spent_only_on_someone_with_a_countdown(morrow):
    await morrow.ref("supplies add", item="saline", count=4)
    await morrow.ref("supplies keep", item="saline", count=4)
    assert not green((await morrow.ref("referee blood", character="Kodiak", lost=27)).message)
    await morrow.ref("referee blood", character="Kodiak", lost=53)
    await morrow.bob.press("Stabilise")
    assert green((await morrow.bob("triage")).message) == ["Saline drip: Kodiak, by Doc"]


async def test_a_cure_is_advised_as_any_treatment(morrow):
    alight = await morrow.ref("condition add", character="Kodiak", name="Alight", damage="2", cure="anyone")
    assert green(alight.message) == ["Cure (Alight): Kodiak, by Doc"]
    await morrow.bob.press("Cure")
    sick = await morrow.ref("condition add", character="Kodiak", name="Flux", penalty=10, cure="medicine")
    assert green(sick.message) == ["Cure (Flux): Kodiak, by Doc"]


async def test_triage_gives_the_one_surgeon_to_the_patient_who_needs_one(twilight):
    await twilight.ann("character add", name="Vera", con=5)
    await twilight.ann("character add", name="Orderly", con=5, first_aid=2)
    await twilight.ref("damage", character="Vera", amount="10", location="left_arm")
    await twilight.ref("referee blood", character="Vera", lost=39)
    await twilight.ref("damage", character="Kodiak", amount="20", location="left_leg")
    await twilight.ref("referee blood", character="Kodiak", lost=39)
    await twilight.ref("round next", count=2)
    triage = await twilight.ann("triage")
    assert "First aid (left arm): Orderly" in triage
    assert "Minor surgery (left leg): Doc" in triage


async def test_foes_get_no_advice_and_can_be_treated_from_their_card(morrow):
    await morrow.ref("npc add", name="Raider", visibility="open")
    assert not green((await morrow.ref("damage", character="Raider", amount="4", location="head")).message)
    assert not green((await morrow.bob("triage")).message)
    await morrow.bob("status", character="Raider")
    assert "for Raider by Doc" in await morrow.bob.press("Med Kit")


async def test_advice_for_a_veiled_ally_shows_no_figure_of_theirs(morrow):
    await morrow.ref("npc add", name="Guide", side="party")
    await morrow.ref("damage", character="Guide", amount="4", location="head")
    card = await morrow.bob("status", character="Guide")
    assert "➜ Med Kit: by Doc" in card
    assert not any(map(str.isdigit, card.text))
    assert "head" not in "".join(button.custom_id for button in buttons(card.message))
    await morrow.bob.press("Med Kit")
    assert (await morrow.status("Guide"))["dies_in"] is None


async def test_the_dying_and_the_revivable_have_a_countdown(twilight):
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    assert "Would die in 1 wk but for the care" in await twilight.bob("surgery", patient="Kodiak")
    assert "must begin within 60 rounds" in await twilight.ref(
        "damage", character="Kodiak", amount="20", location="head"
    )
    assert "a hospital" in await twilight.bob("triage")


@pytest.mark.parametrize(("amount", "fit_in", "said"), [("3", 151_200, "fit in 3 wk"), ("1", 50_400, "fit in 1 wk")])
async def test_the_card_and_the_export_say_when_they_will_be_fit(morrow, amount, fit_in, said):
    await morrow.ref("damage", character="Kodiak", amount=amount, location="left_leg")
    assert (await morrow.status("Kodiak"))["fit_in"] == fit_in
    assert said in await morrow.ann("status")


async def test_after_a_failure_the_button_names_whose_turn_it_is(morrow):
    await morrow.ref("supplies add", item="aid_bag")
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    failed = await morrow.ref("firstaid", patient="Kodiak", medic="Doc", roll=90)
    assert green(failed.message) == ["First aid: Kodiak, by Kodiak"]


async def test_a_countdown_that_rests_on_dice_says_so_and_names_what_would_end_it(morrow):
    alight = await morrow.ref("condition add", character="Kodiak", name="Alight", damage="1d6", type="burn")
    assert "Likely dies in 5 rounds (as soon as 4)" in alight
    assert "what saves them is an end to Alight" in alight
    assert "Likely" not in await morrow.ref("condition add", character="Doc", name="Acid", damage="2", type="burn")


async def test_someone_whose_condition_runs_on_is_neither_normal_nor_merely_resting(morrow):
    told = await morrow.ref(
        "condition add", character="Kodiak", name="Venom", damage="1", every="1h", lasts="3h", penalty=20
    )
    assert "type:burn" in told
    await morrow.ref("round skip", duration="1h")
    card = await morrow.ann("status")
    assert "normally" not in card
    assert "only rest" not in card


async def test_a_dressing_that_is_going_well_is_not_thrown_away_for_surgery(twilight):
    await twilight.ref("damage", character="Kodiak", amount="20", location="left_leg")
    twilight.dice.faces = [15]
    dressed = await twilight.bob("firstaid", patient="Kodiak")
    assert "it will slow the bleeding" in dressed
    assert not green(dressed.message)


async def test_a_dressing_that_will_stop_the_bleeding_is_not_left_for_someone_who_can_wait(twilight):
    await twilight.ann("character add", name="Scout", con=7)
    await twilight.ref("damage", character="Kodiak", amount="25", location="abdomen")
    assert "will stop the bleeding" in await twilight.ref("firstaid", patient="Kodiak", medic="Doc", roll=1)
    assert "Abandon: Doc" not in (await twilight.ref("damage", character="Scout", amount="23", location="chest")).labels


async def test_a_surgeon_who_is_bleeding_too_is_no_cause_for_despair(twilight):
    await twilight.ref("damage", character="Doc", amount="14", location="abdomen")
    hit = await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    assert "Cannot be saved" not in hit
    assert green(hit.message) == ["First aid: Kodiak, by Doc", "First aid: Doc, by Kodiak"]


async def test_a_surgeon_who_will_faint_at_the_table_is_named_as_the_danger(twilight):
    await twilight.ref("character add", name="Vera", con=6)
    await twilight.ref("damage", character="Doc", amount="24", location="right_leg")
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    await twilight.ref("surgery", patient="Kodiak", medic="Doc", roll=2)
    card = await twilight.ann("status")
    assert "an end to their medic's own bleeding" in card
    assert "skilled enough" not in card
    assert green((await twilight.ann("triage")).message) == ["First aid: Doc, by Vera"]


async def test_a_dressing_that_is_going_well_is_left_alone(twilight):
    await twilight.ref("character edit", character="Kodiak", first_aid=2)
    await twilight.ref("damage", character="Kodiak", amount="20", location="left_leg")
    dressed = await twilight.ref("firstaid", patient="Kodiak", medic="Kodiak", roll=9)
    assert "will slow the bleeding" in dressed
    assert green(dressed.message) == []


async def test_what_is_out_of_stock_is_said_once(twilight):
    await twilight.ref("supplies add", item="dressing")
    await twilight.ref("referee blood", character="Kodiak", lost=12)
    card = await twilight.ann("status")
    assert "blood or plasma (none in stock)" in card
    assert card.text.count("none in stock") == 1
