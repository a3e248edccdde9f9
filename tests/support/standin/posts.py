"""The channel routes: the bot's own posts, with nonces, permissions and injected faults."""

import asyncio
import contextlib

from aiohttp import web
from discord import Permissions

from tests.support.standin import faults
from tests.support.standin.messages import Message
from tests.support.standin.wire import read_body, respond

HANG_SECONDS = 300
HEADERS = web.RequestKey("headers", dict)  # To go on the response, whether or not it is a refusal.


class Posts:
    def __init__(self, channels, gateway, rate_limits):
        self.nonce_seconds = 120  # Discord says only "a few minutes".
        self.repeats = 0  # Posts that were answered with an earlier message because of their nonce.
        self._channels = channels
        self._gateway = gateway
        self._rate_limits = rate_limits
        self._by_nonce = {}  # Nonces belong to the author, not the channel.

    async def create(self, request):
        body = await read_body(request)
        async with self._admitted(request) as channel:
            _check_permissions(channel, body)
            message = self._repeated(body)
            if message is None:
                message = Message(channel, body)
                channel.messages.append(message)
                if message.nonce is not None:
                    self._by_nonce[message.nonce] = message
                if channel.archived:
                    channel.archived = False
                    await self._gateway.dispatch(channel.guild, "THREAD_UPDATE", channel.payload())
            return respond(message.payload(request.url.origin()))

    async def change(self, request):
        """Edit or delete a post."""
        body = await read_body(request) if request.method == "PATCH" else None
        async with self._admitted(request) as channel:
            message = _named_in(request, channel)
            if body is None:
                message.deleted = True
                return web.Response(status=204)
            if channel.archived:
                raise faults.Refused(faults.THREAD_ARCHIVED)
            message.edit(body)
            return respond(message.payload(request.url.origin()))

    async def pin(self, request):
        async with self._admitted(request) as channel:
            if not Permissions(channel.app_permissions).pin_messages:
                raise faults.Refused(faults.MISSING_PERMISSIONS)
            _named_in(request, channel).pinned = True
            return web.Response(status=204)

    async def channel(self, request):
        """Fetch a channel, or unarchive a thread."""
        channel = self._channels.get(int(request.match_info["channel"]))
        if channel is None or channel.deleted:
            raise faults.Refused(faults.UNKNOWN_CHANNEL)
        if request.method == "PATCH":
            if channel.locked:
                raise faults.Refused(faults.THREAD_LOCKED)
            channel.archived = (await read_body(request)).data["archived"]
            await self._gateway.dispatch(channel.guild, "THREAD_UPDATE", channel.payload())
        return respond(channel.payload())

    def _repeated(self, body):
        earlier = self._by_nonce.get(body.data.get("nonce")) if body.data.get("enforce_nonce") else None
        if earlier is None or body.arrived_at - earlier.arrived_at > self.nonce_seconds:
            return None
        self.repeats += 1
        if earlier.deleted:
            raise faults.Refused(faults.UNKNOWN_MESSAGE)
        return earlier

    @contextlib.asynccontextmanager
    async def _admitted(self, request):
        channel = self._channels.get(int(request.match_info["channel"]))
        if channel is None:
            raise faults.Refused(faults.UNKNOWN_CHANNEL)
        channel.requests += 1
        self._rate_limits.spend(request.method, channel.id, request.setdefault(HEADERS, {}))

        fault = channel.take_fault()
        if fault is faults.HANG:
            try:
                await asyncio.wait_for(channel.recovered.wait(), HANG_SECONDS)
            except TimeoutError:
                raise faults.Refused(fault) from None
        elif fault and fault is not faults.LOST_RESPONSE:
            if fault.is_global:
                self._rate_limits.close_all(fault.retry_after)
            raise faults.Refused(fault)

        if channel.deleted:
            raise faults.Refused(faults.UNKNOWN_CHANNEL)
        if channel.shuts_out_bot or not (channel.guild.joined and Permissions(channel.app_permissions).view_channel):
            raise faults.Refused(faults.MISSING_ACCESS)
        yield channel
        if fault is faults.LOST_RESPONSE:
            raise faults.Refused(fault)


def _named_in(request, channel):
    wanted = int(request.match_info["message"])
    message = next((posted for posted in reversed(channel.messages) if posted.id == wanted), None)
    if message is None or message.deleted:
        raise faults.Refused(faults.UNKNOWN_MESSAGE)
    return message


def _check_permissions(channel, body):
    allowed = Permissions(channel.app_permissions)
    if channel.locked and not allowed.manage_threads:
        raise faults.Refused(faults.THREAD_LOCKED)
    may_send = allowed.send_messages_in_threads if channel.parent else allowed.send_messages
    if (
        not may_send
        or (body.files and not allowed.attach_files)
        or (body.data.get("embeds") and not allowed.embed_links)
    ):
        raise faults.Refused(faults.MISSING_PERMISSIONS)
