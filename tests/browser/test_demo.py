"""`corpsman demo` as a newcomer meets it: the real process, fair dice and a running clock."""

import os
import re
import signal
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.driving import CORPSMAN, PATIENCE, PHONE, corpsman_demo, status


@pytest.fixture(scope="module")
def demo():
    with corpsman_demo() as running:
        yield running
        running.process.terminate()
        assert running.ending() == (0, "")


def press_first_green(visitor):
    green = visitor.board.locator("button.success").first
    expect(green).to_contain_text("Gunner")
    expect(green).to_be_in_viewport(ratio=1)
    with visitor.asking("press"):
        visitor.click(green)
    return visitor.newest


def test_the_tour_from_the_rescue_to_starting_again(visitor):
    visitor.expect_step("rescue")
    expect(visitor.board).to_contain_text("Gunner dies in")
    expect(press_first_green(visitor)).to_contain_text(re.compile(r"d100 \d+"))
    visitor.expect_step("aftermath")
    expect(visitor.board).not_to_contain_text("Gunner dies in")
    visitor.take_step()
    for step in ("card", "attack"):
        visitor.expect_step(step)
        expect(visitor.guide.get_by_role("button")).to_be_in_viewport(ratio=1)
        expect(visitor.take_step()).to_be_in_viewport()
    visitor.expect_step("free")
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == visitor.page.viewport_size["width"]
    game = visitor.export()
    assert status(game, "Gunner")["dies_in"] is None
    assert any(each["damage"] for each in status(game, "Raider 2")["locations"].values())

    visitor.start_again()
    visitor.expect_step("rescue")
    expect(visitor.page.get_by_label("You are")).to_have_value("Medic's player")
    expect(visitor.page.locator("article")).to_have_count(2)


@pytest.mark.parametrize("screen", [PHONE], ids=["phone"])
def test_the_other_rules_and_a_clock_that_waits_and_then_runs(visitor):
    with visitor.asking("restart"):
        visitor.page.get_by_label("Rules").select_option("twilight")
    expect(visitor.board).to_contain_text("left leg serious")
    countdown = visitor.board.locator("time")
    visitor.click(visitor.box)
    visitor.write("/sta")  # looking about is no move
    visitor.page.wait_for_timeout(1500)
    expect(countdown).to_have_text("in 7 seconds")
    visitor.clear()

    visitor.send("/help")
    expect(countdown).to_have_text(re.compile("in [1-5] second"))
    visitor.click(visitor.guide.get_by_role("button", name="Show the board"))
    heading = visitor.board.locator(".text strong").inner_text()
    expect(press_first_green(visitor)).to_contain_text(re.compile(r"d20 \d+"))
    expect(visitor.board.locator(".text strong")).not_to_have_text(heading)
    with visitor.asking("restart"):
        visitor.page.get_by_label("Rules").select_option("morrow")


def test_its_options_and_that_ctrl_c_leaves_nothing_behind(visit, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with corpsman_demo("--rules", "twilight", "--port", str(port), env={**os.environ, "TMPDIR": str(tmp_path)}) as demo:
        assert demo.url.startswith(f"http://127.0.0.1:{port}/#")
        visitor = visit(demo.url)
        expect(visitor.board).to_contain_text("left leg serious")
        expect(visitor.page.get_by_label("Rules")).to_have_value("twilight")
        visitor.page.wait_for_load_state("networkidle")
        assert list(tmp_path.rglob("*.sqlite3"))
        demo.process.send_signal(signal.SIGINT)
        assert demo.ending() == (0, "")
    expect(visitor.page.get_by_role("status")).to_contain_text("The demo has ended")
    assert not list(tmp_path.iterdir())


def test_a_port_in_use_gets_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [CORPSMAN, "demo", "--no-browser", "--port", str(port)]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stdout) == (75, "")
    assert ended.stderr == f"Port {port} is in use. Name another with --port, or leave that out to take a free one.\n"
