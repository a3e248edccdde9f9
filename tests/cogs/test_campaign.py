"""Conditions, bodies, packs and house rules, through the commands."""

import json
import re
from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.game.saves import importing
from bot.rules.sets.catalog import RULE_SETS
from bot.views import figures, manual
from tests.cogs.test_limits import assert_fits
from tests.support.playing import source, text

# Named conditions


async def test_a_condition_is_told_with_its_dice_and_shown_with_its_time_left(morrow):
    await morrow.ref("board")
    added = await morrow.ref(
        "condition add", character="Doc", name="Venom", onset="1d4 minutes", lasts="2h", penalty=20
    )
    assert "onset 1d4 minutes → 2" in added
    assert "Venom coming on (skills −20, will last 2 h, 10 rounds to its onset)" in added
    assert "Venom coming on (9 rounds to its onset)" in await morrow.ref("round next")
    assert "now Venom (skills −20, 2 h left)" in await morrow.ref("round skip", duration="1d", until_event=True)
    assert "Venom (1 h 30 min left)" in await morrow.ref("round skip", duration="30m")
    assert "Venom (skills −20, 1 h 30 min left)" in await morrow.bob("status")
    assert "Venom (1 h 30 min left)" in await morrow.bob("triage")
    assert "-20 conditions" in await morrow.bob("check", skill=50)
    await morrow.wait(5)
    [board] = [message for message in morrow.channel.history() if "📌" in text(message)]
    assert "Venom (1 h 30 min left)" in text(board)
    assert "Venom is over" in await morrow.ref("round skip", duration="2h")


async def test_harm_shows_its_roll_in_a_round_and_its_sum_in_a_skip(morrow):
    await morrow.ref(
        "condition add", character="Kodiak", name="Acid", damage="1d3", location="left_leg", type="slashing"
    )
    assert "Acid does 2 to Kodiak's left leg · 4 blood · `1d3 = 2`" in await morrow.ref("round next")
    assert "Acid does 6 to Kodiak's left leg · 12 blood" in await morrow.ref("round next", count=3)


async def test_adding_and_removing_are_the_referees_and_can_be_undone(morrow):
    assert "Only a referee" in await morrow.ann.refused("condition add", character="Kodiak", name="Fever")
    await morrow.ref("condition add", character="Kodiak", name="Fever", penalty=5)
    await morrow.ref("condition add", character="Kodiak", name="Festering")
    assert "already has" in await morrow.ref.refused("condition add", character="Kodiak", name=" FÉVER ")
    assert "Only a referee" in await morrow.ann.refused("condition remove", character="Kodiak", name="Fever")
    assert "could be Fever, Festering" in await morrow.ref.refused("condition remove", character="Kodiak", name="fe")
    assert "They have Fever" in await morrow.ref.refused("condition remove", character="Kodiak", name="Pox")
    assert await morrow.ref.suggestions("condition remove", "character") == ["Kodiak"]
    assert await morrow.ref.suggestions("condition remove", "name", "fev", character="Kodiak") == ["Fever"]
    assert (await morrow.ref("condition remove", character="Kodiak", name="fev")).text == "Kodiak is rid of Fever."
    assert "is rid of Fever" in await morrow.ref("undo")
    assert (await morrow.status("Kodiak"))["named_conditions"] == ["Fever", "Festering"]


async def test_a_length_that_cannot_be_read_is_refused_by_its_option(morrow):
    assert "lasts: “soon”" in await morrow.ref.refused("condition add", character="Doc", name="Pox", lasts="soon")


async def test_of_a_veiled_npc_the_table_sees_only_the_name_and_of_a_hidden_one_nothing(morrow):
    await morrow.ref("npc add", name="Raider")
    await morrow.ref("npc add", name="Mole", visibility="hidden")
    terms = {"lasts": "1d4+83 rounds", "penalty": 37, "damage": "1", "type": "burn", "location": "left_leg"}
    assert "37" in await morrow.ref("condition add", character="Raider", name="Alight", **terms)
    await morrow.ref("condition add", character="Mole", name="Plague", fatal=True, **terms)
    await morrow.ref("board")
    for _ in range(2):
        assert "Alight" in (await morrow.ref("round next")).public
    assert "Alight" in await morrow.ann("status", character="Raider")
    for command in ("triage", "history"):
        await morrow.ann(command)
    assert await morrow.ann.suggestions("condition remove", "character") == ["Raider"]
    assert await morrow.ann.suggestions("condition remove", "name", character="Mole") == []
    await morrow.wait(5)
    assert "is rid of Alight" in (await morrow.ref("condition remove", character="Raider", name="Alight")).public
    seen = "\n".join(re.sub(r"<.*?>", "", text(message)) for message in morrow.ann.sees())
    assert re.findall(r"Mole|Plague|37|8[2-5]|does \d|burn", seen) == []


