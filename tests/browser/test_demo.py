"""`corpsman demo` as a process: its options, its fair dice and its end."""

import os
import signal
import socket
import subprocess

from playwright.sync_api import expect

from tests.browser.driving import CORPSMAN, PATIENCE, corpsman_demo


def test_its_options_and_that_ctrl_c_leaves_nothing_behind(visit, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with corpsman_demo("--rules", "twilight", "--port", str(port), env={**os.environ, "TMPDIR": str(tmp_path)}) as demo:
        assert demo.url.startswith(f"http://127.0.0.1:{port}/#")
        visitor = visit(demo.url)
        expect(visitor.guide).to_contain_text("Twilight: 2000 rules")
        expect(visitor.take_step()).to_contain_text("d20")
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
