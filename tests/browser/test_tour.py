"""The guided fight in a browser, with loaded dice: on a desktop, and on a phone held either way."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import DESKTOP, PHONE, SIDEWAYS, staged_demo, status


@pytest.fixture(scope="module")
def demo():
    with staged_demo("ambush", "morrow") as running:
        yield running


@pytest.mark.parametrize("screen", [DESKTOP, PHONE, SIDEWAYS], ids=["desktop", "phone", "sideways"])
def test_each_step_is_in_view_and_the_visitor_keeps_their_seat(visitor):
    expect(visitor.page.locator("#welcome")).to_be_in_viewport(ratio=1)
    for step in ("attack", "fall", "rescue", "attack", "end", "care", "rest"):
        visitor.expect_step(step)
        expect(visitor.page.locator("#step")).to_be_in_viewport(ratio=1)
        expect(visitor.take_step()).to_be_in_viewport()
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == visitor.page.viewport_size["width"]
    visitor.expect_step("free")
    expect(visitor.page.get_by_label("You are")).to_have_value("Medic's player")
    visitor.become("Referee")
    gunner = status(visitor.export(), "Gunner")
    assert (gunner["dies_in"], gunner["able_in"]) == (None, 0)


@pytest.mark.parametrize("screen", [PHONE], ids=["phone"])
def test_a_ring_that_reading_has_buried_is_one_press_away(visitor):
    visitor.send("/help")
    expect(visitor.ringed).not_to_be_in_viewport()
    visitor.click(visitor.guide.get_by_role("button", name="Show me"))
    expect(visitor.take_step()).to_contain_text("Medic hits Raider 1")


@pytest.mark.parametrize("screen", [DESKTOP], ids=["desktop"])
def test_starting_again_asks_first_and_offers_either_rules(visitor):
    visitor.take_step()
    visitor.become("Referee")
    for keys in (["ArrowDown", "Escape"], ["ArrowRight", "Enter"]):
        visitor.click(visitor.page.get_by_role("button", name="Start again"))
        for key in keys:
            visitor.page.keyboard.press(key)
        expect(visitor.form).to_be_hidden()
    expect(visitor.take_step()).to_contain_text("Gunner")
    assert "restart" not in visitor.sent[visitor.sent.index("press") :]

    visitor.start_again("Twilight: 2000")
    expect(visitor.page.locator("#welcome")).to_be_visible()
    expect(visitor.page.get_by_label("You are")).to_have_value("Medic's player")
    expect(visitor.page.locator("article")).to_have_count(2)
    expect(visitor.take_step()).to_contain_text("d20")