@pytest.mark.parametrize("name", ["**@everyone** {} <@1>", "[a](http://x.example/y) `"])
async def test_a_conditions_name_stays_text(morrow, name):
    await morrow.ref("board")
    await morrow.ref("npc add", name="Raider")
    for character in ("Kodiak", "Raider"):
        await morrow.ref("condition add", character=character, name=name, damage="1", lasts="3 rounds", fatal=True)
    for command in ("round next", "triage", "history"):
        await morrow.ref(command)
    await morrow.ann("status")
    await morrow.wait(5)
    assert name in await morrow.ref.refused("round next", count=5)
    assert f"dies of {name}" in await morrow.ref("round next", count=5, force=True)
    assert f"Dead, of {name}" in await morrow.ann("status", character="Kodiak")
    assert not any(name in source(message) for message in morrow.ref.sees())


async def test_twenty_of_the_longest_conditions_fit_every_message(morrow):
    await morrow.ref("board")
    terms = {"onset": "2 rounds", "lasts": "51w", "penalty": 200, "every": "99 rounds", "fatal": True}
    for n in range(20):
        await morrow.ref(
            "condition add", character="Doc", name="🔥" * 38 + f"{n:02}", damage="+".join(["1d2"] * 25), **terms
        )
    for command in ("round next", "round next", "triage"):
        await morrow.ref(command)
    await morrow.ref("round next", count=99)
    await morrow.bob("status")
    await morrow.wait(5)
    for message in morrow.ref.sees():
        assert_fits(message)


async def test_a_death_by_a_condition_survives_export_and_import(twilight):
    await twilight.ref("condition add", character="Doc", name="Radiation", lasts="1 round", fatal=True)
    await twilight.ref("round next")
    assert importing.read(await twilight.export_bytes()).characters[1].health.death.name == "Radiation"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda held: held[0].update(name=" "), "visible character"),
        (lambda held: held[0].update(penalty=201), "penalty"),
        (lambda held: held[0].pop("ends"), "conditions cannot be"),
        (lambda held: held[0].update(ends=10**9), "conditions cannot be"),
        (lambda held: held[0]["harm"].update(amount="lots"), "not a number or dice"),
        (lambda held: held[0]["harm"].update(every=0), "every"),
        (lambda held: held[0]["harm"].update(location="body"), "conditions cannot be"),
        (lambda held: held[0]["harm"].update(wound=7), "conditions cannot be"),
        (lambda held: held.append(held[0] | {"name": "POX"}), "same name"),
        (lambda held: held.extend(held[0] | {"name": str(n)} for n in range(20)), "from 0 to 20"),
    ],
)
async def test_an_import_refuses_a_condition_that_could_not_have_been_added(morrow, change, said):
    await morrow.ref("condition add", character="Kodiak", name="Pox", damage="1d4", lasts="1h", fatal=True)
    game = await morrow.export()
    change(game["characters"][0]["health"]["conditions"])
    with pytest.raises(Refusal, match=said):
        importing.read(json.dumps(game).encode())


# Bodies


@pytest.mark.parametrize(("body", "limb"), [("quadruped", "Left foreleg"), ("bird", "Left wing")])
async def test_an_animals_card_has_its_own_diagram(morrow, body, limb):
    await morrow.ref("npc add", name="Beast", body=body, visibility="open")
    await morrow.ref("damage", character="Beast", amount="2", location="left_arm")
    alt = (await morrow.ann("status", character="Beast")).message.attachments[0].description
    assert alt.startswith(f"Body diagram of a {body}")
    assert limb in alt


# Carried supplies


