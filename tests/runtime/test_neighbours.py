"""What one server's flood, or many servers' refusals, may cost the rest. The benchmark times it."""

import asyncio
import resource
from pathlib import Path

from bot import limits
from bot.store.servers import KEPT_OPEN
from tests.runtime.alongside import alongside
from tests.runtime.games import WAITS_FOR_LOCKS, Game, answer, locked, resumed
from tests.support.standin import File, User, launch, until


def handles(bot):
    return len(list(Path(f"/proc/{bot.process.pid}/fd").iterdir()))


def allow_handles(bot, count):
    hard = resource.prlimit(bot.process.pid, resource.RLIMIT_NOFILE)[1]
    resource.prlimit(bot.process.pid, resource.RLIMIT_NOFILE, (count, hard))


@alongside
async def test_a_flood_is_refused_past_what_may_wait_and_the_neighbour_plays_on(discord, tmp_path):
    game, neighbour = Game(discord), Game(discord)
    people = [User(name) for name in ("ann", "bob", "eve")]
    async with launch(discord, WAITS_FOR_LOCKS, env={"DATA_DIR": tmp_path}):
        await game.start()
        await neighbour.start()
        with locked(game.path(tmp_path)):  # which holds up the first, and so all the rest
            flood = [
                asyncio.create_task(game.attempt("character add", user=person, name=f"{n}", con=9, siz=9))
                for n, person in enumerate(person for person in people for _ in range(limits.USER_WAITING + 1))
            ]
            refused = len(flood) - limits.SERVER_WAITING
            await until(lambda: sum(task.done() for task in flood) >= refused)
            assert "Round 2" in await neighbour.says("round next")
        texts = [answer(reply).text for reply in await asyncio.gather(*flood)]
        assert sum("You have 20 commands waiting" in text for text in texts) == 2
        assert sum("This server has 40 commands waiting" in text for text in texts) == refused - 2
        assert sum("try again in 10 seconds" in text for text in texts) == refused


@alongside
async def test_only_a_few_of_a_servers_files_wait_in_memory(discord, tmp_path):
    game = Game(discord)
    async with launch(discord, WAITS_FOR_LOCKS, env={"DATA_DIR": tmp_path}):
        await game.start()
        with locked(game.path(tmp_path)):
            files = [File("party.csv", f"name,con,siz\nMan {n},9,9".encode()) for n in range(limits.FILES_WAITING + 1)]
            sent = [asyncio.create_task(game.attempt("game roster", file=file)) for file in files]
            await asyncio.wait(sent, return_when=asyncio.FIRST_COMPLETED)
        texts = [answer(reply).text for reply in await asyncio.gather(*sent)]
        assert sum("This server has 3 files waiting" in text for text in texts) == 1
        assert len((await game.export())["characters"]) == 1 + limits.FILES_WAITING


@alongside
async def test_refusals_on_many_servers_fit_in_256_file_handles(discord, tmp_path):
    games = [Game(discord) for _ in range(KEPT_OPEN + 30)]
    async with launch(discord, env={"DATA_DIR": tmp_path}) as bot:
        allow_handles(bot, 256)
        for game in games:
            await game("game start", rules="morrow")
        for game in games:
            assert "The clock is not running" in await game.refused("round pause")
        assert len(list(tmp_path.glob("*-wal"))) <= KEPT_OPEN


@alongside
async def test_running_out_of_file_handles_is_named_as_the_cause(discord):
    game, new = Game(discord), Game(discord)
    async with launch(discord) as bot:
        await game.start()
        await resumed(bot)
        allow_handles(bot, handles(bot))
        assert "ulimit -n" in await new.refused("game start", rules="morrow")
        allow_handles(bot, 256)
        await new.start()
