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
    visitor.ringed.evaluate_all("nodes => nodes.forEach(node => node.style.outline = 0)")  # no part of the bot's
    path = FOLDER / name
    shot = Image.open(io.BytesIO(message.screenshot())).convert("RGB")
    ImageOps.posterize(shot, 6).save(path, optimize=True)  # to pack smaller
    size = path.stat().st_size
    assert size < LARGEST, f"{name} takes {size:,} bytes"
    print(f"{path.relative_to(ROOT)}: {size // 1000} kB")


def fight(visitor):
    """A round's last two messages: a player's shot, then the foes' volley and the next round's controls."""
    visitor.pick("Bandit 1")
    visitor.pick("Bandit 2")
    visitor.become("Gunner's player")
    visitor.press("Pass")
    visitor.pick("Bandit 3")
    visitor.become("Referee")
    visitor.press("Foes attack")
    visitor.become("Medic's player")
    visitor.messages.evaluate_all("nodes => nodes.slice(0, -2).forEach(node => node.hidden = true)")
    capture(visitor, "fight.png", visitor.page.locator("#messages"))


def aftermath(visitor):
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
        with playwright.chromium.launch(executable_path=chromium) as browser:
            for opening, scene in (("skirmish", fight), ("firefight", aftermath)):
                with staged_demo(opening, "morrow") as demo:
                    scene(Visitor(browser, demo.url, SCREEN))


if __name__ == "__main__":
    main()
