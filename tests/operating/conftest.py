import os
import subprocess
from typing import NamedTuple

import pytest

from bot.game.saves import document
from bot.store.servers import Store
from tests.operating.files import NAMES
from tests.support.standin.launcher import CORPSMAN


class Ended(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _no_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
async def store(tmp_path):
    """Closed, and holding the files of servers 1, 2 and 3, with a game each."""
    store = Store(tmp_path / "servers")
    for guild_id in (1, 2, 3):
        async with store.transaction(guild_id, create=True) as queries:
            await queries.add_game("game", 10, document.pack(document.new("morrow")))
    await store.close()
    return store


@pytest.fixture
def corpsman(tmp_path):
    """Runs the real command on the `store` fixture's folder, with Discord at a loopback port that nothing can open."""

    def run(*arguments, **settings):
        env = {
            **os.environ,
            "DISCORD_TOKEN": "a.token",
            "DATA_DIR": str(tmp_path / "servers"),
            **settings,
            "DISCORD_API_URL": "http://127.0.0.1:0",
            "DISCORD_GATEWAY_URL": "ws://127.0.0.1:0",
        }
        ended = subprocess.run(
            (*CORPSMAN, *map(str, arguments)),
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=90,
        )
        assert "Traceback" not in ended.stderr
        return Ended(ended.returncode, ended.stdout, ended.stderr)

    return run
