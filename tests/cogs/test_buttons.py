"""Buttons: who pressed, and how long ago they were sent."""

import pytest

from bot.game.messages import Button, Line, Menu, Message
from bot.views.buttons import press
from bot.views.payload import payload


async def test_a_treatment_is_one_press_even_weeks_and_a_restart_later(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.restart(down_for=21 * 86_400)
    aid = await morrow.bob.press("First aid: Kodiak")
    assert "First aid (head) for Kodiak by Doc" in aid.public
    stale = await morrow.bob.press("First aid: Kodiak")
    assert stale.refused
    assert "has had all that first aid can do" in stale


async def test_a_referee_acts_with_the_medic_whom_a_button_names(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    assert "by Doc" in (await morrow.ref.press("First aid: Kodiak, by Doc")).public


async def test_a_button_keeps_to_its_location_and_the_reply_offers_the_next(twilight):
    await twilight.ref("damage", character="Kodiak", amount="10", location="left_leg")
    hit = await twilight.ref("damage", character="Kodiak", amount="12", location="right_leg")
    first = await twilight.bob.press("First aid", hit.message)
    assert "(right leg)" in first
    assert "already being treated" in await twilight.ann.press("First aid", hit.message)
    assert "(left leg)" in await twilight.ann.press("First aid", first.message)


async def test_a_drip_button_hangs_what_is_in_stock(morrow):
    await morrow.ref("supplies add", item="plasma", count=3)
    await morrow.ref("referee blood", character="Kodiak", lost=25)
    assert "3 units of plasma" in await morrow.bob.press("Plasma drip: Kodiak")
    assert "already on that drip" in await morrow.ann.press("Plasma drip: Kodiak")


async def test_two_presses_of_next_round_advance_one_round(morrow):
    report = await morrow.ref("round next")
    assert "Round 3" in await morrow.ref.press("Next round", report.message)
    again = await morrow.ref.press("Next round", report.message)
    assert again.refused
    assert "this is round 3" in again
    assert (await morrow.export())["elapsed"] == 2


async def test_the_referees_buttons_check_who_pressed(morrow):
    await morrow.ref("triage")
    for label in ("Next round", "Referee view"):
        assert (await morrow.ann.press(label)).refused
    board = await morrow.ann.press("Triage")
    assert board.private
    assert "Unhurt: Kodiak, Doc" in board


async def test_a_button_for_someone_who_has_gone_says_so(morrow):
    await morrow.ref("damage", character="Kodiak", amount="2")
    await morrow.ann("character remove", character="Kodiak")
    await morrow.ann("character add", name="Kodiak", con=10, siz=10)
    assert "no longer in this game" in await morrow.bob.press("First aid: Kodiak")


async def test_a_button_of_an_ended_game_does_not_touch_the_next_one(morrow):
    report = await morrow.ref("damage", character="Kodiak", amount="2")
    await morrow.ref("game end")
    await morrow.ref.press("Yes, end")
    assert "game that has ended" in await morrow.ref.press("Next round", report.message)
    await morrow.ref("game start", rules="morrow")
    assert "game that has ended" in await morrow.ref.press("Next round", report.message)


@pytest.mark.parametrize(
    "custom_id",
    ["cm:dance:{}", "cm:next:{}", "cm:next:{}:0:0", "cm:next:{}:soon", "cm:step:{}:c1", "cmform:hit:{}", "cm"],
)
async def test_an_out_of_date_button_gets_one_polite_answer(morrow, custom_id):
    before = await morrow.stored()
    old = Message([Line("Long ago")], [Button("Old", custom_id.format(before.id))])
    await morrow.env.bot.get_channel(morrow.channel.id).send(**payload(old))
    answer = await morrow.ref.press("Old")
    assert answer.refused
    assert "another version of Corpsman" in answer
    assert len(answer.messages) == 1
    assert await morrow.stored() == before


async def test_a_menus_choice_is_its_handlers_last_argument(morrow):
    menu = Menu("Pick", press("next", (await morrow.stored()).id), {"0": "This round"})
    sent = await morrow.env.bot.get_channel(morrow.channel.id).send(**payload(Message([Line("Menu")], menu=menu)))
    await morrow.ref.member.select(sent, ["0"], custom_id=menu.id)
    assert (await morrow.export())["elapsed"] == 1
