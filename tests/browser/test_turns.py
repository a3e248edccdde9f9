"""Three rounds of a fight on phones, each player at their own."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, staged_demo, status

SEATS = ("Medic's player", "Gunner's player", "Referee")


@pytest.fixture(scope="module")
def demo():
    with staged_demo("skirmish", "morrow") as running:
        yield running


def test_three_rounds_take_five_presses_each_and_no_typing(visit, demo, tmp_path):
    phones = medic, gunner, referee = [visit(demo.url, PHONE) for _ in SEATS]
    for phone, seat in zip(phones, SEATS, strict=True):
        expect(phone.guide).to_be_visible()
        phone.become(seat)

    def all_see(words):
        for phone in phones:
            expect(phone.newest).to_contain_text(words)
            assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    for number in (1, 2, 3):
        all_see("▶ Medic, Scout, Gunner, Driver")
        gunner.pick(f"Bandit {number}")
        all_see("▶ Medic, Scout, Driver")
        if number == 2:
            report = medic.messages.filter(has_text="Chief hits Scout").last
            first_advice = report.locator(".success").first.inner_text()
            expect(medic.press(first_advice, report)).to_contain_text("for Scout by Medic")
        else:
            medic.pick("Bandit 4")
        all_see("▶ Scout, Driver")
        gunner.press("Pass")
        all_see("▶ Scout")
        medic.pick("Bandit 5")
        all_see("@Referee")
        expect(referee.press("Foes attack")).to_be_in_viewport()
        all_see(f"Round {number + 1}")
        for phone, seat in zip(phones, SEATS, strict=True):
            phone.page.screenshot(path=tmp_path / f"{seat.split()[0]}-{number}.png")

    sent = sum((Counter(phone.sent) for phone in phones), Counter())
    assert (sent["command"], sent["press"]) == (0, 15)
    expect(medic.board).to_contain_text("Round 4")
    assert "vs 43" not in medic.page.inner_text("main")
    game = referee.export()
    assert (game["elapsed"], game["turn"]) == (3, ["Medic", "Scout", "Gunner", "Driver"])
    assert status(game, "Bandit 3")["locations"]["left_leg"]["damage"] == 4
