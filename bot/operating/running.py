"""Running the bot until it is told to stop."""

import asyncio
import dataclasses
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.client import Corpsman
from bot.operating import locks, logs, welcome
from bot.operating.exits import Exit, FatalError
from bot.operating.settings import Settings

log = logging.getLogger(__name__)

SIGNALS = (signal.SIGINT, signal.SIGTERM)
LAST_MOMENT = 4.0  # seconds after a signal, of the 5 that are promised
REJECTED = "Discord rejected the token: reset it on the application's Bot page, and put the new one in DISCORD_TOKEN."
MISCONFIGURED = {  # the gateway's close codes
    4004: REJECTED,
    4010: "Discord rejected the shards: check SHARD_IDS and SHARD_COUNT.",
    4011: "The bot is in too many servers for its shards: raise SHARD_COUNT, or leave it unset.",
}


def run(settings: Settings, *, force_sync: bool) -> None:
    if not settings.token:
        settings = dataclasses.replace(settings, token=welcome.ask_for_token())
    logs.set_up(settings.log_level, settings.token)
    if settings.api_url:
        Route.BASE = str(settings.api_url).rstrip("/")
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = settings.gateway_url
    with locks.serving(settings.data_dir, settings.shard_ids, settings.shard_count):
        asyncio.run(_serve_until_stopped(settings, force_sync))
    for number in SIGNALS:  # so that a second one does not turn a clean stop into a failure
        signal.signal(number, signal.SIG_IGN)


async def _serve_until_stopped(settings: Settings, force_sync: bool) -> None:
    stop = asyncio.Event()
    _on_signals(stop.set)
    bot = Corpsman(
        settings.data_dir, shard_ids=settings.shard_ids, shard_count=settings.shard_count, force_sync=force_sync
    )
    serving = asyncio.create_task(_serve(bot, settings))
    serving.add_done_callback(lambda _: stop.set())
    await stop.wait()
    if signalled := not serving.done():
        log.info("Stopping")
        _leave_after(LAST_MOMENT)
        serving.cancel()  # close() alone does not end a launch of shards
    await bot.close()
    if not signalled:
        serving.result()


async def _serve(bot: Corpsman, settings: Settings) -> None:
    try:
        await bot.login(settings.token)
        print(f"Logged in as {bot.user}. Invite the bot to a server with this link:\n{bot.invite_url}", flush=True)
        if settings.gateway_url and not settings.shard_count:
            # Left to ask for the count itself, the library would also take the gateway's address from the answer.
            bot.shard_count, _, _ = await bot.http.get_bot_gateway()
        await bot.connect()
    except discord.LoginFailure:
        raise FatalError(Exit.SETTINGS, REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code in MISCONFIGURED:
            raise FatalError(Exit.SETTINGS, MISCONFIGURED[error.code]) from None
        raise FatalError(
            Exit.UNAVAILABLE, f"Discord closed the connection with code {error.code}: start again."
        ) from None
    except discord.HTTPException as error:
        raise FatalError(Exit.UNAVAILABLE, f"Discord answered with error {error.status}: try again later.") from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound):
        raise FatalError(Exit.UNAVAILABLE, "Discord could not be reached: check the network, and try again.") from None


def _on_signals(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in SIGNALS:
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
        else:
            loop.add_signal_handler(number, stop)


def _leave_after(seconds: float) -> None:
    """Python waits at exit for its threads, and one may be deep in a long skip or a name look-up.

    Whatever was confirmed is on disk already, so leaving without them loses nothing.
    """

    def leave() -> None:
        log.warning("Stopped without waiting for the last of the work")
        os._exit(Exit.OK)

    timer = threading.Timer(seconds, leave)
    timer.daemon = True
    timer.start()
