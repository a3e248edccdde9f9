"""A machine that sleeps, or whose clock is set."""

import contextlib
import re
import sqlite3
import sys

from tests.runtime import shifted
from tests.runtime.alongside import alongside
from tests.runtime.games import Game, hurry_clocks
from tests.support.standin import launch, until

HOUR = 3600
SLEPT = HOUR - 20  # which leaves the bot that long to notice, before the hour's round would count as missed


def shift(folder, seconds):
    (folder / "next").write_text(str(seconds))
    (folder / "next").replace(folder / "shift")


def launch_shifted(discord, folder, seconds=0):
    shift(folder, seconds)
    env = {"DATA_DIR": folder, "SHIFT": folder / "shift"}
    return launch(discord, (sys.executable, "-P", shifted.__file__), env=env)


async def set_going(discord, folder):
    """A game whose clock ticks each second, once the bot is started again."""
    game = Game(discord)
    async with launch_shifted(discord, folder):
        await game.start()
        await game("round auto", every="1h")
    hurry_clocks(folder)
    return game


@alongside
async def test_the_clock_runs_on_when_the_time_is_set_back(discord, tmp_path):
    game = await set_going(discord, tmp_path)
    async with launch_shifted(discord, tmp_path):
        await until(lambda: game.reported)
        shift(tmp_path, -HOUR)
        wanted = game.reported[-1] + 3
        await until(lambda: wanted in game.reported)


@alongside
async def test_the_clock_runs_on_when_the_time_was_set_back_with_the_bot_stopped(discord, tmp_path):
    game = await set_going(discord, tmp_path)
    async with launch_shifted(discord, tmp_path):
        await until(lambda: game.reported)
    wanted = game.reported[-1] + 3
    async with launch_shifted(discord, tmp_path, -HOUR):
        await until(lambda: wanted in game.reported)


@alongside
async def test_time_asleep_counts_towards_the_next_round_and_missed_rounds_are_not_replayed(discord, tmp_path):
    game, overslept = Game(discord), Game(discord)
    async with launch_shifted(discord, tmp_path) as bot:
        for each, every in ((overslept, "10m"), (game, "1h")):
            await each.start()
            await each("round auto", every=every)
        shift(tmp_path, SLEPT)
        assert await until(lambda: game.reported) == [2]
        assert re.search(r"The time jumped by \+35\d\d seconds", bot.output)
    assert overslept.reported == []
    with contextlib.closing(sqlite3.connect(overslept.path(tmp_path))) as db:
        ((due_ms,),) = db.execute("SELECT due_ms FROM clocks")
    assert 0 < due_ms / 1000 - (game.channel.messages[0].wall_time + SLEPT) <= 300
