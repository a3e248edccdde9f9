"""What is kept, and for how long: backups, removed servers and logs."""

import asyncio
import contextlib
import os
import re
import shlex
import sqlite3
import time

from tests.runtime.alongside import alongside
from tests.runtime.games import Game, finished, patched
from tests.support.standin import TOKEN, File, faults, launch, until
from tests.support.standin.launcher import CORPSMAN

DAY = 86_400


@alongside(slow=True)
async def test_a_backup_made_under_load_is_restored_after_a_crash(discord, tmp_path):
    game, other, env = Game(discord), Game(discord), {"DATA_DIR": tmp_path / "data"}
    async with launch(discord, env=env):
        await game.start()
        await other.start()
        await game("supplies add", item="saline")
        backup, added = asyncio.create_task(finished(discord, "backup", tmp_path / "backup", env=env)), 1
        while not backup.done():
            await game("supplies add", item="saline")
            added += 1
        assert backup.result()[0] == 0
        assert (await finished(discord, "check", env=env))[0] == 0
        await game("supplies add", item="saline", count=100_000)
        await other("round next")

        code, output = await finished(discord, "restore", tmp_path / "backup", env=env)
        assert code == 75
        assert "stop it first" in output
    assert game.path(tmp_path / "data").with_suffix(".sqlite3-wal").exists()

    assert (await finished(discord, "restore", tmp_path / "backup", "--server", game.guild.id, env=env))[0] == 0
    async with launch(discord, env=env):
        assert 1 <= await game.saline() <= added
        assert (await other.export())["elapsed"] == 1
        await game("undo")


# The copy stops for good after its first page.
STALLS_IN_A_COPY = patched(
    "import functools, sqlite3, time",
    "stall = lambda *_: (print('stalled', flush=True), time.sleep(600))",
    "backup = lambda db, to: sqlite3.Connection.backup(db, to, pages=1, progress=stall)",
    "stalling = type('Stalling', (sqlite3.Connection,), {'backup': backup})",
    "sqlite3.connect = functools.partial(sqlite3.connect, factory=stalling)",
)


@alongside(slow=True)
async def test_daily_backups_outlive_a_kill_in_mid_copy_and_restore_a_file_lost_while_stopped(discord, tmp_path):
    game, daily = Game(discord), tmp_path / "backups/daily"
    env = {"DATA_DIR": tmp_path, "BACKUP_DAYS": None}
    async with launch(discord, env={"DATA_DIR": tmp_path}):
        await game.start()
    async with launch(discord, STALLS_IN_A_COPY, env=env) as bot:
        await until(lambda: "stalled" in bot.output)
        await game("supplies add", item="saline", count=5)
        assert "leaves the daily backups within 7 days" in await game.says("privacy show")
    assert list(daily.glob("*.partial"))
    assert (await finished(discord, "restore", daily, env=env))[0] == 1

    async with launch(discord, env=env) as bot:
        await until(lambda: "Daily backups: copied 1" in bot.output)
    assert len(list(daily.iterdir())) == 1
    for path in tmp_path.glob("*.sqlite3*"):
        path.unlink()

    async with launch(discord, env=env) as bot:
        printed = await until(lambda: re.search(r"gone missing.* run: corpsman (.*--server \d+)", bot.output))
        assert "has gone missing" in await game.refused("game start", rules="morrow")
    assert (await finished(discord, *shlex.split(printed[1]), env=env))[0] == 0
    async with launch(discord, env=env) as bot:
        assert await game.saline() == 5
    assert "missing" not in bot.output


@alongside
async def test_a_start_tells_a_deleted_thread_from_an_archived_one(discord, tmp_path):
    channel = discord.add_guild().channel
    archived, deleted = (Game(discord, discord.add_thread(channel)) for _ in range(2))

    def dated():
        with contextlib.closing(sqlite3.connect(deleted.path(tmp_path))) as db:
            return db.execute("SELECT channel_id FROM channels WHERE deleted_at").fetchall()

    async with launch(discord, env={"DATA_DIR": tmp_path}):
        await archived.start()
        await deleted.start()
    await discord.archive(archived.channel)
    await discord.delete(deleted.channel)
    async with launch(discord, env={"DATA_DIR": tmp_path}):
        assert await until(dated) == [(deleted.channel.id,)]


@alongside(slow=True)
async def test_data_goes_30_days_after_a_removal_and_never_in_an_outage(discord, tmp_path):
    games = unnoticed, recent, down, returned, expired = [Game(discord) for _ in range(5)]

    def marker(game):
        return game.path(tmp_path).with_suffix(".sqlite3.removed")

    async with launch(discord, env={"DATA_DIR": tmp_path}):
        for game in games:
            await game.start()
        await discord.start_outage(down.guild)
        for game in (recent, returned, expired):
            await discord.remove(game.guild)
            await until(marker(game).exists)
        assert not marker(down).exists()
    for game, days in ((recent, 29.9), (returned, 31), (expired, 30.1)):
        os.utime(marker(game), (time.time() - days * DAY,) * 2)
    await discord.remove(unnoticed.guild)
    await discord.join(returned.guild)

    async with launch(discord, env={"DATA_DIR": tmp_path}) as bot:
        await until(lambda: "deleted its data" in bot.output)
        assert not list(tmp_path.glob(f"{expired.guild.id}*"))
        assert [game for game in games if marker(game).exists()] == [unnoticed, recent]
        await discord.end_outage(down.guild)
        await discord.join(recent.guild)
        await until(lambda: not marker(recent).exists())
        for game in (down, recent, returned):
            assert "Round 2" in await game.says("round next")


@alongside
async def test_logs_hold_neither_the_token_nor_what_users_type(discord, tmp_path):
    game, secret = Game(discord), "Xyzzy"
    async with launch(discord, (*CORPSMAN, "run"), env={"DATA_DIR": tmp_path, "LOG_LEVEL": "DEBUG"}) as bot:
        await game.start()
        await game("character add", name=secret, con=10, siz=10)
        await game("damage", character=secret, amount="1", note=secret)
        await game.refused("damage", character=secret, amount=secret)
        await game.refused("game import", file=File(f"{secret}.json", secret.encode()))
        game.channel.fail(faults.UNAVAILABLE, times=1)
        await game.owe_post()
        await until(lambda: game.reported)

        with contextlib.closing(sqlite3.connect(game.path(tmp_path))) as db:  # a crash whose message quotes both
            db.execute(f"CREATE TRIGGER t BEFORE INSERT ON history BEGIN SELECT RAISE(ABORT, '{secret} {TOKEN}'); END")
        assert "fault of its own" in await game.refused("round next")
        await bot.stop()
    assert "Traceback" in bot.output
    assert "IntegrityError [SQLITE_CONSTRAINT_TRIGGER]" in bot.output
    assert secret not in bot.output
    assert TOKEN not in bot.output
