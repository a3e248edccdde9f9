"""Whole firefights, to hold down how much a table has to type."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.driving import DESKTOP, PHONE, staged_demo

# Each round's attacks, then its treatments. Players' characters have 5 points in the head and legs, and raiders 4.
TYPED_ROUNDS = [
    ([("Raider 1", 5, "left_leg"), ("Scout", 6, "left_leg"), ("Raider 2", 10, "head")], []),
    ([("Gunner", 5, "head"), ("Raider 3", 6, "chest"), ("Raider 4", 2, "right_arm")], [("Medic", "Scout")]),
    ([("Driver", 4, "right_arm"), ("Raider 5", 4, "abdomen")], [("Medic", "Gunner")]),
    ([("Medic", 5, "right_leg"), ("Raider 4", 11, "head")], [("Medic", "Driver")]),
    ([("Raider 6", 3, "left_arm"), ("Raider 1", 2, "chest")], [("Gunner", "Medic")]),
]

AGAIN = None
# Each round's attacks, as victims, weapon and location, then its treatments. With no weapon, the form's own stays.
PRESSED_ROUNDS = [
    ([(["Raider 1"], "Rifle", "left leg"), (["Scout"], None, "left leg"), AGAIN], []),
    ([(["Raider 2"], None, "head"), AGAIN, (["Gunner"], "Shotgun", "head")], [("Medic", "Scout")]),
    ([(["Raider 3", "Raider 4"], "Grenade", None), (["Driver"], "Rifle", None)], [("Medic", "Gunner")]),
    ([(["Raider 5"], None, "chest"), AGAIN], []),
    ([(["Medic"], None, "right arm")], []),
    ([(["Raider 6"], "Shotgun", "abdomen")], []),
]


@pytest.fixture(scope="module")
def demo():
    with staged_demo("squad", "morrow") as running:
        yield running


@pytest.mark.parametrize("screen", [DESKTOP], ids=["desktop"])
def test_five_rounds_take_one_command_an_attack_and_one_press_for_all_else(visitor):
    visitor.become("Referee")
    visitor.send("/supplies add item:dressing count:9")  # and so no Med Kit
    before = Counter(visitor.sent)
    for attacks, treatments in TYPED_ROUNDS:
        for victim, amount, location in attacks:
            visitor.send(f"/damage character:{victim} amount:{amount} location:{location}")
        for medic, patient in treatments:
            visitor.become(f"{medic}'s player")
            expect(visitor.press(f"First aid: {patient}")).to_contain_text("success")
            visitor.become("Referee")
        visitor.press("Next round")
    expect(visitor.newest).to_be_in_viewport()
    sent = Counter(visitor.sent) - before
    game = visitor.export()

    assert (sent["command"], sent["press"]) == (12, 9)
    assert game["elapsed"] == 5
    status = {character["name"]: character["status"] for character in game["characters"]}
    damage = {
        name: {where: location["damage"] for where, location in each["locations"].items() if location["damage"]}
        for name, each in status.items()
    }
    assert damage == {  # first aid heals 2 with these dice
        "Medic": {"right_leg": 3},
        "Scout": {"left_leg": 4},
        "Gunner": {"head": 3},
        "Driver": {"right_arm": 2},
        "Raider 1": {"left_leg": 5, "chest": 2},
        "Raider 2": {"head": 10},
        "Raider 3": {"chest": 6},
        "Raider 4": {"right_arm": 2, "head": 11},
        "Raider 5": {"abdomen": 4},
        "Raider 6": {"left_arm": 3},
    }
    dead = {name for name, each in status.items() if "dead" in each["conditions"]}
    bleeding = {name for name, each in status.items() if any(at["bleeding"] for at in each["locations"].values())}
    assert dead == {"Raider 2", "Raider 4"}
    assert bleeding == {"Raider 1", "Raider 3", "Raider 5", "Raider 6"}
    assert (status["Gunner"]["blood_lost"], status["Gunner"]["conditions"]) == (10, [])  # 5 at once, 5 in one round


def attack_by_form(visitor, victims, weapon, location):
    visitor.press("Hit")
    for victim in victims:
        visitor.click(visitor.form.get_by_label(victim))
    if weapon:
        visitor.form.get_by_label(re.compile("^Weapon")).select_option(weapon)
    if location:
        visitor.form.get_by_label("Location").select_option(label=location)
    visitor.submit()


def fight_by_presses(visitor):
    for attacks, treatments in PRESSED_ROUNDS:
        for each in attacks:
            if each is AGAIN:
                visitor.press("Again")
            else:
                attack_by_form(visitor, *each)
        for medic, patient in treatments:
            visitor.become(f"{medic}'s player")
            hit = visitor.messages.filter(has_text=f"{patient} takes").last
            first = hit.get_by_role("button").first.inner_text()
            expect(visitor.press(first, hit)).to_contain_text(f"for {patient} by {medic}")
            visitor.become("Referee")
        visitor.press("Next round")


@pytest.mark.parametrize("screen", [PHONE], ids=["phone"])
def test_six_rounds_and_twelve_attacks_take_no_typing(visitor):
    visitor.become("Referee")
    for name, damage in (("Rifle", "2d6"), ("Shotgun", "2d6+1"), ("Grenade", "3d6")):
        visitor.send(f"/weapon add name:{name} damage:{damage}")
    visitor.send("/game settings reports:changes")
    visitor.send("/board")
    before = Counter(visitor.sent)
    fight_by_presses(visitor)
    sent = Counter(visitor.sent) - before
    game = visitor.export()

    assert (sent["command"], sent["press"], sent["submit"]) == (0, 20, 9)
    assert game["elapsed"] == 6
    hits = {character["name"]: character.get("hits", 0) for character in game["characters"]}
    assert {name for name, count in hits.items() if count == 2} == {"Scout", "Raider 2", "Raider 5"}
    assert sum(hits.values()) == 13
