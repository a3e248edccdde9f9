"""Care on duty, and the clock's last chance."""

import discord
import pytest

from tests.support.playing import buttons, text


def red(message):
    return [button.label for button in buttons(message) if button.style is discord.ButtonStyle.danger]


async def elapsed(table):
    return (await table.export())["elapsed"]


async def vera_is_shot(table):
    """She passes 60% at the sixth boundary, and dies at the eighth."""
    await table.ann("character add", name="Vera", con=12, siz=11)
    await table.ref("damage", character="Vera", amount="5", location="head")


async def on_duty(table, **skills):
    await table.bob("character edit", character="Doc", on_duty=True, **skills)


async def test_next_round_is_red_before_a_last_chance_and_a_death(morrow):
    await vera_is_shot(morrow)
    labels = [red((await morrow.ref("round next")).message) for _ in range(7)]
    assert labels == [*[[]] * 4, ["Next round: ends last chance for Vera"], [], ["Next round: kills Vera"]]


async def test_the_clock_pauses_at_the_last_chance_and_again_before_the_death(morrow):
    await vera_is_shot(morrow)
    await morrow.ref("round auto", every="10s")
    pause = (await morrow.wait(100))[-1]
    assert "last chance to save: Vera" in text(pause)
    assert buttons(pause)[0].label == "Med Kit: Vera, by Doc"
    assert (red(pause), await elapsed(morrow)) == (["Resume: ends last chance for Vera"], 5)
    await morrow.restart()
    assert (await morrow.ann.press("Resume")).refused
    await morrow.ref.press("Resume")
    assert (await morrow.ref.press("Resume", pause)).refused
    assert "would kill: Vera" in text((await morrow.wait(45))[-1])
    await morrow.ref("round auto")
    await morrow.wait(45)
    assert await elapsed(morrow) == 7
    assert "dies" in await morrow.ref.press("Resume")


async def test_auto_keeps_its_pace_and_passes_a_last_chance_that_was_announced(morrow):
    assert "every:30s" in await morrow.ref.refused("round auto")
    await vera_is_shot(morrow)
    await morrow.ref("round auto", every="20s")
    await morrow.wait(200)
    assert "every 20 s" in await morrow.ref("round auto")
    await morrow.wait(21)
    assert await elapsed(morrow) == 6


async def test_a_hidden_medic_does_not_make_a_last_chance(morrow):
    await morrow.ref("character remove", character="Doc")
    await morrow.ref("npc add", name="Angel", visibility="hidden", side="party", first_aid=90)
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.ref("round auto", every="10s")
    assert "would kill" in text((await morrow.wait(200))[-1])


async def test_the_aftermath_is_one_command_one_report_and_one_undo(morrow):
    await morrow.ref("supplies add", item="aid_bag")
    await morrow.ref("damage", character="Kodiak", amount="9", location="abdomen", type="slashing")
    await morrow.ref("damage", character="Kodiak", amount="3", location="left_arm")
    assert "on_duty" in await morrow.ref.refused("round finish", care=True)
    await on_duty(morrow)
    before = await morrow.export()
    report = await morrow.ref("round finish", care=True)
    for words in ("By Doc: First aid ×2", "units of saline", "bleeding stopped", "× dressing (", "left)"):
        assert words in report
    assert "d100" not in report
    assert "d100 2 vs 35" in await morrow.ann("history")
    assert (await morrow.status("Kodiak"))["dies_in"] is None
    assert "nothing more to try today" in await morrow.ref.refused("round finish", care=True)
    await morrow.ref("undo")
    assert await morrow.export() == before


async def test_what_is_not_urgent_is_tried_three_times_a_day(morrow):
    await morrow.ref("supplies add", item="dressing")
    await morrow.ref("damage", character="Kodiak", amount="1", location="left_arm")
    await on_duty(morrow)
    morrow.dice.usual = 99
    assert "First aid ×3 (failed), Medicine ×3 (failed)" in await morrow.ref("round finish", care=True)
    assert "First aid ×6 (failed)" in await morrow.ref("round skip", duration="2d", care=True)


