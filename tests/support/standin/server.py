"""The stand-in itself: its routes, and what a test can make happen on it."""

import math
from typing import NamedTuple

from aiohttp import web

from tests.support.standin import faults, limits
from tests.support.standin.commands import Commands
from tests.support.standin.gateway import Gateway
from tests.support.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, Interactions
from tests.support.standin.posts import HEADERS, Posts
from tests.support.standin.ratelimits import RateLimits
from tests.support.standin.wire import respond, respond_with_fault
from tests.support.standin.world import BOT_USER, OWNER, TOKEN, Channel, Guild, Role

API = "/api/v10"
GUILDS_PER_SHARD = 1000
FIRST_GUILD = 50 * math.lcm(*range(1, 25))  # On shard 0 for up to 24 shards, and as long as a real id once shifted.


class Refusal(NamedTuple):
    method: str
    path: str
    fault: faults.Fault
    detail: str | None


class StandIn:
    """An async context manager that serves on a free port of 127.0.0.1.

    The `add_` methods send no event, so call them before the bot connects, or follow them with `join`.
    """

    def __init__(self, *, shard_count=None):
        self.shard_count = shard_count  # What /gateway/bot recommends. By default, one for each 1,000 guilds.
        self.guilds = []
        self.channels = {}
        self.refusals = []  # Every error response, injected ones included.
        self.gateway = Gateway(self.guilds)
        self.commands = Commands()
        self.interactions = Interactions(self.gateway)
        self.rate_limits = RateLimits()
        self.posts = Posts(self.channels, self.gateway, self.rate_limits)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MAX_REQUEST_BYTES)
        app.add_routes(self._routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.origin = f"http://127.0.0.1:{port}"
        self.api_url = self.origin + API
        self.gateway.url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *exception):
        for channel in self.channels.values():
            channel.recover()
        self.gateway.close()
        await self._runner.cleanup()

    # Setting the scene

    def add_guild(self):
        """Add a guild with one text channel. The nth guild, counting from 0, is on shard n modulo the shard count."""
        guild = Guild((FIRST_GUILD + len(self.guilds)) << 22)
        self.guilds.append(guild)
        self.add_channel(guild, "general")
        return guild

    def add_channel(self, guild, name="channel", parent=None):
        channel = Channel(guild, name, parent)
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        return channel

    def add_thread(self, parent, name="thread"):
        return self.add_channel(parent.guild, name, parent)

    def add_role(self, guild, name):
        role = Role(name)
        guild.roles.append(role)
        return role

    # What users do. Each returns the first Reply, or raises NoReply.

    async def slash(self, where, user, command, /, **options):
        """Run a command in a channel, or in a guild's first one. Options are plain values, User, Role, Channel, File.

        Nobody is kept from a command by its default member permissions, since a server can override those.
        """
        data = self.commands.invocation(command, options, self.origin)
        return await self.interactions.dispatch(COMMAND, _channel(where), user, data)

    async def autocomplete(self, where, user, command, focused, /, **options):
        """Ask for suggestions for the option named `focused`. They are the reply's `choices`."""
        data = self.commands.invocation(command, {focused: ""} | options, self.origin, focused)
        return await self.interactions.dispatch(AUTOCOMPLETE, _channel(where), user, data)

    async def click(self, message, user, name, *, values=None):
        """Press the button that has this label or custom id, or pick `values` from such a select."""
        for control in message.controls:
            if name in (control.get("label"), control.get("custom_id")) and not control.get("disabled"):
                data = {"custom_id": control["custom_id"], "component_type": control["type"]}
                if values is not None:
                    data["values"] = values
                return await self.interactions.dispatch(COMPONENT, message.channel, user, data, message, self.origin)
        raise ValueError(f"nothing to click called {name!r} among {message.controls}")

    # What happens to guilds and channels. With no bot connected, only the state changes.

    async def remove(self, guild):
        guild.joined = False
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    async def join(self, guild):
        guild.joined = guild.available = True
        await self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload())

    async def start_outage(self, guild):
        guild.available = False
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})

    async def end_outage(self, guild):
        guild.available = True
        await self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload() | {"unavailable": False})

    async def archive(self, thread, *, locked=False):
        """Archive a thread. The bot's next post reopens it, unless it is locked."""
        thread.archived, thread.locked = True, locked
        await self.gateway.dispatch(thread.guild, "THREAD_UPDATE", thread.payload())

    async def add_bot_to(self, thread):
        """What an @mention of the bot does in a private thread."""
        thread.shuts_out_bot = False
        await self.gateway.dispatch(thread.guild, "THREAD_CREATE", thread.payload())

    async def delete(self, channel):
        """Delete a channel or thread. A channel's threads go with it, and get no event of their own."""
        for other in channel.guild.channels:
            other.deleted |= channel in (other, other.parent)
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        await self.gateway.dispatch(channel.guild, event, channel.payload())

    # Serving

    def _routes(self):
        commands = f"{API}/applications/{BOT_USER.id}/commands"
        webhook = f"{API}/webhooks/{BOT_USER.id}/{{token}}"
        posts = f"{API}/channels/{{channel:[0-9]+}}/messages"
        return [
            web.post(f"{API}/interactions/{{id}}/{{token}}/callback", self.interactions.callback),
            web.post(webhook, self.interactions.follow_up),
            web.route("*", webhook + "/messages/{message}", self.interactions.message),
            web.post(posts, self.posts.create),
            web.patch(posts + "/{message:[0-9]+}", self.posts.change),
            web.delete(posts + "/{message:[0-9]+}", self.posts.change),
            web.put(posts + "/pins/{message:[0-9]+}", self.posts.pin),
            web.get(f"{API}/channels/{{channel:[0-9]+}}", self.posts.channel),
            web.patch(f"{API}/channels/{{channel:[0-9]+}}", self.posts.channel),
            web.get(commands, self.commands.get),
            web.put(commands, self.commands.put),
            web.get(f"{API}/users/@me", self._user),
            web.get(f"{API}/oauth2/applications/@me", self._application),
            web.get(f"{API}/applications/@me", self._application),
            web.get(f"{API}/gateway/bot", self._gateway_bot),
            web.get("/gateway", self.gateway.handle),
            web.get("/attachments/{id:[0-9]+}", self._attachment),
        ]

    @web.middleware
    async def _guard(self, request, handler):
        try:
            if request.match_info.http_exception:
                raise faults.Refused(faults.UNKNOWN_ROUTE)
            needs_token = request.path.startswith(API) and "token" not in request.match_info
            if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise faults.Refused(faults.UNAUTHORIZED)
            response = await handler(request)
        except faults.Refused as refused:
            self.refusals.append(Refusal(request.method, request.path, refused.fault, refused.detail))
            response = respond_with_fault(refused.fault, refused.detail)
        response.headers.update(request.get(HEADERS, {}))
        return response

    async def _user(self, request):
        return respond(BOT_USER.payload())

    async def _application(self, request):
        return respond(
            {
                "id": str(BOT_USER.id),
                "name": BOT_USER.name,
                "description": "",
                "icon": None,
                "bot_public": False,
                "bot_require_code_grant": False,
                "owner": OWNER.payload(),
                "verify_key": "",
                "flags": 0,
            }
        )

    async def _gateway_bot(self, request):
        shards = self.shard_count or max(1, math.ceil(len(self.guilds) / GUILDS_PER_SHARD))
        remaining = 1000 - self.gateway.identifies
        limit = {"total": 1000, "remaining": remaining, "reset_after": 86_400_000, "max_concurrency": 1}
        return respond({"url": self.gateway.url, "shards": shards, "session_start_limit": limit})

    async def _attachment(self, request):
        file = self.commands.uploads.get(int(request.match_info["id"]))
        if file is None:
            raise faults.Refused(faults.UNKNOWN_ROUTE)
        return web.Response(body=file.data, headers={"Content-Type": file.content_type})


def _channel(where):
    return where.channel if isinstance(where, Guild) else where
