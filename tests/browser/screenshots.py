"""Remake the README's pictures from the demo: uv run python -m tests.browser.screenshots."""

import io

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.browser.driving import NO_BROWSER, ROOT, Visitor, find_chromium, staged_demo

FOLDER = ROOT / "docs" / "images"
LARGEST = 200_000  # bytes
MARGIN = 8


def capture(visitor, name, first, last):
    """Save the conversation from one message to another."""
    visitor.page.evaluate("document.activeElement.blur()")
    visitor.settle()
    top, bottom = first.bounding_box(), last.bounding_box()
    height = bottom["y"] + bottom["height"] - top["y"] + 2 * MARGIN
    shot = visitor.page.screenshot(clip={"x": 0, "y": top["y"] - MARGIN, "width": top["width"], "height": height})
    path = FOLDER / name
    ImageOps.posterize(Image.open(io.BytesIO(shot)).convert("RGB"), 6).save(path, optimize=True)  # to pack smaller
    size = path.stat().st_size
    assert size < LARGEST, f"{name} takes {size:,} bytes"
    print(f"{path.relative_to(ROOT)}: {size // 1000} kB")


def triage_and_card(visitor):
    visitor.become("Referee")
    visitor.type("damage", character="Gunner", amount=3, location="right_arm")
    visitor.type("damage", character="Raider 2", amount=7, location="chest")
    visitor.type("round next", count=3)

    visitor.become("Medic's player")
    board = visitor.type("triage")
    capture(visitor, "triage.png", board, board)
    card = visitor.type("status", character="Gunner")
    capture(visitor, "card.png", card, card)


def report(visitor):
    visitor.become("Referee")
    hit = visitor.type("damage", character="Gunner", amount=5, location="head", note="Rifle fire")
    visitor.press("Next round")
    visitor.become("Medic's player")
    capture(visitor, "report.png", hit, visitor.press("First aid: Gunner"))


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            raise SystemExit(NO_BROWSER)
        with playwright.chromium.launch(executable_path=chromium) as browser:
            for opening, scene in [("squad", report), ("paused", triage_and_card)]:
                with staged_demo(opening, "morrow") as demo:
                    # Tall enough that nothing scrolls.
                    scene(Visitor(browser, demo.url, width=560, height=4000, device_scale_factor=1.25))


if __name__ == "__main__":
    main()
