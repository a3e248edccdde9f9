import json

import pytest

from bot import limits
from tests.support.playing import buttons


async def open_hit(person):
    message, button = next((m, b) for m in reversed(person.sees()) for b in buttons(m) if b.label == "Hit")
    return await person.member.click(message, custom_id=button.custom_id)


def fields(shown):
    return {label["component"]["custom_id"]: label["component"] for label in shown.modal["components"]}


def options(shown, key):
    return {option["label"]: option["value"] for option in fields(shown)[key]["options"]}


async def submit(person, shown, *victims, **values):
    picked = {"victims": [options(shown, "victims")[name] for name in victims]} if victims else {}
    return await person._reply(person.member.submit_modal(shown, picked | values))


async def damage_at(table, name, location):
    return (await table.status(name))["locations"][location]["damage"]


async def test_a_weapon_stands_for_its_options_and_those_beside_it_win(morrow):
    await morrow.ref("weapon add", name="M16 burst", damage="1d2", type="slashing", hits=2)
    hit = await morrow.ref("damage", character="Kodiak", amount="m16", location="chest")
    assert hit.text.count("takes 2 slashing to the chest") == 2
    assert "M16 burst" in hit
    hit = await morrow.ref("damage", character="Doc", amount="M16 burst", type="impaling", hits=1, note="stray")
    assert hit.text.count("takes 2 impaling") == 1
    assert "M16" not in hit
    assert "Or name a weapon: M16 burst" in await morrow.ref.refused("damage", character="Doc", amount="Axe")


@pytest.mark.parametrize("name", ["2d6", "7", "d20+1", "0", "500d6"])
async def test_a_name_that_reads_as_an_amount_is_refused(morrow, name):
    assert "reads as an amount" in await morrow.ref.refused("weapon add", name=name, damage="3")


async def test_an_amount_is_never_taken_for_the_start_of_a_weapons_name(morrow):
    await morrow.ref("weapon add", name="9mm", damage="2")
    assert "takes 9" in await morrow.ref("damage", character="Kodiak", amount="9", location="chest")


async def test_players_see_the_weapons_only_while_they_may_wound_npcs(morrow):
    assert not (await morrow.ref("weapon add", name="Railgun", damage="9")).public
    await morrow.ann.refused("weapon list")
    assert await morrow.ann.suggestions("damage", "amount") == []
    assert "Railgun" not in await morrow.ann.refused("damage", character="Kodiak", amount="Rail")
    assert "Railgun" not in await morrow.ann("history")
    assert "Railgun" not in (await morrow.ref("undo")).public
    await morrow.ref("redo")
    await morrow.ref("game settings", player_damage=True)
    assert "Railgun · 9 impaling" in await morrow.ann("weapon list")
    assert await morrow.ann.suggestions("damage", "amount", "ra") == ["Railgun"]
    await morrow.ann.refused("weapon remove", name="Railgun")
    await morrow.ref("weapon remove", name="rail")
    assert "no weapons" in await morrow.ann("weapon list")


async def imported(table, **changes):
    data = json.dumps(await table.export() | changes).encode()
    table.channel = table.guild.create_text_channel("other")
    return await table.ref.attempt("game import", file=("game.json", data))


async def test_a_full_list_is_imported_pages_and_takes_no_more(morrow):
    weapons = [{"name": f"{'Long name ' * 3}{n:03}", "damage": "2d6"} for n in range(limits.WEAPONS)]
    await imported(morrow, weapons=weapons)
    assert "at most 100" in await morrow.ref.refused("weapon add", name="Knife", damage="1")
    assert "Weapon changed" in await morrow.ref("weapon add", name=weapons[0]["name"], damage="1")
    pages = (await morrow.ref("weapon list")).text + (await morrow.ref.press("More")).text
    assert [pages.count(weapon["name"]) for weapon in weapons] == [1] * limits.WEAPONS


@pytest.mark.parametrize(
    "changes",
    [
        {"weapons": [{"name": "Axe", "damage": "lots"}]},
        {"weapons": [{"name": "2d6", "damage": "1"}]},
        {"weapons": [{"name": "Axe", "damage": "1"}, {"name": "AXE", "damage": "2"}]},
        {"weapons": [{"name": f"Axe {n}", "damage": "1"} for n in range(limits.WEAPONS + 1)]},
        {"calendar": {"counted_from": 5}},
        {"calendar": {"start": -1}},
    ],
)
async def test_an_import_checks_weapons_and_the_calendar(morrow, changes):
    reply = await imported(morrow, **changes)
    assert reply.refused
    assert next(iter(changes)) in reply


async def test_a_range_takes_whole_numbers_of_one_series(morrow):
    await morrow.ref("npc add", name="Raider", count=25, visibility="open")
    await morrow.ref("damage", character="rai 1 – 2", also="Doc, Raider #10-11", amount="1", location="chest")
    hurt = [c["name"] for c in (await morrow.export())["characters"] if c["status"]["blood_lost"]]
    assert hurt == ["Doc", "Raider 1", "Raider 2", "Raider 10", "Raider 11"]
    for typed, why in (("25-26", "nobody has: 26"), ("3-1", "backwards"), ("1-21", "at most 20"), ("1-999999", "20")):
        assert why in await morrow.ref.refused("damage", character=f"Raider {typed}", amount="1")
    assert "twice" in await morrow.ref.refused("damage", character="Raider 1-3", also="Raider 3-4", amount="1")
    assert "at most 20" in await morrow.ref.refused("damage", character="Raider 1-20", also="Doc", amount="1")