async def test_care_leaves_a_limb_to_a_decision_and_gives_no_painkiller(twilight):
    await on_duty(twilight)
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    await twilight.ref("damage", character="Doc", amount="6", location="left_arm")
    report = await twilight.ref("round finish", care=True)
    assert "Waiting for a decision:\n➜ Amputation" in report
    assert "Doc: left arm slight" in report
    assert "ainkiller" not in report
    assert report.labels[0] == "Amputation: Kodiak, by Doc"
    assert (await twilight.status("Kodiak"))["locations"]["left_leg"]["conditions"] == ["infected", "dressed"]


async def test_care_stops_at_a_last_chance_once_and_then_before_the_death(twilight):
    await on_duty(twilight)
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    await twilight.ref("referee staunch", character="Kodiak")
    assert "last chance to save: Kodiak" in await twilight.ref("round skip", duration="2w", care=True)
    assert (await twilight.status("Kodiak"))["dies_in"] == 360
    assert "would kill: Kodiak" in await twilight.ref("round skip", duration="2w", care=True)
    assert (await twilight.status("Kodiak"))["dies_in"] == 1
    assert "dies" in await twilight.ref("round skip", duration="2w", care=True, force=True)


async def test_care_that_stops_short_keeps_its_rolls(morrow):
    await morrow.ref("supplies add", item="aid_bag")
    await on_duty(morrow)
    await vera_is_shot(morrow)
    morrow.dice.usual = 99
    assert "First aid ×6 (failed)" in await morrow.ref("round skip", duration="1h", care=True)
    assert (await morrow.export())["supplies"]["dressing"] < 20
    assert (await morrow.status("Vera"))["dies_in"] == 3  # the last chance, which Kodiak could still take


async def test_the_clock_gives_care_and_foes_tend_only_their_own(morrow):
    await morrow.ref("npc add", name="Raider", count=2, visibility="open")
    await morrow.ref("character edit", character="Raider 2", on_duty=True)
    await morrow.ref("damage", character="Raider 1", also="Kodiak", amount="6", location="left_leg")
    await morrow.ref("round auto", every="10s", care=True)
    await morrow.wait(11)
    assert (await morrow.status("Raider 1"))["dies_in"] is None
    assert (await morrow.status("Kodiak"))["dies_in"]


