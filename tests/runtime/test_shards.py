import asyncio

from tests.runtime.alongside import alongside
from tests.runtime.games import Game, finished, hurry_clocks
from tests.support.standin import launch, until


@alongside(slow=True)
async def test_two_processes_share_a_folder_and_fire_no_round_twice(discord, tmp_path):
    games, discord.rate_limits.per_channel = [Game(discord) for _ in range(4)], (100, 1.0)

    def shard(number, of=2):
        return {"DATA_DIR": tmp_path, "SHARD_IDS": number, "SHARD_COUNT": of}

    async with launch(discord, env={"DATA_DIR": tmp_path}):
        for game in games:
            await game.start()
            await game("round auto", every="1h")
    hurry_clocks(tmp_path)

    async with launch(discord, env=shard(0)) as even:
        await until(lambda: 3 in games[0].reported)
        assert games[1].reported == games[3].reported == []
        async with launch(discord, env=shard(1)) as odd:
            await until(lambda: all(4 in game.reported for game in games))
            for game in games:
                await game.attempt("round pause")
                export = await game.export()
                await until(lambda game=game, export=export: export["elapsed"] + 1 in game.reported)
                assert game.reported == list(range(2, export["elapsed"] + 2))
                assert export["characters"][0]["health"]["lost"] == export["elapsed"] + 1
            assert (await finished(discord, env=shard(3, of=4)))[0] == 75
            assert await asyncio.gather(even.stop(), odd.stop()) == [0, 0]
    assert discord.posts.repeats == 0
    assert not list(tmp_path.glob("*.removed"))
