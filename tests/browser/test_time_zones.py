"""Windows has no time zones for Python to read."""

import os

from playwright.sync_api import expect

from tests.browser.driving import Visitor, corpsman_demo


def test_the_demo_shows_its_messages_on_a_system_with_none(browser):
    with corpsman_demo(env=os.environ | {"PYTHONTZPATH": ""}) as demo:
        expect(Visitor(browser, demo.url).messages.first).to_be_attached()
