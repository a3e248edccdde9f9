"""Disks and files that fail."""

import contextlib
import os
import resource
import shutil

import pytest

from tests.runtime.alongside import alongside
from tests.runtime.games import Game, answer, finished, hurry_clocks, resumed, run_sql
from tests.support.standin import faults, launch, until
from tests.support.standin.launcher import CORPSMAN

# Root writes anywhere, unless it gives up the capability to.
UNPRIVILEGED = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override") if os.geteuid() == 0 else ()


@contextlib.contextmanager
def full_disk(bot):
    """The system refuses every write that the process makes to a file."""
    limits = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, limits)


@alongside(slow=True)
async def test_a_full_disk_refuses_actions_and_holds_the_clock_until_there_is_room(discord, tmp_path):
    game, timed, new = Game(discord), Game(discord), Game(discord)
    async with launch(discord, env={"DATA_DIR": tmp_path}) as bot:
        await game.start()
        await timed.start()
        await resumed(bot)
        await timed("round auto", every="10s")
        with full_disk(bot):
            for _ in range(2):
                assert "disk is full" in await game.refused("supplies add", item="saline")
            assert "Nothing was saved" in await new.refused("game start", rules="morrow")
            await until(lambda: f"Server {timed.guild.id}: Nothing was saved" in bot.output)
            assert timed.reported == []
        await game("supplies add", item="saline")
        assert await game.saline() == 1
        await new.start()
        assert (await until(lambda: timed.reported))[0] == 2
        assert "(2 of 8000)" in timed.channel.messages[0].text
    assert "Traceback" not in bot.output


@alongside
async def test_a_post_that_a_full_disk_keeps_on_the_books_is_sent_once(discord):
    game, discord.posts.nonce_seconds = Game(discord), 0
    async with launch(discord) as bot:
        await game.start()
        game.channel.fail(faults.HANG)
        await game.owe_post()
        await until(lambda: game.channel.requests)
        with full_disk(bot):
            game.channel.recover()
            await until(lambda: "a post failed" in bot.output)
        await game.owe_post()
        await until(lambda: 3 in game.reported)
    assert game.reported == [2, 3]


@alongside
async def test_a_read_only_folder_or_file_refuses_actions_until_it_is_put_right(discord, tmp_path):
    """A file that is open stays writable. So from before the start, the file or its folder is always read-only."""
    game, new, env = Game(discord), Game(discord), {"DATA_DIR": tmp_path}
    async with launch(discord, env=env):
        await game.start()
    run_sql(game.path(tmp_path), "PRAGMA user_version")
    assert not list(tmp_path.glob("*-wal"))
    game.path(tmp_path).chmod(0o400)
    async with launch(discord, (*UNPRIVILEGED, *CORPSMAN), env=env):
        assert "cannot be written to" in await game.refused("supplies add", item="saline")

        tmp_path.chmod(0o500)
        game.path(tmp_path).chmod(0o600)
        assert "cannot be written to" in await game.refused("supplies add", item="saline")
        assert "cannot be written to" in await new.refused("game start", rules="morrow")
        code, output = await finished(discord, "check", command=(*UNPRIVILEGED, *CORPSMAN), env=env)
        assert code == 1
        assert "cannot be written to" in output
        assert "Read 1 game" in output

        tmp_path.chmod(0o700)
        await game("supplies add", item="saline")
        assert await game.saline() == 1
        await new.start()


@alongside
async def test_a_folder_that_is_read_only_from_the_start_is_a_bad_setting(discord, tmp_path):
    tmp_path.chmod(0o500)
    code, output = await finished(discord, command=(*UNPRIVILEGED, *CORPSMAN), env={"DATA_DIR": tmp_path})
    assert (code, output) == (78, f"DATA_DIR ({tmp_path}) cannot be written to: Permission denied.\n")


def delete_files(folder):
    for path in folder.glob("*.sqlite3*"):
        path.unlink()


