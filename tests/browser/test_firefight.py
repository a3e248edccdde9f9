"""A whole firefight, to hold down how much a table has to type."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.driving import staged_demo

# Each round's attacks, then its treatments. Players' characters have 5 points in the head and legs, and raiders 4.
ROUNDS = [
    ([("Raider 1", 5, "left_leg"), ("Scout", 6, "left_leg"), ("Raider 2", 10, "head")], []),
    ([("Gunner", 5, "head"), ("Raider 3", 6, "chest"), ("Raider 4", 2, "right_arm")], [("Medic", "Scout")]),
    ([("Driver", 4, "right_arm"), ("Raider 5", 4, "abdomen")], [("Medic", "Gunner")]),
    ([("Medic", 5, "right_leg"), ("Raider 4", 11, "head")], [("Medic", "Driver")]),
    ([("Raider 6", 3, "left_arm"), ("Raider 1", 2, "chest")], [("Gunner", "Medic")]),
]


def test_five_rounds_take_one_command_an_attack_and_one_press_for_all_else(visit):
    with staged_demo("squad", "morrow") as demo:
        table = visit(demo.url)
        table.become("Referee")
        for attacks, treatments in ROUNDS:
            for victim, amount, location in attacks:
                table.send(f"/damage character:{victim} amount:{amount} location:{location}")
            for medic, patient in treatments:
                table.become(f"{medic}'s player")
                expect(table.press(f"First aid: {patient}")).to_contain_text("success")
                table.become("Referee")
            table.press("Next round")
        expect(table.messages.last).to_be_in_viewport()
        sent = Counter(table.sent)
        game = table.export()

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