async def test_a_pack_is_on_the_card_and_in_the_list_and_is_used_first(morrow):
    added = await morrow.ref("supplies add", item="dressing", count=2, holder="Kodiak")
    assert "Not in stock: trauma pack" in added
    assert "Carries 2 × dressing" in await morrow.bob("status", character="Kodiak")
    assert "Kodiak: 2 × dressing" in await morrow.bob("supplies show")
    await morrow.ref("damage", character="Kodiak", amount="4", location="left_leg")
    assert "Used 1 × dressing from Kodiak's pack, 1 left" in await morrow.bob("firstaid", patient="Kodiak")
    assert "carries 1 × dressing, so 2" in await morrow.ref.refused(
        "supplies remove", item="dressing", count=2, holder="Ko"
    )
    assert "gets their 1 × dressing" in await morrow.ann("character remove", character="Kodiak")
    assert (await morrow.export())["supplies"] == {"dressing": 1}


async def test_a_player_moves_their_own_the_common_stocks_and_a_fallen_comrades(morrow):
    await morrow.ref("npc add", name="Raider", visibility="open")
    for holder in ({}, {"holder": "Kodiak"}, {"holder": "Raider"}):
        await morrow.ref("supplies add", item="saline", count=2, **holder)
    give = {"item": "saline", "to": "Doc"}
    await morrow.bob("supplies give", **give)
    await morrow.bob("supplies give", item="saline", to="Kodiak", **{"from": "Doc"})
    assert "not yours" in await morrow.bob.refused("supplies give", **give, **{"from": "Kodiak"})
    await morrow.ref("damage", character="Kodiak", also="Raider", amount="6", location="head")
    await morrow.bob("supplies give", count=3, **give, **{"from": "Kodiak"})
    assert "not yours" in await morrow.bob.refused("supplies give", **give, **{"from": "Raider"})
    await morrow.ref("supplies give", item="saline", **{"from": "Raider"})
    assert "common stock" in await morrow.bob.refused("supplies give", item="saline")
    assert "no character" in await morrow.join("eve").refused("supplies give", **give)
    game = await morrow.export()
    assert [game["supplies"], *(c["status"]["supplies"] for c in game["characters"])] == [
        {"saline": n} for n in (2, 0, 3, 1)
    ]
    await morrow.ref("undo")
    assert (await morrow.status("Raider"))["supplies"] == {"saline": 2}


async def test_what_a_secret_npc_carries_stays_secret(morrow):
    await morrow.ref("npc add", name="Guide", side="party")
    await morrow.ref("npc add", name="Mole", side="party", visibility="hidden")
    await morrow.ref("supplies add", item="dressing", count=77, holder="Guide")
    await morrow.ref("supplies add", item="dressing", count=88, holder="Mole")
    await morrow.ref("supplies give", item="dressing", to="Doc", **{"from": "Mole"})
    await morrow.bob("supplies give", item="dressing", to="Guide", **{"from": "Doc"})
    await morrow.ref("damage", character="Kodiak", amount="4", location="left_leg")
    await morrow.ref("firstaid", patient="Kodiak", medic="Guide")
    await morrow.ref("referee kill", character="Guide")
    assert "has no saline" in await morrow.bob("supplies give", item="saline", count=200, **{"from": "Guide"})
    await morrow.bob("supplies give", item="dressing", **{"from": "Guide"})
    assert "Mole: 87 × dressing" in await morrow.ref("supplies show")
    for command in ("supplies show", "history"):
        await morrow.bob(command)
    await morrow.bob("status", character="Guide")
    assert re.findall(r"Mole|[78][678] (?:×|left)", "\n".join(map(text, morrow.bob.sees()))) == []


async def test_a_refusal_for_want_of_a_dressing_offers_improvising(twilight):
    await twilight.ref("supplies add", item="saline")
    await twilight.ref("damage", character="Kodiak", amount="10", location="left_leg")
    assert "improvise:True" in await twilight.bob.refused("firstaid", patient="Kodiak")
    assert "a step harder improvised" in await twilight.bob("firstaid", patient="Kodiak", improvise=True)


# House rules


