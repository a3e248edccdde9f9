"""The page, its files and its socket: on loopback only, and all but the page itself behind the token."""

import asyncio
import contextlib
import secrets
import socket
from collections.abc import AsyncIterator
from dataclasses import dataclass
from importlib import resources
from typing import NamedTuple
from urllib.parse import quote

import msgspec
from aiohttp import WSMsgType, web

from bot.demo.table import MEDIC, OpenForm
from bot.demo.transcript import File

LARGEST_REQUEST = 16 * 2**20  # bytes: room for the largest upload that the page sends, in base64
WRONG_TOKEN = 4401  # a socket's closing code
TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "ttf": "font/ttf"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; form-action 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# For a system that has no emoji of its own.
EMOJI = resources.files("simcord") / "preview/static/fonts/noto-color-emoji-v2.051.ttf"
PAGE = {each.name: each for each in (resources.files(__package__) / "page").iterdir()} | {"emoji.ttf": EMOJI}


@dataclass(eq=False, slots=True)
class Visitor:
    """One open page."""

    socket: web.WebSocketResponse
    seat: str = MEDIC
    seated: bool = False  # nothing is shown until the page has said who it is
    form: OpenForm | None = None
    shown: object = None  # stands for the last view that it was sent

    async def send(self, message: object) -> None:
        with contextlib.suppress(ConnectionError):  # the page has just been closed
            await self.socket.send_str(msgspec.json.encode(message).decode())


class Asked(NamedTuple):
    visitor: Visitor
    request: str


class Server:
    """It only queues what is asked, so that one task can drive the simulator."""

    def __init__(self, listening: socket.socket) -> None:
        self._listening = listening
        self._token = secrets.token_urlsafe(24)
        self.url = f"http://127.0.0.1:{listening.getsockname()[1]}/#{self._token}"
        self.visitors: list[Visitor] = []
        self._requests: asyncio.Queue[Asked] = asyncio.Queue(maxsize=16)
        self.files: dict[str, File] = {}

    async def next_request(self, seconds: float) -> Asked | None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self._requests.get()
        return None

    def _admits(self, request: web.Request) -> bool:
        return secrets.compare_digest(request.query.get("token", "").encode(errors="replace"), self._token.encode())

    async def _page(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in PAGE:
            raise web.HTTPNotFound
        return web.Response(body=PAGE[name].read_bytes(), content_type=TYPES[name.rpartition(".")[2]], headers=HEADERS)

    async def _file(self, request: web.Request) -> web.Response:
        if not self._admits(request):
            raise web.HTTPForbidden
        if not (file := self.files.get(request.match_info["id"])):
            raise web.HTTPNotFound
        if file.is_picture:
            return web.Response(body=file.data, content_type="image/png", headers=HEADERS)
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
        return web.Response(body=file.data, content_type="application/octet-stream", headers=HEADERS | saved_as)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        opened = web.WebSocketResponse(max_msg_size=LARGEST_REQUEST, timeout=1, compress=False)
        await opened.prepare(request)
        if not self._admits(request):  # a page cannot read why a handshake was refused, but it can read this
            await opened.close(code=WRONG_TOKEN)
            return opened
        visitor = Visitor(opened)
        self.visitors.append(visitor)
        try:
            async for message in opened:
                if message.type is WSMsgType.TEXT:
                    await self._requests.put(Asked(visitor, message.data))
        finally:
            self.visitors.remove(visitor)
        return opened

    @contextlib.asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        app = web.Application()
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/files/{id}", self._file)
        app.router.add_get("/{name:[^/]*}", self._page)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, self._listening).start()
            yield
        finally:
            await asyncio.gather(*(visitor.socket.close(code=1001) for visitor in self.visitors))
            await runner.cleanup()
