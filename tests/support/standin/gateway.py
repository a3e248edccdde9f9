"""The gateway: identify, dispatch by shard, heartbeats and resume."""

import contextlib
import json
import secrets

from aiohttp import WSMsgType, web

from tests.support.standin.world import BOT_USER, TOKEN

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
HEARTBEAT_MILLISECONDS = 41_250
MAX_GUILDS_PER_SHARD = 2500


async def _send(socket, op, data=None):
    with contextlib.suppress(ConnectionError):
        await socket.send_json({"op": op, "d": data, "s": None, "t": None})


class Session:
    """One shard's numbered events. It outlives its socket, so that a resume can replay what was missed."""

    def __init__(self, shard_id, shard_count):
        self.id = secrets.token_hex(16)
        self.shard_id, self.shard_count = shard_id, shard_count
        self.socket = self.transport = None
        self.ended = False
        self.ready = False  # The bot has read READY and every GUILD_CREATE that followed it.
        self.ready_sequence = 0
        self.frames = []
        self.sent = 0

    def queue(self, event, data):
        self.frames.append(json.dumps({"op": DISPATCH, "t": event, "s": len(self.frames) + 1, "d": data}))

    async def flush(self):
        with contextlib.suppress(ConnectionError):
            while self.socket is not None and self.sent < len(self.frames):
                self.sent += 1
                await self.socket.send_str(self.frames[self.sent - 1])

    def drop(self):
        """Cut the connection with no closing handshake."""
        if self.transport is not None:
            self.transport.abort()
        self.socket = self.transport = None

    def end(self):
        self.ended = True
        self.socket = self.transport = None
        self.frames = []


class Gateway:
    def __init__(self, guilds):
        self.url = None
        self.sessions = []  # One for each accepted IDENTIFY, ended ones included.
        self.resumes = 0
        self.heartbeats = 0
        self.outages = 0  # How many of the next connections to refuse with a 503, before any hang-ups.
        self.hang_ups = 0  # How many of the next connections to close before HELLO, as a gateway in trouble does.
        self._guilds = guilds
        self._transports = set()

    @property
    def identifies(self):
        return len(self.sessions)

    def session_for(self, guild):
        """The newest live session on the guild's shard, if there is one."""
        for session in reversed(self.sessions):
            if not session.ended and guild.shard(session.shard_count) == session.shard_id:
                return session
        return None

    async def dispatch(self, guild, event, data):
        """Send an event to the guild's shard. As on Discord, it is lost if no session is there."""
        if session := self.session_for(guild):
            session.queue(event, data)
            await session.flush()

    def drop(self, shard_id=None, *, resumable=True):
        """Cut one shard's connection, or every shard's. If it is not resumable, the bot must identify again."""
        for session in self.sessions:
            if shard_id in (None, session.shard_id):
                session.drop()
                if not resumable:
                    session.end()

    def close(self):
        for transport in self._transports:
            transport.abort()

    async def handle(self, request):
        if self.outages:
            self.outages -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False, receive_timeout=HEARTBEAT_MILLISECONDS / 1000 * 1.5)
        await socket.prepare(request)
        if self.hang_ups:
            self.hang_ups -= 1
            await socket.close(code=1001)
            return socket
        transport, session = request.transport, None
        self._transports.add(transport)
        try:
            await _send(socket, HELLO, {"heartbeat_interval": HEARTBEAT_MILLISECONDS})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                message = frame.json()
                if message["op"] == HEARTBEAT:
                    self.heartbeats += 1
                    if session and (message["d"] or 0) >= session.ready_sequence:
                        session.ready = True
                    await _send(socket, HEARTBEAT_ACK)
                elif message["op"] in (IDENTIFY, RESUME):
                    session = await self._attach(socket, transport, message)
        except TimeoutError:
            await socket.close(code=4009)
        finally:
            self._transports.discard(transport)
            if session and session.socket is socket:
                session.socket = session.transport = None
        return socket

    async def _attach(self, socket, transport, message):
        if message["d"]["token"] != TOKEN:
            await socket.close(code=4004)
            return None
        start = self._identify if message["op"] == IDENTIFY else self._resume
        if session := await start(socket, message["d"]):
            session.socket, session.transport = socket, transport
            await session.flush()
            # The bot answers in order, so its next heartbeat shows that it has read everything so far.
            await _send(socket, HEARTBEAT)
        return session

    async def _identify(self, socket, data):
        shard_id, shard_count = data.get("shard", (0, 1))
        if not 0 <= shard_id < shard_count:
            await socket.close(code=4010)
            return None
        guilds = [guild for guild in self._guilds if guild.joined and guild.shard(shard_count) == shard_id]
        if len(guilds) > MAX_GUILDS_PER_SHARD:
            await socket.close(code=4011)
            return None
        session = Session(shard_id, shard_count)
        ready = {
            "v": 10,
            "user": BOT_USER.payload(),
            "application": {"id": str(BOT_USER.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard_id, shard_count],
        }
        session.queue("READY", ready)
        for guild in guilds:
            if guild.available:
                session.queue("GUILD_CREATE", guild.payload() | {"unavailable": False})
        session.ready_sequence = len(session.frames)
        self.sessions.append(session)
        return session

    async def _resume(self, socket, data):
        session = next((known for known in self.sessions if known.id == data["session_id"]), None)
        if session is None or session.ended:
            await _send(socket, INVALID_SESSION, False)
            return None
        self.resumes += 1
        session.sent = data["seq"]
        session.queue("RESUMED", {})
        return session
