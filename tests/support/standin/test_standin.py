"""The stand-in and the launcher, against the floor bot as a real process."""

import asyncio
import signal
import sys

import pytest

from tests.support.standin import FLOOR, PATIENCE, LaunchFailed, NoReply, StandIn, User, faults, floor, launch, until

PLAYER = User("player")


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        stand_in.interactions.deadline = PATIENCE
        yield stand_in


async def test_a_command_is_answered_and_outlives_a_kill(discord, tmp_path):
    guild = discord.add_guild()
    async with launch(discord, FLOOR, env={"DATA_DIR": tmp_path}) as bot:
        reply = await discord.slash(guild, PLAYER, "commit")
        assert (reply.text, reply.ephemeral) == ("Commit 1", False)
        assert 0 < reply.seconds < PATIENCE
        assert bot.resident_bytes(peak=True) > 2**20
        assert await bot.kill() == -signal.SIGKILL
    async with launch(discord, FLOOR, env={"DATA_DIR": tmp_path}) as bot:
        assert (await discord.slash(guild, PLAYER, "commit")).text == "Commit 2"
        assert await bot.stop() == 0
    assert (discord.gateway.identifies, discord.commands.puts, discord.refusals) == (2, 1, [])


async def test_a_wrong_token_is_rejected(discord):
    with pytest.raises(LaunchFailed, match="token was rejected"):
        async with launch(discord, FLOOR, env={"DISCORD_TOKEN": "wrong"}):
            pass
    assert [refusal.fault for refusal in discord.refusals] == [faults.UNAUTHORIZED]


async def test_a_dropped_gateway_resumes_or_identifies_again(discord):
    guild = discord.add_guild()
    async with launch(discord, FLOOR) as bot:
        await discord.slash(guild, PLAYER, "commit")
        discord.gateway.drop()
        assert (await discord.slash(guild, PLAYER, "commit")).text == "Commit 2"
        assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)

        discord.gateway.drop(resumable=False)
        await bot.wait_ready()
        assert (await discord.slash(guild, PLAYER, "commit")).text == "Commit 3"
        assert (discord.gateway.identifies, discord.gateway.resumes) == (2, 1)


async def test_two_processes_each_serve_their_own_shard(discord):
    even, odd = discord.add_guild(), discord.add_guild()
    async with (
        launch(discord, FLOOR, env={"SHARD_IDS": "0", "SHARD_COUNT": 2}) as first,
        launch(discord, FLOOR, env={"SHARD_IDS": "1", "SHARD_COUNT": 2}),
    ):
        assert [(await discord.slash(guild, PLAYER, "commit")).text for guild in (even, odd)] == ["Commit 1"] * 2
        await first.kill()
        with pytest.raises(NoReply, match="not connected"):
            await discord.slash(even, PLAYER, "commit")
        assert (await discord.slash(odd, PLAYER, "commit")).text == "Commit 2"


async def test_one_process_takes_the_recommended_shards_for_2500_guilds(discord):
    guilds = [discord.add_guild() for _ in range(2500)]
    async with launch(discord, FLOOR):
        replies = [await discord.slash(guild, PLAYER, "commit") for guild in guilds[:3]]
    assert [reply.session.shard_id for reply in replies] == [0, 1, 2]


async def test_a_death_before_the_reply_is_reported(discord):
    guild = discord.add_guild()
    async with launch(discord, FLOOR) as bot, bot.frozen():
        asyncio.get_running_loop().call_soon(bot.send_signal, signal.SIGKILL)
        with pytest.raises(NoReply, match="exited with -9"):
            await discord.slash(guild, PLAYER, "commit")


async def test_the_environment_is_scrubbed_and_the_process_reaped(discord, monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "7")
    script = "import os, time; print(dict(os.environ)); time.sleep(600)"
    async with launch(discord, (sys.executable, "-c", script), env={"DISCORD_API_URL": None}, wait=False) as bot:
        await until(lambda: "}" in bot.output)
    assert discord.api_url in bot.output
    assert "SHARD_COUNT" not in bot.output
    assert bot.process.returncode == -signal.SIGKILL


def test_the_floor_needs_both_urls(monkeypatch):
    for name in ("DISCORD_API_URL", "DISCORD_GATEWAY_URL", "DISCORD_TOKEN", "DATA_DIR"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(SystemExit, match="only against a stand-in"):
        floor.main()
