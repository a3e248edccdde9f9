"""Starting the demo, keeping its time, and ending it cleanly."""

import asyncio
import contextlib
import errno
import signal
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import simcord

from bot.client import Corpsman, fair_dice
from bot.demo.opening import Opening, fight_under_way, seat
from bot.demo.preview import LivePreview
from bot.operating.exits import Exit, FatalError
from bot.rules.dice import Dice
from bot.rules.terms import RulesName

BEAT = 0.25  # seconds between looks at the real clock
LONGEST_BEAT = 2.0  # so that a computer waking from sleep does not play every round it missed
SETTLE_TIMEOUT = 60.0  # SimCord's own 5 seconds are too few on a busy machine


@contextlib.contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Turn Ctrl+C and SIGTERM into a flag, so that neither lands in the middle of an action."""
    asked = threading.Event()
    earlier = {number: signal.signal(number, lambda *_: asked.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield asked
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


@contextlib.asynccontextmanager
async def _simulated(folder: Path, dice: Dice) -> AsyncIterator[simcord.Env]:
    bot = Corpsman(folder, dice=dice)
    # The bot logs its own errors as they happen; SimCord would raise them again on the way out.
    async with simcord.run(bot, settle_timeout=SETTLE_TIMEOUT, check_errors=False) as env:
        try:
            yield env
        finally:
            await bot.close()  # SimCord never does


async def _keep_time(preview: LivePreview, stop: threading.Event) -> None:
    clock = asyncio.get_running_loop().time
    last = clock()
    while preview.is_open and not stop.is_set():
        await asyncio.sleep(BEAT)
        passed, last = clock() - last, clock()
        if preview.is_watched:  # the fight waits for its audience
            await preview.pass_time(min(passed, LONGEST_BEAT))


def _announce(url: str, open_browser: bool) -> None:
    print(f"The demo is at {url}\nNothing leaves this computer, and nothing is kept. Ctrl+C ends it.", flush=True)
    if open_browser:  # in a thread, as opening some browsers blocks until they close
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _cannot_start(error: simcord.SetupError, port: int | None) -> FatalError:
    if not isinstance(cause := error.__cause__, OSError) or not port:
        return FatalError(Exit.PROBLEM, f"The demo could not start: {error}")
    advice = "Name another with --port, or leave that out to take a free one."
    if cause.errno == errno.EADDRINUSE:
        return FatalError(Exit.IN_USE, f"Port {port} is in use. {advice}")
    return FatalError(Exit.PROBLEM, f"Port {port} cannot be opened. {advice}")


def run(
    rules: RulesName,
    port: int | None,
    open_browser: bool,
    *,
    dice: Dice = fair_dice,
    opening: Opening = fight_under_way,
) -> None:
    """Serve the demo until Ctrl+C, SIGTERM or the page's "End preview session"."""

    async def serve(folder: Path, stop: threading.Event) -> None:
        async with _simulated(folder, dice) as env:
            seats = seat(env, rules)
            await opening(seats, rules)
            async with LivePreview(env, seats.channel, seats.viewers, port or 0) as preview:
                _announce(preview.url, open_browser and not stop.is_set())
                await _keep_time(preview, stop)

    with _stop_requests() as stop, tempfile.TemporaryDirectory(prefix="corpsman-demo-") as folder:
        try:
            asyncio.run(serve(Path(folder), stop))
        except simcord.SetupError as error:
            raise _cannot_start(error, port) from None
