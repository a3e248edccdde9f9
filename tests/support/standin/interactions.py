"""Interactions: their dispatch, the bot's first reply, and its later edits and follow-ups."""

import asyncio
import secrets
import time

from aiohttp import web

from tests.support.standin import faults, limits
from tests.support.standin.messages import LOADING, Message
from tests.support.standin.wire import read_body, respond
from tests.support.standin.world import BOT_USER, snowflake_at

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, CHOICES = 4, 5, 6, 7, 8
ALLOWED_REPLIES = {
    COMMAND: {MESSAGE, DEFERRED_MESSAGE},
    COMPONENT: {MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE},
    AUTOCOMPLETE: {CHOICES},
}


class NoReply(Exception):
    """The bot did not answer: it was not connected, it died, or it missed the deadline. It may still have acted."""


class Reply:
    """The bot's answer to one interaction. `text`, `ephemeral`, `files` and `components` are the first reply's."""

    def __init__(self, interaction_type, channel, session, message):
        self.interaction_type = interaction_type
        self.channel = channel
        self.session = session
        self.type = None  # The callback's type.
        self.first = None  # The message as the first reply left it.
        self.message = message  # The same message as it stands now.
        self.edits = []  # Copies of it after each later edit through this interaction.
        self.followups = []
        self.choices = []
        self.dispatched_at = self.arrived_at = None  # By perf_counter.
        self.payload = None  # The interaction as it was sent.
        self.failure = None
        self.settled = asyncio.Event()

    def __repr__(self):
        return f"<Reply type={self.type} {self.first!r}>"

    @property
    def seconds(self):
        return self.arrived_at - self.dispatched_at

    @property
    def deferred(self):
        return self.type in (DEFERRED_MESSAGE, DEFERRED_UPDATE)

    @property
    def text(self):
        return self.first.text

    @property
    def ephemeral(self):
        return self.first.ephemeral

    @property
    def files(self):
        return self.first.files

    @property
    def components(self):
        return self.first.components

    def give_up(self, reason):
        if not self.settled.is_set():
            self.failure = reason
            self.settled.set()


