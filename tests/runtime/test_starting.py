"""Logging in, and the ways in which a start is refused."""

import asyncio
import shutil
import socket
import ssl

import pytest

from tests.runtime.alongside import alongside
from tests.runtime.games import Game, finished, patched
from tests.support.standin import BOT_PERMISSIONS, TOKEN, faults, launch, until
from tests.support.standin.launcher import CORPSMAN
from tests.support.standin.world import BOT_USER


@alongside
async def test_it_logs_in_from_a_dotenv_and_outlives_a_dropped_gateway(discord):
    game, dotenv = Game(discord), f"\ufeffDISCORD_TOKEN={TOKEN}\r\n"
    async with launch(discord, env={"DISCORD_TOKEN": None, "DATA_DIR": None}, dotenv=dotenv) as bot:
        await until(lambda: f"permissions={BOT_PERMISSIONS}" in bot.output)
        assert f"client_id={BOT_USER.id}" in bot.output
        await game.start()
        assert game.path(bot.directory / "data/servers").exists()

        discord.gateway.drop()
        assert "Round 2" in await game.says("round next")
        assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)

        discord.gateway.drop(resumable=False)
        await bot.wait_ready()
        assert "Round 3" in await game.says("round next")
    assert (discord.gateway.identifies, discord.commands.puts, discord.refusals) == (2, 1, [])


@alongside
async def test_commands_are_synced_only_when_they_differ_or_on_demand(discord, tmp_path):
    async def syncs(*arguments):
        before = discord.commands.puts
        async with launch(discord, (*CORPSMAN, *arguments), env={"DATA_DIR": tmp_path}):
            return discord.commands.puts - before

    assert await syncs() == 1
    assert await syncs("run") == 0
    assert await syncs("run", "--sync") == 1
    (tmp_path / "commands.sha256").write_text("what an older version synced")
    assert await syncs() == 1
    discord.commands.registered.pop()
    assert await syncs() == 1


@alongside
async def test_the_daily_limit_on_syncs_does_not_end_the_start(discord):
    discord.commands.fault = faults.TOO_MANY_COMMANDS
    async with launch(discord) as bot:
        await until(lambda: "no more new commands today" in bot.output)
        assert not (bot.directory / "data/commands.sha256").exists()


@alongside
async def test_a_rejected_token_gets_one_sentence(discord):
    code, output = await finished(discord, env={"DISCORD_TOKEN": "not.the.token", "LOG_LEVEL": "warning"})
    assert code == 78
    assert len(output.splitlines()) == 1
    assert "rejected the token" in output
    assert "not.the.token" not in output


@alongside
async def test_no_network_gets_one_sentence(discord):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        discord.api_url, discord.gateway.url = f"http://{address}", f"ws://{address}"
        code, output = await finished(discord, env={"LOG_LEVEL": "warning"})
    assert (code, output) == (69, "Discord could not be reached: check the network, and try again.\n")


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
@alongside
async def test_a_certificate_that_cannot_be_verified_gets_advice(discord, tmp_path):
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=standin -keyout key.pem -out certificate.pem"
    making = await asyncio.create_subprocess_exec(
        "openssl", *request.split(), cwd=tmp_path, stderr=asyncio.subprocess.DEVNULL
    )
    assert await making.wait() == 0
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=context) as server:
        discord.api_url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        code, output = await finished(discord)
    assert code == 69
    assert "certificate could not be verified" in output
    assert "SSL_CERT_FILE" in output


@alongside
async def test_a_legacy_code_page_does_not_stop_it_printing(discord, tmp_path):
    env = {"PYTHONIOENCODING": "cp437", "DATA_DIR": tmp_path / "Łukasz"}
    code, output = await finished(discord, "check", env=env)
    assert code == 0
    assert "?ukasz" in output


@alongside(slow=True)
async def test_it_outlasts_a_gateway_that_fails_again_and_again(discord):
    game = Game(discord)
    async with launch(discord) as bot:
        await game.start()
        discord.gateway.outages = discord.gateway.hang_ups = 1
        discord.gateway.drop(resumable=False)
        await until(lambda: "Connecting again" in bot.output or bot.process.returncode)
        await bot.wait_ready()
        assert "Round 2" in await game.says("round next")
        await game.owe_post()
        assert await until(lambda: game.reported) == [3]
        assert await bot.stop() == 0


@alongside(slow=True)
async def test_it_waits_longer_each_time_that_discord_stays_away_and_can_be_stopped_meanwhile(discord):
    async with launch(discord) as bot:
        discord.gateway.outages = discord.gateway.hang_ups = 1
        discord.commands.get_fault = faults.UNAVAILABLE
        discord.gateway.drop(resumable=False)
        await until(lambda: "error 503: try again later. Connecting again in 4 s" in bot.output)
        assert await bot.stop() == 0


@alongside
async def test_no_token_and_no_terminal(discord):
    code, output = await finished(discord, env={"DISCORD_TOKEN": None})
    assert code == 78
    assert output.startswith("DISCORD_TOKEN is not set")


@alongside
async def test_a_bad_setting_gets_one_sentence(discord):
    assert await finished(discord, env={"SHARD_COUNT": "two"}) == (
        78,
        "SHARD_COUNT must be a whole number, 1 or more.\n",
    )


@alongside
async def test_too_few_shards_for_the_servers(discord):
    for _ in range(2501):
        discord.add_guild()
    code, output = await finished(discord, env={"SHARD_COUNT": 1})
    assert code == 78
    assert "raise SHARD_COUNT" in output


@alongside
async def test_an_old_sqlite_is_refused(discord):
    code, output = await finished(
        discord, command=patched("import sqlite3", "sqlite3.sqlite_version_info = (3, 37, 2)")
    )
    assert code == 78
    assert "needs SQLite 3.38" in output


@alongside
async def test_a_second_process_is_refused_until_the_first_is_gone(discord, tmp_path):
    game, env = Game(discord), {"DATA_DIR": tmp_path}
    async with launch(discord, env=env) as first:
        for shards in ({}, {"SHARD_IDS": "1", "SHARD_COUNT": 2}):
            code, output = await finished(discord, env=env | shards)
            assert code == 75
            assert "already serving" in output
        assert discord.gateway.identifies == 1
        await game.start()
        await first.kill()
    async with launch(discord, env=env) as second:
        assert "Round 2" in await game.says("round next")
        assert await second.stop() == 0
