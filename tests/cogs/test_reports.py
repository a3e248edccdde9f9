"""How much there is to read."""

from tests.support.playing import text


async def test_nothing_new_takes_one_line_each_and_the_foes_one_together(morrow):
    await morrow.ref("npc add", name="Raider", count=2)
    await morrow.ref("damage", character="Raider 1-2", amount="3", location="left_arm")
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    report = await morrow.ref("round next")
    assert report.text.splitlines() == [
        "Round 2 · 0:12",
        "🩸 Kodiak: bleeding · dies in 3 h 49 min",
        "🩸 Foes bleeding: Raider 1, Raider 2",
    ]
    assert len(report.labels) <= 3


async def test_with_changes_only_news_is_posted(morrow):
    await morrow.ref("game settings", reports="changes")
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.ref("damage", character="Doc", amount="4", location="left_leg")
    reports = [await morrow.ref("round next") for _ in range(9)]
    # Kodiak is unconscious, so the penalties that he passes are no news.
    assert [bool(report.public) for report in reports] == [False] * 6 + [True] * 3
    assert reports[0].private
    assert "lost 6 (12 of 100)" in reports[0]
    assert "Doc" in reports[0]
    assert "Doc" not in reports[6].public
    assert not [label for label in reports[6].labels if ": Doc" in label]


async def test_a_private_answer_to_no_news_is_replaced_by_the_next(morrow):
    await morrow.ref("game settings", reports="changes")
    await morrow.ref("round next")
    seen = len(morrow.ref.sees())
    await morrow.ref.press("Next round")
    assert len(morrow.ref.sees()) == seen
    assert "Round 3" in text(morrow.ref.sees()[-1])


async def test_a_secret_countdown_never_causes_a_post(morrow):
    await morrow.ref("game settings", reports="changes")
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await morrow.ref("damage", character="Sniper", amount="4", location="head")
    await morrow.ref("round auto", every="10s")
    assert not await morrow.wait(155)
    assert "Sniper" in await morrow.ref("status", character="Doc")


async def test_a_hit_pings_its_player_unless_pings_are_off(morrow):
    hit = await morrow.ref("damage", character="Kodiak", amount="1")
    assert [user.id for user in hit.message.mentions] == [morrow.ann.id]
    await morrow.ref("game settings", pings=False)
    assert not (await morrow.ref("damage", character="Kodiak", amount="1")).message.mentions


async def test_a_long_message_opens_with_its_gist_and_does_not_repeat_it(morrow):
    await morrow.ref("npc add", name="Porter", count=20, side="party", visibility="open")
    await morrow.ref("damage", character="Porter 1-20", amount="4", location="head")
    report = (await morrow.ref("round next")).message
    assert report.content.startswith("**Round 2** · 0:12\n🩸 **Porter 1** lost 4")
    assert report.embeds[0].description.startswith("🩸 **Porter 2** lost 4")
    assert "dies in" in (await morrow.ref("status", character="Porter 1")).message.content


async def test_the_table_can_tell_a_graze_from_a_bad_wound_and_staggering_from_out(twilight):
    await twilight.ref("npc add", name="Guard", count=3, con=8)
    told = [
        (await twilight.ref("damage", character=f"Guard {n}", amount=amount, location="left_leg")).public
        for n, amount in ((1, "1"), (2, "20"))
    ]
    assert told[0] == "💥 Guard 1 takes a graze to the left leg"
    assert "a bad wound" in told[1]
    assert "Staggering" in told[1]
    twilight.dice.usual = 20
    assert "Down and out" in (await twilight.ref("damage", character="Guard 3", amount="12", location="head")).public


async def test_history_leaves_out_quiet_rounds(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    before = (await morrow.ann("history")).text
    for _ in range(3):
        await morrow.ref("round next")
    assert (await morrow.ann("history")).text == before


async def test_historys_pages_neither_repeat_nor_skip_while_play_goes_on(morrow):
    for count in range(1, 31):
        await morrow.ref("supplies add", item="saline", count=100 + count)
    pages = (await morrow.ann("history")).text
    await morrow.ref("supplies add", item="saline", count=7)
    pages += (await morrow.ann.press("Older")).text
    assert [pages.count(f"Added {100 + count} ×") for count in range(1, 31)] == [1] * 30


async def test_the_card_and_help_name_stand_ins_and_the_default(morrow):
    await morrow.bob("character edit", character="Doc", stand_in=morrow.ann)
    assert f"Played by <@{morrow.bob.id}> · <@{morrow.ann.id}> stands in" in await morrow.ann("status", character="Doc")
    assert f"the default of <@{morrow.ann.id}>" in await morrow.ann("status")
    assert "You act as Kodiak · /character use changes to Doc" in await morrow.ann("help")


async def test_an_old_default_does_not_come_back_with_standing_in_again(morrow):
    await morrow.bob("character edit", character="Doc", stand_in=morrow.ann)
    await morrow.ann("character use", character="Doc")
    assert "You act as Doc, as their stand-in" in await morrow.ann("help")
    await morrow.bob("character edit", character="Doc", stand_in=morrow.bob)
    await morrow.bob("character edit", character="Doc", stand_in=morrow.ann)
    assert "You act as Kodiak" in await morrow.ann("help")


async def test_an_edit_tells_only_what_changed(morrow):
    assert (await morrow.bob("character edit", character="Doc", first_aid=75, medicine=60, donor=True)).text == (
        "Doc is changed: First Aid 75 · a willing donor"
    )
    assert "no longer a willing donor" in await morrow.bob("character edit", character="Doc", donor=False)
    assert (await morrow.bob("character edit", character="Doc", name="*Sawbones*")).text == (
        "*Sawbones* is the new name of Doc."
    )


async def test_a_bot_can_neither_play_nor_stand_in(morrow):
    robot = morrow.guild.add_member(morrow.env.create_user("robot", bot=True))
    for option in ("stand_in", "player"):
        assert "is a bot" in await morrow.ref.refused("character edit", character="Doc", **{option: robot})
    assert "is a bot" in await morrow.ref.refused("game referee", action="add", who=robot)


async def test_the_table_hears_of_a_veiled_npcs_new_name(morrow):
    await morrow.ref("npc add", name="Stranger")
    renamed = await morrow.ref("character edit", character="Stranger", name="Vance", con=17)
    assert renamed.public == "Vance is the new name of Stranger."


async def test_wounds_are_suggested_of_the_medic_when_no_patient_is_named(morrow):
    await morrow.ref("damage", character="Doc", amount="1", hits=2)
    assert await morrow.ref.suggestions("medkit", "wound", medic="Doc") == [2, 1]


async def test_a_penalty_is_left_out_while_they_are_unconscious_and_told_when_they_wake(morrow):
    await morrow.ref("referee blood", character="Kodiak", lost=25)
    knocked_out = await morrow.ref("damage", character="Kodiak", amount="6", location="head", type="burn")
    assert "Now unconscious" in knocked_out
    assert "no longer" not in knocked_out
    assert "skills" not in await morrow.ann("status")
    assert "now skills −10" in await morrow.ref("referee heal", character="Kodiak", amount="6")


async def test_the_forecast_names_no_penalty_that_the_unconscious_will_not_feel(morrow):
    hit = await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    assert "Dying fast in 10 rounds · dies in 12 rounds" in hit