async def test_a_character_with_the_very_name_of_a_range_wins(morrow):
    await morrow.ref("npc add", name="Squad", count=3, visibility="open")
    await morrow.ref("npc add", name="Squad 1-3", visibility="open")
    assert (await morrow.ref("damage", character="squad 1-3", amount="1")).text.count("takes") == 1


async def test_again_rolls_afresh_and_outlives_a_restart(morrow):
    morrow.dice.faces = [12, 1]
    await morrow.ref("damage", character="Kodiak", amount="1d4")
    await morrow.restart()
    morrow.dice.faces = [1, 3]
    assert "takes 3 impaling to the right leg" in await morrow.ref.press("Again")
    assert (await morrow.bob.press("Again")).refused
    assert not (await morrow.ann.press("Again")).refused
    await morrow.ann("character remove", character="Kodiak")
    assert "no longer in this game" in await morrow.ref.press("Again")


async def test_again_tells_a_player_nothing_of_a_hidden_victim(morrow):
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await morrow.ref("damage", character="Kodiak", also="Sniper", amount="1")
    refusal = await morrow.ann.press("Again")
    assert refusal.refused
    assert refusal.text == (await morrow.bob.press("Again")).text
    again = await morrow.ref.press("Again")
    assert "Sniper" in again
    assert "Sniper" not in again.public


async def test_again_forgets_the_oldest_attacks(morrow, monkeypatch):
    monkeypatch.setattr(limits, "ATTACKS", 2)
    hits = [await morrow.ref("damage", character="Kodiak", amount="1") for _ in range(3)]
    assert "reaches back 2" in await morrow.ref.press("Again", hits[0].message)
    assert not (await morrow.ref.press("Again", hits[1].message)).refused


async def test_the_form_opens_on_the_last_weapon_and_an_amount_replaces_only_its_dice(morrow):
    await morrow.ref("weapon add", name="Knife", damage="1")
    await morrow.ref("weapon add", name="Rifle", damage="2", type="slashing", hits=2)
    await morrow.ref("npc add", name="Bear", con=18, siz=18)
    await morrow.ref("round next")
    hit = await submit(morrow.ref, await open_hit(morrow.ref), "Kodiak", "Bear", weapon=["Rifle"], location=["chest"])
    assert "Bear takes 2" in hit
    assert "Bear takes a graze" in hit.public
    assert "Bear takes 2" not in hit.public
    assert await damage_at(morrow, "Bear", "chest") == 4
    shown = await open_hit(morrow.ref)
    assert [each["value"] for each in fields(shown)["weapon"]["options"] if each["default"]] == ["Rifle"]
    typed = await submit(morrow.ref, shown, "Doc", weapon=["Rifle"], amount="1", location=["head"])
    assert typed.text.count("Doc takes 1 slashing to the head") == 2
    named = await submit(morrow.ref, await open_hit(morrow.ref), "Doc", weapon=["Rifle"], amount="Knife")
    assert named.text.count("Doc takes 1 impaling") == 1
    assert "a weapon or an amount" in await submit(morrow.ref, await open_hit(morrow.ref), "Doc", weapon=[])


async def test_a_players_form_holds_only_what_they_could_type_and_is_checked_again(morrow):
    await morrow.ref("weapon add", name="Rifle", damage="2")
    await morrow.ref("npc add", name="Bear")
    await morrow.ref("npc add", name="Sniper", visibility="hidden")
    await morrow.ref("round next")
    shown = await open_hit(morrow.ann)
    assert list(options(shown, "victims")) == ["Kodiak"]
    assert "weapon" not in fields(shown)
    await morrow.ref("game settings", player_damage=True)
    shown = await open_hit(morrow.ann)
    assert list(options(shown, "victims")) == ["Kodiak", "Bear"]
    await morrow.ref("game settings", player_damage=False)
    assert (await submit(morrow.ann, shown, "Bear", amount="1")).refused


async def test_a_form_left_open_works_after_a_restart_and_not_after_the_end(morrow):
    await morrow.ref("round next")
    first = await open_hit(morrow.ref)
    second = await open_hit(morrow.ref)
    await morrow.restart()
    assert "Doc takes 1" in await submit(morrow.ref, first, "Doc", amount="1")
    await morrow.ref("game end")
    await morrow.ref.press("Yes")
    assert "a game that has ended" in await submit(morrow.ref, second, "Doc", amount="1")


async def test_in_a_crowd_the_form_takes_typed_names_too(morrow):
    await morrow.ref("npc add", name="Raider", count=40, visibility="open")
    await morrow.ref("round next")
    hit = await submit(morrow.ref, await open_hit(morrow.ref), others="Raider 39-40", amount="1")
    assert hit.text.count("takes 1") == 2