class Interactions:
    def __init__(self, gateway):
        self.deadline = 3.0  # Seconds. A later first reply is refused, as on Discord.
        self.late_by = 0  # Seconds that have gone by when an interaction reaches the bot. They count against it.
        self.never_late = False  # Date each one far ahead of the last, so that no delay can make it seem late.
        self.callback_faults = []  # The answers to the next first replies, in order.
        self._gateway = gateway
        self._replies = {}  # By token.
        self._waiting = set()

    async def dispatch(self, interaction_type, channel, user, data, message=None, origin=None):
        guild = channel.guild
        session = self._gateway.session_for(guild)
        if session is None or not ((guild.joined or guild.commands_only) and guild.available):
            raise NoReply("the bot is not connected to this guild")
        token = secrets.token_hex(16)
        reply = self._replies[token] = Reply(interaction_type, channel, session, message)
        ahead = self.deadline * len(self._replies) if self.never_late else 0
        made = {"id": str(snowflake_at(time.time() + ahead - self.late_by)), "token": token, "data": data}
        payload = reply.payload = _payload(interaction_type, channel, user) | made
        if message:
            payload["message"] = message.payload(origin)
        session.queue("INTERACTION_CREATE", payload)

        left = self.deadline - self.late_by
        timer = asyncio.get_running_loop().call_later(left, reply.give_up, f"no reply in {self.deadline} s")
        self._waiting.add(reply)
        try:
            reply.dispatched_at = time.perf_counter()
            await session.flush()
            await reply.settled.wait()
        finally:
            timer.cancel()
            self._waiting.discard(reply)
        if reply.failure:
            raise NoReply(reply.failure)
        return reply

    async def repeat(self, reply):
        """Send an interaction again, as the gateway may after a resume."""
        await self._gateway.dispatch(reply.channel.guild, "INTERACTION_CREATE", reply.payload)

    def abandon(self, sessions, reason):
        for reply in self._waiting:
            if reply.session in sessions:
                reply.give_up(reason)

    async def callback(self, request):
        body = await read_body(request)
        reply = self._replies.get(request.match_info["token"])
        if reply is None or reply.failure:
            raise faults.Refused(faults.UNKNOWN_INTERACTION)
        if reply.type is not None:
            raise faults.Refused(faults.ALREADY_ACKNOWLEDGED)
        fault = self.callback_faults.pop(0) if self.callback_faults else None
        if fault and fault not in (faults.LOST_RESPONSE, faults.RESET):
            reply.give_up(fault.message)
            raise faults.Refused(fault)
        kind, body.data = body.data["type"], body.data.get("data") or {}
        if kind not in ALLOWED_REPLIES[reply.interaction_type]:
            raise faults.Refused(faults.INVALID_BODY, f"a callback of type {kind} is not accepted here")

        if kind in (MESSAGE, DEFERRED_MESSAGE):
            reply.message = Message(reply.channel, body, loading=kind == DEFERRED_MESSAGE)
        elif kind == UPDATE:
            reply.message.edit(body)
        elif kind == CHOICES:
            limits.check_choices(body.data["choices"])
            reply.choices = body.data["choices"]
        reply.type, reply.arrived_at = kind, body.arrived_at
        reply.settled.set()

        result = {"interaction": {"id": request.match_info["id"], "type": reply.interaction_type}}
        if reply.message:
            reply.first = reply.message.snapshot()
            result["interaction"] |= {
                "response_message_id": str(reply.message.id),
                "response_message_loading": kind == DEFERRED_MESSAGE,
                "response_message_ephemeral": reply.ephemeral,
            }
        if kind in (MESSAGE, UPDATE):
            result["resource"] = {"type": kind, "message": reply.message.payload(request.url.origin())}
        if fault is faults.RESET:
            request.transport.abort()
        elif fault:
            raise faults.Refused(fault)
        return respond(result)

    async def follow_up(self, request):
        body = await read_body(request)
        reply = self._answered(request)
        if reply.message.flags & LOADING:
            # The first follow-up to a defer fills in the placeholder, and keeps the placeholder's visibility.
            message = reply.message
            reply.edits.append(message.edit(body))
        else:
            message = Message(reply.channel, body)
            reply.followups.append(message)
        return respond(message.payload(request.url.origin()))

    async def message(self, request):
        """Fetch, edit or delete the original response or a follow-up."""
        reply = self._answered(request)
        known = {str(message.id): message for message in (reply.message, *reply.followups)}
        message = (known | {"@original": reply.message}).get(request.match_info["message"])
        if message is None or message.deleted:
            raise faults.Refused(faults.UNKNOWN_MESSAGE)
        if request.method == "DELETE":
            message.deleted = True
            return web.Response(status=204)
        if request.method == "PATCH":
            edited = message.edit(await read_body(request))
            if message is reply.message:
                reply.edits.append(edited)
        return respond(message.payload(request.url.origin()))

    def _answered(self, request):
        reply = self._replies.get(request.match_info["token"])
        if reply is None or reply.first is None:
            raise faults.Refused(faults.UNKNOWN_WEBHOOK)
        return reply


def _payload(interaction_type, channel, user):
    guild_id = str(channel.guild.id)
    return {
        "application_id": str(BOT_USER.id),
        "type": interaction_type,
        "version": 1,
        "guild_id": guild_id,
        "guild": {"id": guild_id, "locale": "en-US", "features": []},
        "channel_id": str(channel.id),
        "channel": channel.payload(),
        "member": user.member_payload(),
        "app_permissions": str(channel.app_permissions),
        "locale": "en-US",
        "guild_locale": "en-US",
        "context": 0,
        "authorizing_integration_owners": {"0": guild_id},
        "entitlements": [],
        "attachment_size_limit": limits.MAX_FILE_BYTES,
    }
