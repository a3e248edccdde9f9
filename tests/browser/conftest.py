import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import DESKTOP, NO_BROWSER, PHONE, Visitor, find_chromium


@pytest.fixture(scope="module")
def browser():
    """One for each file: Playwright holds this thread's event loop, which the asynchronous tests need back."""
    with sync_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            (pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip)(NO_BROWSER)
        with playwright.chromium.launch(executable_path=chromium) as launched:
            yield launched


@pytest.fixture
def visit(browser):
    """Opens pages. An error in the console of any of them fails the test."""
    visitors = []

    def opened(url, screen=DESKTOP):
        visitors.append(Visitor(browser, url, screen))
        return visitors[-1]

    yield opened
    for visitor in visitors:
        visitor.page.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def screen(request):
    return request.param


@pytest.fixture
def visitor(visit, demo, screen):
    """At the opening of the file's own `demo`, whatever an earlier test did to it."""
    arrived = visit(demo.url, screen)
    expect(arrived.guide).to_be_visible()
    if demo.is_used:
        arrived.start_again()
    demo.is_used = True
    return arrived