async def test_anyone_sees_the_dials_and_a_referee_turns_them(morrow):
    assert "Only a referee" in await morrow.ann.refused("game rules", kit_heals=9)
    assert "from 1 to 20" in await morrow.ref.refused("game rules", kit_heals=0)
    changed = await morrow.ref("game rules", preset="gritty", shock_rounds=12)
    assert "`shock_rounds` 25 → 12" in changed.public
    assert "kit_heals" not in changed
    shown = await morrow.ann("game rules")
    assert shown.private
    assert "`shock_rounds` 12 (standard: 25)" in shown
    assert "con_roll" not in shown
    await morrow.ref("undo")
    assert "the standard preset" in await morrow.ann("game rules")


async def test_replies_and_rules_quote_the_games_figures(morrow):
    await morrow.ref("game rules", bleeding_interval=3, kit_heals=7, drip_rounds=4, shock_rounds=9, healing_hours=36)
    assert "1 every 75 rounds" in await morrow.ref("damage", character="Kodiak", amount="9", location="left_leg")
    assert "heals 8 of a major wound" in await morrow.bob("medkit", patient="Kodiak")
    assert "starting in 4 rounds" in await morrow.bob("ivdrip", patient="Kodiak", fluid="saline")
    for topic, new, old in [
        ("M5", "per __75 rounds__", "25 rounds"),
        ("M7", "per __75 rounds__", "25 rounds"),
        ("M9", "__9 rounds__", "25"),
        ("M12", "__8__ points, and otherwise __7__", " 4"),
        ("M13", "__9 rounds__", "25"),
        ("M14", "per __4 rounds__", "10 rounds"),
        ("M15", "1 point per __36 hours__", "1 point per week"),
        ("T5", "1 point per 6 rounds", "__"),  # the other rules are not this game's
    ]:
        reply = await morrow.ann("rules", topic=topic)
        assert new in reply
        assert old not in reply
    assert "this game's house rule (`shock_rounds`)" in await morrow.ann("rules", topic="M9")


@pytest.mark.parametrize("rules", list(RULE_SETS))
def test_the_manual_prints_the_standard_figures_and_marks_every_dial(rules):
    pages = "\n".join(section.text for section in manual.search(rules, "", unfinished=True))
    standard = RULE_SETS[rules].presets["standard"]
    assert figures.filled(pages, standard) == (figures.filled(pages, None)[0], [])
    unused = RULE_SETS[rules].unused_dials
    assert set(re.findall(r'value="(\w+)', pages)) >= set(standard.__struct_fields__) - set(unused)


@pytest.mark.parametrize("rules", list(RULE_SETS))
def test_the_manual_lists_the_presets_as_they_are(rules):
    both, morrow, twilight = re.split(r"\*\*(?:Morrow|Twilight)\*\*", manual.search(rules, "C12")[0].text)
    listed = dict(re.findall(r"- `(\w+)`.*: (.*)", both + {"morrow": morrow, "twilight": twilight}[rules]))
    assert listed == {
        dial: " · ".join(str(getattr(house, dial)) for house in RULE_SETS[rules].presets.values())
        .replace("True", "yes")
        .replace("False", "no")
        for dial in RULE_SETS[rules].presets["standard"].__struct_fields__
        if dial not in RULE_SETS[rules].unused_dials
    }


# The referee's guide


async def test_the_guides_worked_examples_come_out_as_it_says(morrow):
    guide = (Path(__file__).parents[2] / "docs" / "referee.md").read_text("utf-8")
    examples = {}
    for title, typed in re.findall(r"^\| (\w+) \| `/condition add (.*?)`", guide, re.MULTILINE):
        options = dict(re.findall(r"(\w+):(\S+)", typed.replace("left leg", "left_leg")))
        examples[title] = options | {
            name: int(options[name]) if name == "penalty" else True for name in ("penalty", "fatal") if name in options
        }
    assert "Dies in 8 rounds" in await morrow.ref("condition add", **examples["Fire"])
    await morrow.ref("round next", count=3)
    assert (await morrow.status("Kodiak"))["locations"]["chest"]["damage"] == 6
    await morrow.ref("referee reset", character="Kodiak")
    await morrow.ref("condition add", **examples["Venom"])
    await morrow.ref("round skip", duration="70m")
    status = await morrow.status("Kodiak")
    assert (status["locations"]["left_leg"]["damage"], status["blood_lost"], status["named_conditions"]) == (4, 0, [])
    assert "Dies in 3 d" in await morrow.ref("condition add", **examples["Radiation"])
    await morrow.ref.refused("round skip", duration="3d")