async def test_finishing_does_not_wait_on_a_drip_that_is_being_held(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg", type="crushing")
    await morrow.bob("ivdrip", patient="Kodiak", fluid="plasma")
    await morrow.ref("round finish")
    assert await elapsed(morrow) == 10
    assert "being held" in await morrow.ref.refused("round finish")


async def test_no_drip_is_hung_only_to_gain_time(twilight):
    await on_duty(twilight)
    await twilight.ref("supplies add", item="blood", blood_type="O-", count=20)
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    await twilight.ref("round skip", duration="20m", care=True, force=True)
    assert (await twilight.export())["supplies"]["blood_O-"] == 20


@pytest.mark.parametrize("who", ["Kodiak", "Guide"])
async def test_a_week_of_care_stops_at_the_last_boundary_at_which_a_decision_can_save(twilight, who):
    await on_duty(twilight)
    await twilight.ref("npc add", name="Guide", side="party", visibility="open")
    await twilight.ref("damage", character=who, amount="40", location="left_leg")
    report = await twilight.ref("round skip", duration="1w", care=True)
    assert "Stopped short" in report
    assert "Waiting for a decision:\n➜ Amputation" in report
    assert (await twilight.status(who))["dies_in"] == 1
    await twilight.bob.press(f"Amputation: {who}")
    assert (await twilight.status(who))["dies_in"] is None


async def test_the_only_surgeon_can_still_be_called_to_an_amputation_that_waits_for_a_decision(twilight):
    await on_duty(twilight)
    await twilight.ref("character add", name="Vera", con=6)
    await twilight.ref("damage", character="Vera", amount="24", location="right_arm")
    await twilight.ref("firstaid", patient="Vera", medic="Doc", roll=11)
    await twilight.ref("round finish")
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    assert (await twilight.ref("round finish", care=True)).labels[0] == "Abandon: Doc"
    await twilight.bob.press("Abandon")
    assert "Amputation" in await twilight.bob.press("Amputation: Kodiak")


async def test_care_does_not_go_round_by_round_for_someone_who_fails_to_wake(twilight):
    await on_duty(twilight)
    twilight.dice.usual = 20
    await twilight.ref("damage", character="Kodiak", amount="25", location="abdomen")
    assert "Stopped early" not in await twilight.ref("round skip", duration="2h", care=True)
    assert await elapsed(twilight) > 1_000


async def test_care_that_nobody_can_give_says_why_and_offers_to_put_the_party_on_duty(morrow):
    await morrow.ref("damage", character="Doc", amount="5", location="chest")
    assert "Nobody is on duty to give care. Dying: Doc." in await morrow.ref.refused("round finish", care=True)
    await on_duty(morrow)
    assert "Doc cannot act. Dying: Doc." in await morrow.ref.refused("round finish", care=True)
    assert "Now on duty: Kodiak" in await morrow.ref.press("Put the party on duty")
    await morrow.ref("round finish", care=True)
    assert (await morrow.status("Doc"))["dies_in"] is None


async def test_care_tells_what_harmed_what_ended_and_what_was_wanting(morrow):
    await on_duty(morrow)
    await morrow.ref("supplies add", item="trauma_pack")
    await morrow.ref("condition add", character="Kodiak", name="Venom", lasts="20m", damage="1", every="10m")
    await morrow.ref("referee blood", character="Kodiak", lost=25)
    morrow.dice.usual = 99
    report = await morrow.ref("round skip", duration="1h", care=True)
    for words in ("Venom does 2 to Kodiak's chest", "Venom is over", "More could be done for Kodiak with blood"):
        assert words in report


async def test_the_history_has_the_rolls_of_care_in_their_order(morrow):
    await on_duty(morrow)
    await morrow.ref("game rules", treatments_per_round=1)
    await morrow.ref("supplies add", item="aid_bag")
    await morrow.ann("character add", name="Vera", con=12, siz=11)
    await morrow.ref("damage", character="Vera", amount="4", location="left_leg")
    await morrow.ref("damage", character="Kodiak", amount="7", location="chest")
    await morrow.ref("round next", count=3, care=True)
    rolls = [line for line in (await morrow.ann("history")).text.splitlines() if " by Doc" in line]
    assert ["Kodiak" in line for line in rolls[:3]] == [False, True, False]


async def test_a_boundary_that_dice_could_make_fatal_is_red_and_stops_the_clock(morrow):
    await morrow.ref("condition add", character="Kodiak", name="Acid", damage="1d20", location="head", type="burn")
    assert red((await morrow.ref("triage")).message) == ["Next round: may kill Kodiak"]
    await morrow.ref("round auto", every="10s")
    assert "The next round may kill: Kodiak" in text((await morrow.wait(30))[-1])
    assert await elapsed(morrow) == 0


async def test_a_surgeon_is_told_to_leave_a_patient_who_can_wait(twilight):
    await twilight.ref("character add", name="Vera", con=6)
    await twilight.ref("damage", character="Vera", amount="24", location="right_arm")
    await twilight.ref("firstaid", patient="Vera", medic="Doc", roll=11)
    await twilight.ref("round finish")
    await twilight.ref("surgery", patient="Vera", medic="Doc", roll=2)
    hit = await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    assert "Doc should abandon their work, to give Kodiak" in hit
    assert buttons(hit.message)[0].label == "Abandon: Doc"


async def test_a_surgeon_at_work_on_another_medic_still_counts_for_a_last_chance(twilight):
    await twilight.ref("character add", name="Vera", con=6, first_aid=3)
    await twilight.ref("damage", character="Vera", amount="12", location="right_arm")
    await twilight.ref("surgery", patient="Vera", medic="Doc", roll=2)
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    await twilight.ref("referee blood", character="Kodiak", lost=38)
    assert "Cannot be saved" not in await twilight.ann("status")
    assert red((await twilight.ref("round next")).message) == ["Next round: kills Kodiak"]


async def test_care_dresses_who_can_be_saved_and_then_asks_about_the_limb(twilight):
    await on_duty(twilight)
    await twilight.ref("character add", name="Vera", con=5)
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    await twilight.ref("damage", character="Vera", amount="24", location="abdomen")
    report = await twilight.ref("round skip", duration="3d", care=True)
    assert "Waiting for a decision" in report
    assert (await twilight.status("Vera"))["locations"]["abdomen"]["bleeding"] != "1/3"
    assert report.labels[0] == "Amputation: Kodiak, by Doc"
