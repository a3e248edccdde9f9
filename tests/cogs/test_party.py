"""The party between fights: kept conditions, cures, its own supplies, and when it can march."""

import json
import re

import pytest

from tests.support.playing import source

WEEK = 50_400
SEPSIS = {"name": "Sepsis", "penalty": 20, "cure": "medicine", "cure_item": "antibiotic", "every": "1h"}


async def load(table, game):
    await table.ref("game import", file=("game.json", json.dumps(game).encode()))
    await table.ref.press("Yes, replace")


async def conditions_of(table, name):
    return (await table.status(name))["named_conditions"]


async def test_a_kept_condition_brings_its_terms_and_each_resists_for_themself(morrow):
    kept = await morrow.ref("condition define", name="Dysentery", lasts="3d", penalty=10, resist="average")
    assert (kept.private, kept.public) == (True, "")
    reply = await morrow.ref("condition add", character="party", name="dys", roll=70)
    assert "Kodiak resists Dysentery" in reply
    assert "Doc fails to resist Dysentery\n`d100 70 (rolled at the table) vs 60 (CON 12 ×5)" in reply
    assert [await conditions_of(morrow, name) for name in ("Kodiak", "Doc")] == [[], ["Dysentery"]]
    worse = await morrow.ref("condition add", character="Kodiak", name="Dysentery", resist="difficult", roll=46)
    assert "skills −10, 3 d left" in worse
    await morrow.ref("undo")
    await morrow.ref("undo")
    assert await conditions_of(morrow, "Doc") == []


async def test_the_list_is_changed_forgotten_and_the_referees_alone(morrow):
    await morrow.ref("condition define", name="Gas gangrene", lasts="3d", fatal=True)
    await morrow.ref("condition define", name="gas gangrene", penalty=5)
    assert "Gas gangrene · lasts: 3d, penalty: 5, fatal: True" in await morrow.ref("condition list")
    await morrow.ref("condition add", character="Doc", name="Gas", penalty=1)
    assert (await conditions_of(morrow, "Doc"), (await morrow.status("Doc"))["dies_in"]) == (["Gas"], None)
    assert "Only a referee" in await morrow.ann.refused("condition list")
    assert await morrow.ann.suggestions("condition add", "name") == []
    assert await morrow.ref.suggestions("condition add", "name") == ["Gas gangrene"]
    assert "“Pox”" in await morrow.ref.refused("condition forget", name="Pox")
    await morrow.ref("condition forget", name="gas")
    assert "No condition is kept" in await morrow.ref("condition list")


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"fatal": True}, "Say when with lasts"),
        ({"lasts": "soon"}, "lasts: “soon”"),
        ({"every": "1h"}, "Give damage too, or a cure"),
        ({"cure_item": "dresing"}, "Did you mean dressing?"),
        ({"cure_item": "aid bag"}, "A cure spends one item"),
        ({"penalty": 201}, "penalty must be from 0 to 200"),
    ],
)
async def test_bad_terms_are_refused_whether_kept_or_given(morrow, terms, words):
    assert words in await morrow.ref.refused("condition define", name="Pox", **terms)
    assert words in await morrow.ref.refused("condition add", character="party", name="Pox", **terms)


async def test_a_fire_has_its_green_button(morrow):
    reply = await morrow.ref("condition add", character="Kodiak", name="*Alight*", damage="2 burn", cure="anyone")
    assert "Cure" in reply.labels[0]
    assert "Cure (*Alight*) for Kodiak" in await morrow.bob.press(reply.labels[0])
    assert await conditions_of(morrow, "Kodiak") == []
    assert "no condition with a cure" in await morrow.bob.refused("cure", patient="Kodiak")


async def test_cure_names_what_it_cannot_do(morrow):
    await morrow.ref("condition add", character="Kodiak", name="Curse", penalty=5)
    await morrow.ref("condition add", character="Kodiak", **SEPSIS)
    assert "has no cure" in await morrow.bob.refused("cure", patient="Kodiak", condition="Curse")
    assert "“Pox”" in await morrow.bob.refused("cure", patient="Kodiak", condition="Pox")
    assert "1 × antibiotic" in await morrow.bob.refused("cure", patient="Kodiak", condition="sep")
    assert "Not in stock: antibiotic" in await morrow.ann("supplies show")


async def test_an_item_of_ones_own_stays_text_and_starts_no_other_count(morrow):
    assert "3 × *morphine* @here. That is a new item" in await morrow.ref(
        "supplies add", item="*morphine* @here", count=3
    )
    given = await morrow.bob("supplies give", item="*MORPH", to="Doc")
    shown = [given, await morrow.bob("supplies show"), await morrow.bob("status")]
    assert all("1 × \\*morphine\\* @\u200bhere" in source(each.message) for each in shown)
    assert not (await morrow.export()).get("settings", {}).get("count_supplies")
    assert "“opium”" in await morrow.ref.refused("supplies remove", item="opium")


async def test_players_do_not_learn_of_an_item_in_a_secret_pack(morrow):
    await morrow.ref("npc add", name="Spy")
    await morrow.ref("supplies add", item="cyanide", holder="Spy")
    assert await morrow.ann.suggestions("supplies give", "item", "cy") == []
    assert "cyanide" not in await morrow.ann.refused("supplies give", item="cyanid", to="Kodiak")
    assert "cyanide" not in await morrow.ann("supplies show")


