"""The main job, through the slash commands: hits, reports, cards and treatments."""

import io
import re

import pytest
from PIL import Image

from tests.support.playing import source


async def test_the_round_report_says_who_bleeds_and_how_long_they_have(morrow):
    await morrow.ref("damage", character="Kodiak", amount="9", location="abdomen", type="slashing")
    await morrow.ref("round next", count=24)
    report = await morrow.ref("round next")
    assert report.message.content.splitlines() == [
        f"**Round 26** · 5:00 <@{morrow.ann.id}>",
        "🩸 **Kodiak** lost 9 (27 of 100) · bleeding: abdomen, 9 every 25 rounds"
        " · now **skills −10** (needs an expander)",
        "Skills halved in 25 rounds · **dies in 20 min**",
    ]
    assert report.labels[0] == "First aid: Kodiak, by Doc"
    assert report.labels[3:] == ["Hit", "Next round"]


async def test_a_quiet_round_is_one_line(morrow):
    await morrow.ref("damage", character="Kodiak", amount="1", location="chest")
    assert (await morrow.ref("round next")).text == "Round 2 · 0:12 · nothing to report"


async def test_a_player_is_pinged_only_when_their_character_crosses_a_threshold(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.ref("round next", count=5)
    pinged = [[user.id for user in (await morrow.ref("round next")).message.mentions] for _ in range(4)]
    assert pinged == [[], [], [morrow.ann.id], []]
    await morrow.ref("game settings", pings=False)
    report = await morrow.ref("round next")
    assert "now in deep shock" in report
    assert not report.message.mentions


async def test_the_report_puts_the_most_urgent_first_and_npcs_on_one_line(morrow):
    await morrow.ref("npc add", name="Raider", count=2, visibility="open")
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    await morrow.ref("damage", character="Doc", amount="4", location="head", also="Raider 1, Raider 2")
    lines = (await morrow.ref("round next")).text.splitlines()
    assert [line.split()[1] for line in lines if line.startswith("🩸")] == ["Doc", "Kodiak:", "Foes:"]
    assert "Raider 1 (lost 4, dies in" in lines[-1]
    assert "Raider 2 (lost 4, dies in" in lines[-1]


async def test_a_hit_shows_its_working(morrow):
    await morrow.ann("character edit", character="Kodiak", armor=2, vest=1)
    morrow.dice.faces = [12, 4, 5]
    hit = await morrow.ref("damage", character="Kodiak", amount="2d6+1", type="slashing", note="bayonet")
    assert "Kodiak takes 7 slashing to the chest · wound 1, major · bayonet" in hit
    assert "Has lost 14 of 100 blood" in hit
    assert "d20 12 → chest · 2d6+1 → 10 − armour 3 = 7" in hit


async def test_armour_can_stop_a_hit_or_be_ignored(morrow):
    await morrow.ann("character armor", character="Kodiak", location="left_arm", points=4)
    assert "armour stops it" in await morrow.ref("damage", character="Kodiak", amount="4", location="left_arm")
    await morrow.ref("damage", character="Kodiak", amount="4", location="left_arm", ignore_armor=True)
    await morrow.ann("character edit", character="Kodiak", armor=3)  # which replaces the one location's figure
    await morrow.ref("damage", character="Kodiak", amount="4", location="left_arm")
    assert (await morrow.status("Kodiak"))["locations"]["left_arm"]["damage"] == 5


async def test_a_burst_rolls_each_hit_separately(morrow):
    morrow.dice.faces = [1, 3, 20, 2, 12, 1]
    await morrow.ref("damage", character="Kodiak", amount="1d6", hits=3)
    damage = {place: each["damage"] for place, each in (await morrow.status("Kodiak"))["locations"].items()}
    assert {place: points for place, points in damage.items() if points} == {"right_leg": 3, "head": 2, "chest": 1}


async def test_also_matches_a_name_with_a_comma_whole(morrow):
    await morrow.ann("character add", name="O'Hara, Jo", con=10, siz=10)
    await morrow.ann("character add", name="Jo", con=10, siz=10)
    await morrow.ref("damage", character="Kodiak", amount="1", location="chest", also="o’hara, jo,doc,")
    assert [(await morrow.status(name))["blood_lost"] for name in ("O'Hara, Jo", "Doc", "Jo")] == [1, 1, 0]
    assert "named twice" in await morrow.ref.refused("damage", character="Doc", amount="1", also="doc")


async def test_a_treatment_shows_its_working(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    morrow.dice.faces = [23, 2]
    aid = await morrow.bob("firstaid", patient="Kodiak")
    assert "d100 23 vs 35 (First Aid 70, halved: head bleeding) → success · 1d3 = 2" in aid
    assert "no longer unconscious" in aid
    assert not aid.private


async def test_modifier_and_a_roll_from_the_table_are_shown(morrow):
    await morrow.ref("damage", character="Kodiak", amount="2", location="chest")
    aid = await morrow.ref("firstaid", patient="Kodiak", medic="Doc", modifier=-20, roll=51)
    assert "d100 51 (rolled at the table) vs 50 (First Aid 70, -20 modifier) → failure" in aid


async def test_the_patient_defaults_to_the_medic(morrow):
    await morrow.ref("damage", character="Doc", amount="1", location="chest")
    assert "for Doc by themself" in await morrow.bob("firstaid")


async def test_a_skip_gives_one_report_with_totals(morrow):
    await morrow.ref("damage", character="Kodiak", amount="5", location="chest")
    report = await morrow.ref("round skip", duration="3w")
    assert len(report.messages) == 1
    assert "Kodiak heals: chest 3, blood 3" in report


@pytest.mark.parametrize(("duration", "rounds"), [("1s", 1), ("12s", 1), ("13s", 2), ("1h30m", 450), ("2 days", 14400)])
async def test_a_skip_is_rounded_up_to_rounds(morrow, duration, rounds):
    await morrow.ref("round skip", duration=duration)
    assert (await morrow.export())["elapsed"] == rounds


async def test_until_event_stops_at_a_threshold_or_the_end_of_a_treatment(morrow):
    await morrow.ref("npc add", name="Raider")
    await morrow.ref("damage", character="Raider", amount="4", location="head")  # an NPC's thresholds stop nothing
    await morrow.ref("damage", character="Kodiak", amount="7", location="chest")
    await morrow.ref("round skip", duration="1d", until_event=True)
    assert (await morrow.export())["elapsed"] == 50  # 7 at once and 7 a turn reach 21
    await morrow.bob("medicine", patient="Kodiak")
    assert "Stopped early" in await morrow.ref("round skip", duration="1d", until_event=True)
    assert (await morrow.export())["elapsed"] == 125


async def test_no_advance_of_several_rounds_kills_a_players_character_unasked(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.ref("damage", character="Doc", amount="1", location="chest")
    await morrow.bob("medicine")
    for command, options in (("next", {"count": 12}), ("skip", {"duration": "1h"}), ("finish", {})):
        assert "kill Kodiak in 12 rounds" in await morrow.ref.refused(f"round {command}", **options)
    assert "dies of blood loss (round 13)" in await morrow.ref("round finish", force=True)


async def test_finish_needs_something_under_way(morrow):
    assert "No treatment or drip" in await morrow.ref.refused("round finish")


async def test_the_card_says_what_they_can_do_what_is_being_done_and_what_they_need(twilight):
    await twilight.ref("damage", character="Kodiak", amount="10", location="right_arm", note="shrapnel")
    await twilight.ref("damage", character="Kodiak", amount="12", location="left_leg")
    await twilight.bob("firstaid", patient="Kodiak")
    card = await twilight.ann("status")
    assert "Can act, with STR 3 (of 6), AGL 5 (of 6), ¼ move." in card
    assert "First aid (left leg) by Doc, ends in 1 round" in card
    assert "First aid (right arm): Kodiak, 50%" in card
    assert "`1` right arm 10 impaling, serious · round 1 · shrapnel" in card
    assert "First aid for Kodiak, ends in 1 round" in await twilight.bob("status")


async def test_the_card_has_two_pictures_with_alt_text(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    card = (await morrow.ann("status")).message
    assert [file.filename for file in card.attachments] == ["body.png", "blood.png"]
    assert all(embed.image.url for embed in card.embeds)
    assert "head" in card.attachments[0].description.lower()
    assert Image.open(io.BytesIO(await card.attachments[1].read())).format == "PNG"


async def test_pictures_are_tried_without_attach_files_and_if_refused_the_card_is_whole_as_text(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.deny(attach_files=False)
    with_pictures = await morrow.ann("status")
    assert with_pictures.message.attachments
    morrow.env.inject_error("POST", "/interactions/*", status=403, code=50013)
    without = await morrow.ann("status")
    assert not without.message.attachments
    assert source(without.message) == source(with_pictures.message)


async def test_status_defaults_to_ones_own_character_else_triage(morrow):
    assert (await morrow.bob("status", private=True)).private
    assert "Doc · Round 1" in await morrow.bob("status")
    assert "Triage" in await morrow.ref("status")


async def test_supplies_say_what_is_lacking_and_are_spent(morrow):
    assert "not being counted" in await morrow.ann("supplies show")
    assert "Not in stock: plasma, med kit, blood" in await morrow.ref("supplies add", item="aid_bag")
    await morrow.ref("damage", character="Kodiak", amount="3", location="left_leg")
    assert "med kit" in await morrow.bob.refused("medkit", patient="Kodiak")
    morrow.dice.faces = [50, 1]
    assert "Used 1 × dressing, 19 left" in await morrow.bob("firstaid", patient="Kodiak")
    assert "blood_type" in await morrow.ref.refused("supplies add", item="blood")
    await morrow.ref("supplies add", item="blood", blood_type="O-", count=3)
    await morrow.ref("supplies remove", item="saline", count=12)
    assert "holds 0" in await morrow.ref.refused("supplies remove", item="saline")
    assert "19 × dressing, 4 × trauma pack, 3 × blood O-" in await morrow.ann("supplies show")
    await morrow.ref("game settings", count_supplies=False)
    await morrow.bob("medkit", patient="Kodiak")


@pytest.mark.parametrize(
    ("rules", "command", "options", "instead"),
    [
        ("twilight", "medkit", {}, "/firstaid"),
        ("twilight", "medicine", {}, "/surgery"),
        ("twilight", "stabilize", {"patient": "Kodiak"}, "/ivdrip"),
        ("twilight", "referee medberth", {"character": "Kodiak"}, "/surgery"),
        ("morrow", "surgery", {"patient": "Kodiak"}, "/stabilize"),
        ("morrow", "surgery", {"patient": "Kodiak", "procedure": "revive"}, "/referee revive"),
        ("morrow", "painkiller", {}, "/medkit"),
        ("morrow", "activity", {"level": "heavy"}, "/status"),
        ("morrow", "damage", {"character": "Doc", "amount": "1", "location": "body"}, "chest"),
    ],
)
async def test_the_other_rule_sets_command_points_to_this_ones(table, rules, command, options, instead):
    await table.start(rules)
    assert instead in await table.ref.refused(command, **options)


async def test_each_ruling_says_what_it_did(twilight):
    ref = twilight.ref
    await ref("damage", character="Kodiak", amount="10", location="head")
    await twilight.bob("firstaid", patient="Kodiak")
    assert "is lost: the referee interrupted it" in await ref("referee interrupt", character="Doc")
    assert "no longer unconscious" in await ref("referee wake", character="Kodiak")
    assert "stops bleeding from the head" in await ref("referee staunch", character="Kodiak")
    assert "now chest slight" in await ref("referee blood", character="Kodiak", lost=5)
    assert "dies of the referee's ruling" in await ref("referee kill", character="Kodiak")
    assert "brought back" in await ref("referee revive", character="Kodiak")
    assert "head 4" in await ref("referee heal", character="Kodiak", amount="2d6")
    assert "wound 1: it is struck" in await ref("referee strike", character="Kodiak", wound=1)
    assert "full health" in await ref("referee reset", character="Kodiak")
    assert (await twilight.status("Kodiak"))["blood_lost"] == 0


async def test_abandoning_a_treatment_frees_the_medic(morrow):
    await morrow.ref("damage", character="Kodiak", amount="2", location="chest", hits=2)
    await morrow.bob("medicine", patient="Kodiak", wound=2)
    assert "/abandon" in await morrow.bob.refused("medkit", patient="Kodiak")
    assert "it was abandoned" in await morrow.bob("abandon")
    assert "wound 2" in await morrow.bob("medkit", patient="Kodiak", wound=2)


NAMES = [
    "@everyone",
    "**x**",
    "<@123456789012345678>",
    "[a](https://example.com)",
    "`a` ~~b~~ ||c||",
    "_u_ :smile:",
    "a\\",
]


@pytest.mark.parametrize("name", NAMES)
async def test_users_text_pings_formats_and_links_nothing(morrow, name):
    await morrow.ann("character add", name=name, con=18, siz=18, mass=500.0)
    await morrow.ann("character edit", character=name, note=name)
    await morrow.ref("damage", character=name, amount="6", location="head", note=name)
    await morrow.ref("round auto", every="10s")
    (timed,) = await morrow.wait(11)
    for command in ("status", "history"):
        await morrow.ann(command, character=name)
    await morrow.ann.refused("damage", character="Kodiak", amount=name)
    shown = [message for message in morrow.ann.sees()[3:] if "clock is running" not in source(message)]
    assert timed in shown
    for message in shown:
        assert name in unescaped(source(message))
        assert not message.mention_everyone
        assert {user.id for user in message.mentions} <= {morrow.ann.id}  # her character is hit
        assert name not in re.sub(r"\\.", "?", source(message))  # what is left for Markdown to act on
        assert "://" not in source(message)


def unescaped(markdown):
    out, characters = [], iter(markdown.replace("\u200b", ""))
    for character in characters:
        out.append(next(characters) if character == "\\" else character)
    return "".join(out)


async def test_enemies_take_neither_the_partys_buttons_nor_its_medics_places(morrow):
    await morrow.ref("npc add", name="Raider", count=5)
    await morrow.ref("damage", character="Raider 1", amount="4", location="head", also="Raider 2, Raider 3")
    await morrow.ref("damage", character="Kodiak", amount="6", location="left_leg")
    assert not any("Raider" in label for label in (await morrow.ref("round next")).labels)
    assert "by Doc" in await morrow.ref.press("First aid: Kodiak")


async def test_a_report_tells_getting_better_from_getting_worse(morrow):
    await morrow.ref("referee blood", character="Kodiak", lost=32)
    await morrow.bob("ivdrip", patient="Kodiak", fluid="plasma")
    assert "better, now skills −10" in await morrow.ref("round finish")


async def test_a_round_in_which_secret_npcs_lose_nothing_is_one_message(morrow):
    await morrow.ref("npc add", name="Raider")
    await morrow.ref("damage", character="Raider", amount="4", location="left_leg")
    assert len((await morrow.ref("round next")).messages) == 1


async def test_a_hit_can_be_struck_after_its_wound_has_closed(morrow):
    await morrow.ref("damage", character="Kodiak", amount="3", location="chest", type="slashing")
    await morrow.bob("medkit", patient="Kodiak")
    assert "6 blood is back" in await morrow.ref("referee strike", character="Kodiak", wound=1)


async def test_striking_the_hit_that_cost_a_limb_gives_it_back(twilight):
    await twilight.ref("damage", character="Kodiak", amount="40", location="left_leg")
    await twilight.bob("surgery", patient="Kodiak")
    assert "left leg lost" in await twilight.ref("round finish")
    await twilight.ref("referee strike", character="Kodiak", wound=1)
    assert (await twilight.status("Kodiak"))["move"] == 1


async def test_striking_a_hit_restores_the_stabilisation_that_it_ended(morrow):
    await morrow.ref("referee blood", character="Kodiak", lost=55)
    await morrow.bob("stabilize", patient="Kodiak")
    await morrow.bob("ivdrip", patient="Kodiak", fluid="plasma")
    await morrow.ref("damage", character="Kodiak", amount="1", type="buffeting", hits=2)
    for wound, dies_in in ((1, 25), (2, None)):
        await morrow.ref("referee strike", character="Kodiak", wound=wound)
        assert (await morrow.status("Kodiak"))["dies_in"] == dies_in


async def test_a_strike_does_not_give_back_blood_that_is_already_back(morrow):
    await morrow.ref("damage", character="Kodiak", amount="3", location="chest")
    await morrow.bob("ivdrip", patient="Kodiak", fluid="blood")
    await morrow.ref("round finish")
    await morrow.ref("damage", character="Kodiak", amount="2", location="left_leg")
    await morrow.ref("referee strike", character="Kodiak", wound=1)
    assert (await morrow.status("Kodiak"))["blood_lost"] == 2


@pytest.mark.parametrize(("rules", "item"), [("morrow", "painkiller"), ("twilight", "med_kit")])
async def test_an_item_that_the_rules_never_use_is_not_stocked(table, rules, item):
    await table.start(rules)
    assert "Nothing in a" in await table.ref.refused("supplies add", item=item)


async def test_the_maimed_are_not_listed_as_unhurt(morrow):
    await morrow.ref("damage", character="Kodiak", amount="11", location="left_arm", type="slashing")
    await morrow.ref("referee staunch", character="Kodiak")
    await morrow.ref("round skip", duration="52w")
    assert "Kodiak: left arm maimed" in await morrow.ann("triage")
