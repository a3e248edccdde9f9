"""`corpsman demo` as a newcomer meets it: the real process, fair dice and a running clock."""

import os
import re
import signal
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.driving import CORPSMAN, PATIENCE, Visitor, corpsman_demo, staged_demo


def newest_round(visitor):
    headings = visitor.messages.locator("strong").all_inner_texts()
    return max(int(found[1]) for text in headings if (found := re.fullmatch(r"Round (\d+)", text)))


@pytest.mark.parametrize(("rules", "die"), [("morrow", "d100"), ("twilight", "d20")])
def test_a_hit_a_timed_report_and_first_aid(browser, rules, die):
    with corpsman_demo("--rules", rules) as demo:
        visitor = Visitor(browser, demo.url)
        hint = visitor.page.locator("#channel-topic")
        expect(hint).to_contain_text("Gunner is bleeding")
        expect(visitor.page.get_by_role("button", name="Gunner").last).to_be_in_viewport()

        visitor.become("Referee")
        hit = visitor.type("damage", character="Raider 2", amount=6, location="left_arm")
        expect(hit).to_contain_text(re.compile("Raider 2.*left arm"))

        # The command sets out before the clock ticks and arrives after it.
        visitor.become("Medic's player")
        visitor.compose("firstaid", patient="Gunner")
        held = visitor.hold("run_command")
        with visitor.sending("run_command") as answers:
            visitor.enter()
            visitor.until(lambda: held)
            before = newest_round(visitor)
            visitor.until(lambda: newest_round(visitor) > before)
            expect(visitor.messages.last).to_contain_text("Gunner")
            expect(visitor.messages.last).to_be_in_viewport(ratio=0.9)
            held[0].continue_()
        expect(answers[-1]).to_contain_text(re.compile(rf"Gunner.*{die} \d+", re.DOTALL))
        expect(hint).to_be_in_viewport(ratio=1)

        demo.process.terminate()
        assert demo.ending() == (0, "")


def test_enter_always_sends_and_the_page_ends_the_demo(browser):
    with staged_demo("paused", "morrow") as demo:
        visitor = Visitor(browser, demo.url)
        expect(visitor.type("status")).to_contain_text("Medic")
        expect(visitor.messages.filter(has_text=re.compile("<@|-#"))).to_have_count(0)

        # Also while suggestions are on their way.
        visitor.compose("firstaid", patient="Gun")
        held = visitor.hold("autocomplete_command")
        visitor.page.locator(".command-option-input").fill("Gunner")
        visitor.until(lambda: held)
        with visitor.sending("run_command") as answers:
            visitor.enter()
            held[0].continue_()
        expect(answers[-1]).to_contain_text("d100 23")

        visitor.page.locator(".session-menu summary").click()
        visitor.page.get_by_role("button", name="End preview session").click()
        assert demo.ending() == (0, "")


def test_ctrl_c_ends_it_and_leaves_nothing_behind(tmp_path):
    with corpsman_demo(env={**os.environ, "TMPDIR": str(tmp_path)}) as demo:
        assert list(tmp_path.rglob("*.sqlite3"))
        demo.process.send_signal(signal.SIGINT)
        assert demo.ending() == (0, "")
    assert not list(tmp_path.iterdir())


def test_a_port_in_use_gets_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [CORPSMAN, "demo", "--no-browser", "--port", str(port)]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stdout) == (75, "")
    assert ended.stderr == f"Port {port} is in use. Name another with --port, or leave that out to take a free one.\n"
