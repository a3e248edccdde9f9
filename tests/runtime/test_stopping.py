"""SIGTERM and Ctrl+C end the process with 0 within five seconds, whatever it is doing."""

import asyncio
import contextlib
import signal
import socket
import sqlite3
from pathlib import Path

import pytest

from bot.client import SHUTDOWN_WAIT
from bot.operating.running import LAST_MOMENT
from tests.runtime.alongside import alongside
from tests.runtime.games import REFEREE, Game, locked, patched, shown
from tests.support.standin import faults, launch, until

# A busy machine would make the bot leave at its last moment, before it had done what these tests look for.
UNHURRIED = "import bot.operating.running as running; running.LAST_MOMENT = 80"
WAITS_FOR_POSTS = "import bot.client; bot.client.SHUTDOWN_WAIT = 70"


async def stops(bot, number=signal.SIGTERM):
    assert await bot.stop(number) == 0
    assert "Traceback" not in bot.output


def test_the_waits_fit_in_the_five_seconds():
    assert SHUTDOWN_WAIT < LAST_MOMENT < 5


def files_are_closed(folder):
    return not list(folder.glob("*-wal"))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
@alongside
async def test_a_post_under_way_is_waited_for(discord, tmp_path, number):
    game = Game(discord)
    async with launch(discord, patched(UNHURRIED, WAITS_FOR_POSTS), env={"DATA_DIR": tmp_path}) as bot:
        await game.start()
        game.channel.fail(faults.HANG)
        await game.owe_post()
        await until(lambda: game.channel.requests)
        stopping = asyncio.create_task(stops(bot, number))
        await until(lambda: "Stopping" in bot.output)
        bot.send_signal(number)  # an impatient operator
        game.channel.recover()
        await stopping
    assert game.reported == [2]
    assert files_are_closed(tmp_path)
    with contextlib.closing(sqlite3.connect(game.path(tmp_path))) as db:
        assert db.execute("SELECT * FROM posts").fetchall() == []


@alongside
async def test_a_hanging_post_and_a_deaf_gateway_are_left_and_the_post_is_sent_after_the_restart(discord, tmp_path):
    game = Game(discord)
    async with launch(discord, patched(UNHURRIED), env={"DATA_DIR": tmp_path}) as bot:
        await game.start()
        game.channel.fail(faults.HANG, times=1)
        await game.owe_post()
        await until(lambda: game.channel.requests)
        bot.sessions[0].transport.pause_reading()
        await stops(bot)
    assert files_are_closed(tmp_path)
    assert game.reported == []
    async with launch(discord, env={"DATA_DIR": tmp_path}):
        assert await until(lambda: game.reported) == [2]


@alongside
async def test_while_an_action_waits_for_a_file_that_another_program_has_locked(discord, tmp_path):
    """SQLite waits five seconds for a lock, uninterruptibly. Twelve actions' waits outlast the last moment."""
    game, env = Game(discord), {"DATA_DIR": tmp_path}
    async with launch(discord, patched(WAITS_FOR_POSTS), env=env) as bot:
        await game.start()
        with locked(game.path(tmp_path)):
            replies = await asyncio.gather(*(discord.slash(game.channel, REFEREE, "round next") for _ in range(12)))
            (refusal,) = await until(lambda: shown(replies[0]))
            await stops(bot)
    assert "another program has locked" in refusal.text
    assert "Stopped without waiting" in bot.output
    assert (replies[-1].deferred, shown(replies[-1])) == (True, [])
    async with launch(discord, env=env):
        assert "Round 2" in await game.says("round next")


@alongside
async def test_while_it_is_loading(discord):
    def handles_sigterm():
        caught = Path(f"/proc/{bot.process.pid}/status").read_text().partition("SigCgt:")[2].split()[0]
        return int(caught, 16) >> (signal.SIGTERM - 1) & 1

    async with launch(discord, wait=False) as bot:
        await until(handles_sigterm)
        await stops(bot)


@alongside
async def test_while_the_log_in_hangs(discord):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        discord.api_url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        async with launch(discord, patched(UNHURRIED), wait=False) as bot:
            await until(lambda: "logging in" in bot.output)
            await stops(bot, signal.SIGINT)
    assert "without waiting" not in bot.output


@alongside
async def test_between_the_launches_of_two_shards(discord):
    async with launch(discord, patched(UNHURRIED), env={"SHARD_COUNT": 8}, wait=False) as bot:
        await until(lambda: discord.gateway.identifies)
        await stops(bot)
    assert "without waiting" not in bot.output
