"""A whole fight at a phone's width, with nothing typed once its weapons are named."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.driving import Visitor, staged_demo

AGAIN = None
# Each round's attacks, as victims, weapon and location, then its treatments. With no weapon, the form's own stays.
ROUNDS = [
    ([(["Raider 1"], "Rifle", "left leg"), (["Scout"], None, "left leg"), AGAIN], []),
    ([(["Raider 2"], None, "head"), AGAIN, (["Gunner"], "Shotgun", "head")], [("Medic", "Scout")]),
    ([(["Raider 3", "Raider 4"], "Grenade", None), (["Driver"], "Rifle", None)], [("Medic", "Gunner")]),
    ([(["Raider 5"], None, "chest"), AGAIN], []),
    ([(["Medic"], None, "right arm")], []),
    ([(["Raider 6"], "Shotgun", "abdomen")], []),
]


def set_up(table):
    table.become("Referee")
    for name, damage in (("Rifle", "2d6"), ("Shotgun", "2d6+1"), ("Grenade", "3d6")):
        table.type("weapon add", name=name, damage=damage)
    table.type("game settings", reports="changes")
    table.type("board")


def attack(table, victims, weapon, location):
    table.open_form("Hit")
    table.pick("Who is hit", *victims)
    if weapon:
        table.pick("Weapon", weapon)
    if location:
        table.pick("Location", location)
    table.submit()


def fight(table):
    for attacks, treatments in ROUNDS:
        for each in attacks:
            if each is AGAIN:
                table.press("Again")
            else:
                attack(table, *each)
        for medic, patient in treatments:
            table.become(f"{medic}'s player")
            hit = table.messages.filter(has_text=f"{patient} takes").last
            first = hit.locator("button.component-button").first.inner_text()
            expect(table.press(first, hit)).to_contain_text(f"for {patient} by {medic}")
            table.become("Referee")
        table.press("Next round")


def test_six_rounds_and_twelve_attacks_take_no_typing(browser):
    with staged_demo("squad", "morrow") as demo:
        table = Visitor(browser, demo.url, width=390, height=844)
        set_up(table)
        table.sent.clear()
        fight(table)
        sent = Counter(table.sent)
        game = table.export()

    assert (sent["run_command"], sent["click"], sent["modal_submit"]) == (0, 20, 9)
    assert game["elapsed"] == 6
    hits = {character["name"]: character.get("hits", 0) for character in game["characters"]}
    assert {name for name, count in hits.items() if count == 2} == {"Scout", "Raider 2", "Raider 5"}
    assert sum(hits.values()) == 13
