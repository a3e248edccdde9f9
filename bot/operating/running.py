"""Running the bot until it is told to stop."""

import asyncio
import contextlib
import dataclasses
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.client import Corpsman
from bot.operating import connection, locks, logs, watching, welcome
from bot.operating.daily import DailyBackups
from bot.operating.exits import Exit, FatalError
from bot.operating.settings import Settings
from bot.runtime import host
from bot.store.servers import Store

log = logging.getLogger(__name__)

SIGNALS = (signal.SIGINT, signal.SIGTERM)
LAST_MOMENT = 4.0  # seconds after a signal, of the 5 that are promised
LONGEST_RETRY = 120  # seconds for each shard, which keeps the log-ins under Discord's 1,000 a day
STEADY = 3600  # seconds of service, after which the waits between tries start again from the shortest


def run(settings: Settings, *, force_sync: bool) -> None:
    if settings.api_url:
        Route.BASE = str(settings.api_url).rstrip("/")
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = settings.gateway_url
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if not settings.token:
        settings = dataclasses.replace(settings, token=welcome.ask_for_token())
    logs.set_up(settings.log_level, settings.token)
    gc.freeze()  # or each full collection, which stops every thread, would go through all the libraries' objects
    gc.set_threshold(20_000)  # a plan makes thousands of small objects, and frees nearly all without the collector
    with locks.serving(settings.data_dir, settings.shard_ids, settings.shard_count):
        asyncio.run(_run(settings, force_sync))
    for number in SIGNALS:  # so that a second one does not turn a clean stop into a failure
        signal.signal(number, signal.SIG_IGN)


async def _run(settings: Settings, force_sync: bool) -> None:
    serves = partial(host.serves, settings.shard_ids, settings.shard_count)
    store = Store(settings.data_dir)
    for guild_id in filter(serves, store.lost()):
        store.report_loss(guild_id)
    backups = asyncio.create_task(DailyBackups(settings.data_dir, settings.backup_days, serves).run())
    try:
        await _serve_until_stopped(settings, force_sync)
    finally:
        backups.cancel()


async def _serve_until_stopped(settings: Settings, force_sync: bool) -> None:
    """A start that fails is the operator's to see. Once the bot has been connected, it outwaits any outage.

    The library closes its client for good after some failed reconnects, so each try has a new one.
    """
    stop = asyncio.Event()
    _on_signals(stop.set)
    wait = 0
    while not stop.is_set():
        bot = Corpsman(
            settings.data_dir,
            shard_ids=settings.shard_ids,
            shard_count=settings.shard_count,
            force_sync=force_sync and not wait,
            backup_days=settings.backup_days,
        )
        began = time.monotonic()
        try:
            await _serve_once(bot, settings, stop)
            reason = "Discord closed the connection."
        except FatalError as error:
            if error.code != Exit.UNAVAILABLE or not (wait or bot.shards):
                raise
            reason = str(error)
        if not stop.is_set():
            longest = LONGEST_RETRY * (bot.shard_count or 1)
            wait = min(2 * wait, longest) if wait and time.monotonic() - began < STEADY else 1
            log.warning("%s Connecting again in %d s", reason, wait)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), wait)


async def _serve_once(bot: Corpsman, settings: Settings, stop: asyncio.Event) -> None:
    serving = asyncio.create_task(_serve(bot, settings))
    stopping = asyncio.create_task(stop.wait())
    watchers = [asyncio.create_task(watch(bot)) for watch in (watching.watch_time, watching.watch_files)]
    await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
    if stop.is_set():
        log.info("Stopping")
        _leave_after(LAST_MOMENT)
    for task in (serving, stopping, *watchers):
        task.cancel()  # close() alone does not end a launch of shards
    await bot.close()
    if not stop.is_set():
        serving.result()


async def _serve(bot: Corpsman, settings: Settings) -> None:
    with connection.explained():
        await bot.login(settings.token)
        print(f"Logged in as {bot.user}. Invite the bot to a server with this link:\n{bot.invite_url}", flush=True)
        if settings.gateway_url and not settings.shard_count:
            # Left to ask for the count itself, the library would also take the gateway's address from the answer.
            bot.shard_count, _, _ = await bot.http.get_bot_gateway()
        await bot.connect()


def _on_signals(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in SIGNALS:
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
        else:
            loop.add_signal_handler(number, stop)


def _leave_after(seconds: float) -> None:
    """Python waits at exit for its threads, and one may be waiting for a locked file or a name look-up.

    Whatever was confirmed is on disk already, so leaving without them loses nothing.
    """

    def leave() -> None:
        log.warning("Stopped without waiting for the last of the work")
        os._exit(Exit.OK)

    timer = threading.Timer(seconds, leave)
    timer.daemon = True
    timer.start()