async def test_fifty_items_are_the_limit_and_the_list_pages(morrow):
    game = await morrow.export()
    game["supplies"] = {f"{'*' * 36} {number}": 1_000 for number in range(50)}
    await load(morrow, game)
    assert "at most 50" in await morrow.ref.refused("supplies add", item="opium")
    first = await morrow.ann("supplies show")
    second = await morrow.ann.press("More")
    assert {int(number) for number in re.findall(r"\* (\d+)", first.text + second.text)} == set(range(50))


async def test_it_all_survives_an_export(morrow):
    await morrow.ref("condition define", **SEPSIS)
    await morrow.ref("condition add", character="Kodiak", name="Sepsis")
    await morrow.ref("supplies add", item="antibiotics", count=4)
    await morrow.ref("supplies keep", item="antibiotic", count=2)
    await morrow.ref("cure", patient="Kodiak", medic="Doc", roll=99)
    before = await morrow.export()
    await load(morrow, before)
    await morrow.restart()
    assert await morrow.export() == before
    assert "Kept for someone with a countdown: 2 × antibiotic" in await morrow.ref("supplies show")
    assert "Try again in 1 h" in await morrow.ref.refused("cure", patient="Kodiak", medic="Doc")


async def test_cards_skips_and_triage_say_when_the_party_can_march(morrow):
    await morrow.ref("damage", character="Kodiak", amount="7", location="left_leg", type="buffeting")
    await morrow.ref("damage", character="Doc", amount="3", location="right_leg", type="buffeting")
    state = "🥾 Kodiak must be carried · the party moves at half pace (slowest: Doc)"
    assert "left leg usable in 2 wk · left leg at full strength in 3 wk" in (await morrow.ann("status")).text.lower()
    assert (await morrow.ann("triage")).text.endswith(state)
    skip = await morrow.ref("round skip", duration="1d")
    assert "Kodiak: left leg usable in 1 wk 6 d" in skip
    assert state in skip
    assert "fit" not in skip
    assert "🥾" not in await morrow.ref("round next")


async def test_a_rest_ends_when_the_last_of_them_is_able(morrow):
    assert "All the party are able" in await morrow.ref.refused("round rest")
    await morrow.ref("npc add", name="Spy", side="party", visibility="hidden")
    await morrow.ref("condition add", character="Spy", name="Curse", penalty=5)
    await morrow.ref("damage", character="Kodiak", amount="7", location="left_leg", type="buffeting")
    await morrow.ref("condition add", character="Doc", name="Flux", penalty=5, lasts="2d")
    assert "Only a referee" in await morrow.ann.refused("round rest")
    assert (await morrow.status("Kodiak"))["able_in"] == 3 * WEEK
    assert "All the party are able" in await morrow.ref("round rest")
    assert (await morrow.export())["elapsed"] == 3 * WEEK


async def test_a_refusal_to_rest_names_everyone_who_never_will_be_able(morrow):
    await morrow.ref("npc add", name="Guide", side="party")
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.ref("condition add", character="Doc", name="Curse", penalty=5)
    await morrow.ref("condition add", character="Guide", **SEPSIS)
    refusal = await morrow.ref.refused("round rest")
    assert all(words in refusal for words in ("Kodiak (dying", "Doc (Curse, which only", "Guide (Sepsis, which needs"))


async def test_a_rest_with_care_ends_with_the_cure_or_when_its_item_runs_out(morrow):
    await morrow.ref("character edit", character="Doc", on_duty=True)
    await morrow.ref("condition add", character="Kodiak", **SEPSIS)
    assert "no antibiotic to spare" in await morrow.ref.refused("round rest", care=True)
    await morrow.ref("supplies add", item="antibiotic", count=2)
    morrow.dice.usual = 90
    assert "no antibiotic is left to spare for a cure" in await morrow.ref("round rest", care=True)
    assert (await morrow.export())["elapsed"] == 300
    await morrow.ref("supplies add", item="antibiotic", count=2)
    morrow.dice.usual = 2
    assert "All the party are able" in await morrow.ref("round rest", care=True)
    assert (await morrow.export())["elapsed"] == 600


async def test_the_aftermath_leads_to_the_rest(morrow):
    await morrow.ref("character edit", character="Doc", on_duty=True)
    await morrow.ref("damage", character="Kodiak", amount="20", location="left_arm", type="buffeting")
    await morrow.ref("damage", character="Kodiak", amount="20", location="left_leg", type="buffeting")
    assert "/round rest" in await morrow.ref("round finish", care=True)


async def test_a_forced_rest_does_not_call_the_dead_able(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    reply = await morrow.ref("round rest", force=True)
    assert "Those who live are able" in reply
    assert "dead" in (await morrow.status("Kodiak"))["conditions"]


async def test_a_skip_as_long_as_the_party_is_told_makes_them_all_able(twilight):
    await twilight.ref("damage", character="Kodiak", amount="22", location="left_leg", type="burn")
    await twilight.ref("damage", character="Doc", amount="14", location="left_leg", type="burn")
    report = await twilight.ref("round skip", duration="70m")
    wait = report.text.partition("all able in ")[2].splitlines()[0]
    await twilight.ref("round skip", duration=wait)
    assert "All the party are able" in await twilight.ref.refused("round rest")


async def test_a_condition_says_when_it_has_no_terms_and_when_its_wound_can_grow_no_further(morrow):
    assert "only a label" in await morrow.ref("condition add", character="Doc", name="Fever")
    await morrow.ref("condition add", character="Kodiak", name="Krait", damage="5", location="left_leg")
    assert "the most" not in await morrow.ref("round next")
    assert "does 7 to Kodiak's left leg, the most that it can" in await morrow.ref("round next", count=5)
