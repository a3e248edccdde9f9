import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import NO_BROWSER, find_chromium


@pytest.fixture
def browser():
    """One for each test: Playwright holds this thread's event loop, which the asynchronous tests need back."""
    with sync_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            (pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip)(NO_BROWSER)
        with playwright.chromium.launch(executable_path=chromium) as launched:
            yield launched
