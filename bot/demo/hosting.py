"""Starting the demo, starting it again, and ending it cleanly."""

import asyncio
import contextlib
import errno
import signal
import socket
import threading
import webbrowser
from collections.abc import Iterator

from bot.client import fair_dice
from bot.demo.opening import Opening, ambush
from bot.demo.server import Server
from bot.demo.sitting import Sitting
from bot.demo.table import laid
from bot.operating.exits import Exit, FatalError
from bot.rules.dice.expressions import Dice
from bot.rules.model.types import RulesName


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


def _announce(url: str, open_browser: bool) -> None:
    print(f"The demo is at {url}\nNothing leaves this computer, and nothing is kept. Ctrl+C ends it.", flush=True)
    if open_browser:  # in a thread, as opening some browsers blocks until they close
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port or 0))
    except OSError as error:
        if not port:
            raise FatalError(Exit.PROBLEM, f"The demo could not start: {error.strerror}.") from None
        advice = "Name another with --port, or leave that out to take a free one."
        if error.errno == errno.EADDRINUSE:
            raise FatalError(Exit.IN_USE, f"Port {port} is in use. {advice}") from None
        raise FatalError(Exit.PROBLEM, f"Port {port} cannot be opened. {advice}") from None


def run(
    rules: RulesName, port: int | None, open_browser: bool, *, dice: Dice = fair_dice, opening: Opening = ambush
) -> None:
    """Serve the demo until Ctrl+C or SIGTERM."""

    async def serve(listening: socket.socket, stop: threading.Event) -> None:
        server = Server(listening)
        async with server.serving():
            _announce(server.url, open_browser)
            chosen: RulesName | None = rules
            while chosen:
                async with laid(dice) as table:
                    await opening(table, chosen)
                    chosen = await Sitting(server, table, chosen).play(stop)

    with _stop_requests() as stop, _listen(port) as listening:
        asyncio.run(serve(listening, stop))