@pytest.mark.parametrize("lose", [delete_files, shutil.rmtree], ids=["emptied", "removed"])
@alongside
async def test_lost_files_are_noticed_by_the_bot_and_by_check_until_restored_or_given_up(discord, tmp_path, lose):
    game, idle, folder = Game(discord), Game(discord), tmp_path / "data"
    env = {"DATA_DIR": folder}
    async with launch(discord, env=env) as bot:
        await game.start()
        await idle.start()
        assert (await finished(discord, "backup", tmp_path / "backup", env=env))[0] == 0
        await resumed(bot)
        async with bot.frozen():
            lose(folder)
        assert "has gone missing" in await game.refused("round next")
        await until(lambda: f"Server {idle.guild.id}: its file has gone missing" in bot.output)
        code, output = await finished(discord, "check", env=env)
        assert code == 1
        assert output.count("has gone missing") == 2

    assert (await finished(discord, "restore", tmp_path / "backup", "--server", game.guild.id, env=env))[0] == 0
    async with launch(discord, env=env):
        assert "Round 2" in await game.says("round next")
        assert "has gone missing" in await idle.refused("game start", rules="morrow")
        idle.path(folder).with_suffix(".sqlite3.missing").unlink()
        await idle.start()
    assert not list(folder.glob("*.missing"))


@alongside
async def test_files_that_are_moved_away_and_back_lose_nothing(discord, tmp_path):
    game, folder = Game(discord), tmp_path / "data"
    async with launch(discord, env={"DATA_DIR": folder}) as bot:
        await game.start()
        await resumed(bot)
        await game("round next")
        folder.rename(tmp_path / "away")
        assert "has gone missing" in await game.refused("round next")
        async with bot.frozen():
            for path in (tmp_path / "away").glob("*.sqlite3*"):
                path.rename(folder / path.name)
        assert "Round 3" in await game.says("round next")


@alongside
async def test_an_ended_game_gives_its_space_back(discord, tmp_path):
    game = Game(discord)
    other = Game(discord, discord.add_channel(game.guild))

    def size():
        return sum(path.stat().st_size for path in tmp_path.glob("*.sqlite3*") if not path.name.endswith("-shm"))

    async with launch(discord, env={"DATA_DIR": tmp_path}):
        await other.start()
    run_sql(game.path(tmp_path), "PRAGMA user_version")
    before = size()
    async with launch(discord, env={"DATA_DIR": tmp_path}):
        await game.start()
        for n in range(8):
            await game("npc add", name=f"Squad {n} man", count=20)
        for _ in range(60):
            await game("supplies add", item="saline")
        assert size() > 3 * before
        question = await game("game end")
        await game.press(answer(question), "Yes, end the game")
        await until(lambda: size() <= before)
        assert "Round 2" in await other.says("round next")


DAMAGE = [
    ("damaged", lambda path: path.write_bytes(b"not a database" * 500)),
    ("damaged", lambda path: os.truncate(path, 6000)),
    ("damaged", lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff"))),
    ("damaged", lambda path: run_sql(path, "UPDATE revisions SET state = x'00'; DELETE FROM clocks")),
    ("newer Corpsman", lambda path: run_sql(path, "PRAGMA user_version = 999")),
]


@alongside
async def test_a_bad_file_affects_only_its_server_and_is_left_as_it_is(discord, tmp_path):
    sound, broken = Game(discord), [Game(discord) for _ in DAMAGE]
    async with launch(discord, env={"DATA_DIR": tmp_path}) as bot:
        for game in (sound, *broken):
            await game.start()
            await game("round auto", every="1h")
        await bot.stop()
    hurry_clocks(tmp_path)
    for game, (_, damage) in zip(broken, DAMAGE, strict=True):
        damage(game.path(tmp_path))
    before = [game.path(tmp_path).read_bytes() for game in broken]

    async with launch(discord, env={"DATA_DIR": tmp_path}) as bot:
        await until(lambda: 3 in sound.reported)
        await sound("supplies add", item="saline")
        for game, (cause, _) in zip(broken, DAMAGE, strict=True):
            refusal = await game.refused("round next")
            assert cause in refusal
            assert "corpsman restore" in refusal
            await game.refused("game start", rules="morrow")
            await until(lambda game=game: f"Server {game.guild.id}" in bot.output)
        await bot.stop()
    assert [game.path(tmp_path).read_bytes() == old for game, old in zip(broken, before, strict=True)] == [True] * 5
