"""Remake the README's pictures from the demo: uv run python -m tests.browser.screenshots."""

import io

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.browser.driving import NO_BROWSER, ROOT, Visitor, find_chromium, staged_demo

FOLDER = ROOT / "docs" / "images"
LARGEST = 200_000  # bytes
SCREEN = {"viewport": {"width": 520, "height": 2000}, "device_scale_factor": 1.5}  # so tall that nothing scrolls


def capture(visitor, name, message):
    visitor.until(lambda: message.evaluate("node => [...node.querySelectorAll('img')].every(each => each.complete)"))
    # The guide's ring round a button is no part of the bot's message.
    visitor.page.evaluate("document.querySelector('.beckons')?.classList.remove('beckons')")
    path = FOLDER / name
    shot = Image.open(io.BytesIO(message.screenshot())).convert("RGB")
    ImageOps.posterize(shot, 6).save(path, optimize=True)  # to pack smaller
    size = path.stat().st_size
    assert size < LARGEST, f"{name} takes {size:,} bytes"
    print(f"{path.relative_to(ROOT)}: {size // 1000} kB")


def play(visitor):
    capture(visitor, "board.png", visitor.board)
    capture(visitor, "card.png", visitor.send("/status character:Gunner"))
    visitor.become("Referee")
    visitor.send("/round finish care:true")
    visitor.become("Medic's player")
    capture(visitor, "aftermath.png", visitor.newest)


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            raise SystemExit(NO_BROWSER)
        with (
            playwright.chromium.launch(executable_path=chromium) as browser,
            staged_demo("firefight", "morrow") as demo,
        ):
            play(Visitor(browser, demo.url, SCREEN))


if __name__ == "__main__":
    main()
