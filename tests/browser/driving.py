"""The demo as a process of its own, and a person at its page."""

import contextlib
import json
import queue
import re
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds; only a failing test waits this long
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
NO_BROWSER = "No Chromium here. Install your system's (apt install chromium), or: uv run playwright install chromium"
CORPSMAN = shutil.which("corpsman", path=Path(sys.executable).parent) or "corpsman"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 320}}

expect.set_options(timeout=PATIENCE * 1000)


def find_chromium(playwright):
    candidates = (shutil.which(name) for name in (*BROWSERS, playwright.chromium.executable_path))
    return next(filter(None, candidates), None)


class Demo:
    def __init__(self, process):
        self.process = process
        self.is_used = False
        lines = queue.Queue()
        threading.Thread(target=lambda: lines.put(process.stdout.readline()), daemon=True).start()
        found = re.search(r"http://\S+", lines.get(timeout=PATIENCE))
        assert found, self.ending()
        self.url = found[0]

    def ending(self):
        """Wait for the process to end, and return its exit code and what it complained of."""
        _, errors = self.process.communicate(timeout=PATIENCE)
        return self.process.returncode, errors


@contextlib.contextmanager
def started(*command, env=None):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=env, text=True, **pipes) as process:
        try:
            yield Demo(process)
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()


def corpsman_demo(*options, env=None):
    return started(CORPSMAN, "demo", "--no-browser", *options, env=env)


def staged_demo(opening, rules):
    """The demo with loaded dice, and one of the openings that `staging` names."""
    return started(sys.executable, "-m", "tests.browser.staging", opening, rules)


class Visitor:
    """A person with a keyboard and a mouse, or a phone. `complaints` holds what the browser's console reported."""

    def __init__(self, browser, url, screen):
        self.page = browser.new_page(**screen)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.touch = screen.get("has_touch", False)
        self.complaints = []
        self.sent = []  # what the page asked of the demo, by kind
        self._replies = 0
        self.page.on("console", lambda note: note.type == "error" and self.complaints.append(note.text))
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("websocket", self._listen)
        self.messages = self.page.locator("#messages article")
        self.newest = self.messages.last
        self.board = self.page.locator("article.pinned")
        self.box = self.page.get_by_role("combobox", name="Command")
        self.suggestions = self.page.get_by_role("listbox").get_by_role("option")
        self.refusal = self.page.locator("#refusal")
        self.guide = self.page.locator("#guide")
        self.ringed = self.page.locator(".beckons")
        self.form = self.page.get_by_role("dialog")
        self.page.goto(url)

    def _listen(self, socket):
        self._replies = len(self.sent)
        socket.on("framesent", lambda frame: self.sent.append(json.loads(frame)["ask"]))
        socket.on("framereceived", self._count)

    def _count(self, frame):
        self._replies += json.loads(frame)["kind"] == "reply"

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(10)

    @contextlib.contextmanager
    def asking(self, kind):
        """Wait for the reply to the request that the block sets off."""
        before = self.sent.count(kind)
        yield
        self.until(lambda: self.sent.count(kind) > before and self._replies == len(self.sent))

    def click(self, target):
        """Not for a message's buttons: two quick taps in one place count as a double tap, which is one press."""
        target.tap() if self.touch else target.click()

    def become(self, seat):
        with self.asking("sit"):
            self.page.get_by_label("You are").select_option(seat)

    def start_again(self, rules="Morrow Project"):
        self.click(self.page.get_by_role("button", name="Start again"))
        with self.asking("restart"):
            self.click(self.form.get_by_role("button", name=rules))
        expect(self.guide).to_be_visible()

    def _await_suggestions(self):
        self.until(lambda: self.page.locator("#line").get_attribute("aria-busy") == "false")

    def expect_step(self, name):
        expect(self.guide).to_have_attribute("data-step", name)

    def take_step(self):
        """Use the ringed control, or else the guide's button, either of which must be in view."""
        control = self.ringed if self.ringed.count() else self.guide.get_by_role("button")
        expect(control).to_be_in_viewport(ratio=0.99)
        with self.asking("command" if control.locator("code").count() else "press"):
            control.select_option(index=1) if control.locator("option").count() else control.click()
        return self.newest

    def write(self, text):
        """Key by key, into whatever has the focus, and then wait for the suggestions."""
        self.page.keyboard.type(text)
        self._await_suggestions()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self._await_suggestions()

    def clear(self):
        self.click(self.box)
        self.key("ControlOrMeta+a", "Delete")

    def enter(self):
        with self.asking("command"):
            self.page.keyboard.press("Enter")
        return self.newest

    def send(self, line):
        """Paste a line that must be carried out, and return the newest message."""
        self.click(self.box)
        self.page.keyboard.insert_text(line)
        self.enter()
        assert self.refusal.inner_text() == ""
        return self.newest

    def press(self, label, within=None):
        """Press the newest button with this in its label, and return the newest message."""
        with self.asking("press"):
            (within or self.messages).get_by_role("button", name=label).last.click()
        return self.newest

    def pick(self, label, within=None):
        """Pick from the newest menu the option that begins with this, and return the newest message."""
        menu = (within or self.messages).get_by_role("combobox").last
        with self.asking("press"):
            menu.select_option(menu.locator("option", has_text=re.compile(f"^{label}")).get_attribute("value"))
        return self.newest

    def submit(self):
        with self.asking("submit"):
            self.click(self.form.get_by_role("button", name="Submit"))

    def download(self, message):
        with self.page.expect_download() as download:
            self.click(message.get_by_role("link").first)
        return download.value

    def choose_file(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.click(self.page.get_by_label("File"))
        chooser.value.set_files(path)

    def export(self):
        """The game's state, from the file that the referee downloads."""
        return json.loads(self.download(self.send("/game export")).path().read_bytes())


def status(game, name):
    return next(character["status"] for character in game["characters"] if character["name"] == name)
