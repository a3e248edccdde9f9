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
PATIENCE = 90  # seconds; only a failing test waits this long
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
NO_BROWSER = "No Chromium here. Install your system's (apt install chromium), or: uv run playwright install chromium"
CORPSMAN = shutil.which("corpsman", path=Path(sys.executable).parent) or "corpsman"
IDLE = "() => window.simcordPreview?.ready && window.simcordPreview.awaitingRevision === null"

expect.set_options(timeout=PATIENCE * 1000)


def find_chromium(playwright):
    candidates = (shutil.which(name) for name in (*BROWSERS, playwright.chromium.executable_path))
    return next(filter(None, candidates), None)


class Demo:
    def __init__(self, process):
        self.process = process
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
    """The demo with loaded dice, and one of the openings in `staging`."""
    return started(sys.executable, "-m", "tests.browser.staging", opening, rules)


class Visitor:
    """`sent` holds the kind of every action that the page really sent to the simulated Discord."""

    def __init__(self, browser, url, width=1000, height=900, **options):
        self.page = browser.new_page(viewport={"width": width, "height": height}, **options)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.sent = []
        self.page.on("request", self._note)
        self.messages = self.page.locator(".channel-message")
        self.page.goto(url)
        self.settle()

    def _note(self, request):
        if kind := self._kind(request):
            self.sent.append(kind)

    @staticmethod
    def _kind(request):
        if not request.url.endswith("/api/action"):
            return None
        return request.post_data_json["kind"] if "json" in request.headers["content-type"] else "run_command"

    def settle(self):
        self.page.wait_for_function(IDLE, polling=50)

    @contextlib.contextmanager
    def sending(self, kind):
        """Wait for the action that the block sets off, which must be carried out. Yields a list for its messages."""
        answers = []
        with self.page.expect_response(lambda response: self._kind(response.request) == kind) as got:
            yield answers
        receipt = got.value.json()
        assert receipt["settlement"] == "settled", receipt
        self.settle()
        ids = [outcome["messageId"] for outcome in receipt["outcomes"] if "messageId" in outcome]
        answers += [self.page.locator(f'.channel-message[data-message-id="{id_}"]') for id_ in ids]

    def hold(self, kind):
        """Keep the next action of this kind from reaching the demo. The list that is returned gets its route."""
        held = []

        def sort(route):
            if not held and self._kind(route.request) == kind:
                held.append(route)
            else:
                route.continue_()

        self.page.route("**/api/action", sort)
        return held

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(50)

    def become(self, name):
        with self.sending("viewer"):
            self.page.locator("#viewer-picker").select_option(label=name)

    def compose(self, command, /, **options):
        """Fill in a command by the keyboard and the picker, short of sending it."""
        page = self.page
        page.locator("#channel-composer-input").fill(f"/{command}")
        expect(page.locator(".command-entry.is-active strong")).to_have_text(f"/{command}")
        page.keyboard.press("Enter")
        for name, value in options.items():
            pill = page.locator(f'.command-pill[data-option="{name}"]')
            if not pill.count():
                page.keyboard.press("Escape")
                page.locator(".command-ghost").dispatch_event("click")
                page.locator(f'.command-suggestion[data-value="{name}"]').dispatch_event("click")
            if isinstance(value, Path):
                pill.locator("input").set_input_files(value)
            else:
                pill.locator("input").fill(str(value))

    def enter(self):
        self.page.locator(".command-chip").press("Enter")

    def type(self, command, /, **options):
        """Send a command, and return the last message of its answer."""
        self.compose(command, **options)
        with self.sending("run_command") as answers:
            self.enter()
        return answers[-1]

    def press(self, label, message=None):
        """Press the newest button with this in its label, and return the last message of its answer."""
        button = (message or self.messages).locator("button.component-button", has_text=label).last
        with self.sending("click") as answers:
            button.press("Enter")  # not the mouse, under which a timed report could move the button
        return answers[-1]

    def open_form(self, label):
        with self.sending("click"):
            self.messages.locator("button.component-button", has_text=label).last.press("Enter")

    def pick(self, field, *choices):
        """Choose from one of the open form's menus."""
        menu = self.page.locator(".modal-field", has=self.page.get_by_text(re.compile(f"^{field}")))
        menu.locator(".select-trigger").click()
        for choice in choices:
            self.page.locator(".select-option:visible", has_text=choice).click()
        if (apply := self.page.locator(".select-apply:visible")).count():
            apply.click()

    def submit(self):
        with self.sending("modal_submit") as answers:
            self.page.locator(".modal-actions button", has_text="Submit").click()
        return answers[0]

    def export(self):
        """The game's state, from the file that the referee downloads."""
        answer = self.type("game export")
        with self.page.expect_download() as download:
            answer.get_by_label(re.compile("Download")).first.dispatch_event("click")
        return json.loads(Path(download.value.path()).read_bytes())
