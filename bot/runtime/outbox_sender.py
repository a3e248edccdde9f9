"""Send the posts that games owe to channels: in order within a game, and each game on its own."""

import contextlib
import logging
from collections.abc import Iterable
from typing import Any

import discord

from bot.game.background import outbox
from bot.runtime.channel_writer import ChannelWriter
from bot.runtime.discord_errors import UNKNOWN_MESSAGE, is_passing, why_closed
from bot.store.faults import StorageFault
from bot.store.records import GameKey
from bot.store.servers import NoGame
from bot.views.payload import payload

log = logging.getLogger(__name__)

LONGEST_RETRY = 60


def unpingable(roles: Iterable[discord.Role], may: discord.Permissions) -> str:
    """A warning about those that a bot with these permissions cannot ping, if any. Discord drops such a ping unsaid."""
    unheard = [role.mention for role in roles if not (role.mentionable or may.mention_everyone)]
    if not unheard:
        return ""
    return (
        f"⚠️ The bot cannot ping {', '.join(unheard)} when the clock needs a referee. "
        "Turn on **Allow anyone to @mention this role** in the role's settings, or add its people one by one."
    )


class OutboxSender(ChannelWriter):
    def __init__(self, *shared: Any) -> None:
        super().__init__(*shared)
        self._busy: dict[GameKey, bool] = {}  # games being served, and whether to look again afterwards
        self._failures: dict[GameKey, int] = {}
        # Sent but not yet crossed off. A full disk can outlast the minutes for which Discord drops a repeat.
        self._sent: dict[GameKey, outbox.Outgoing] = {}

    def wake(self, key: GameKey) -> None:
        """The game may have posts waiting."""
        if key not in self._busy:
            self._task_set.start(lambda: self._serve(key))
        self._busy[key] = True

    async def _serve(self, key: GameKey) -> None:
        try:
            while self._busy[key]:
                self._busy[key] = False
                await self._send_all(key)
        except NoGame:
            self._sent.pop(key, None)  # the server's data is gone
        except Exception as error:
            self._log_failure(key.guild_id, "a post", error)
            failures = self._failures[key] = min(self._failures.get(key, -1) + 1, 6)
            self._task_set.schedule(("post", key), min(2**failures, LONGEST_RETRY), lambda: self._retry(key))
        else:
            self._failures.pop(key, None)
        finally:
            del self._busy[key]

    async def _retry(self, key: GameKey) -> None:
        self.wake(key)

    async def _send_all(self, key: GameKey) -> None:
        while post := await outbox.next_post(self._service, key, done=self._sent.get(key)):
            self._sent.pop(key, None)
            await self._send(key, post)
            self._sent[key] = post
        self._sent.pop(key, None)

    async def _send(self, key: GameKey, post: outbox.Outgoing) -> None:
        """Returns once the post is delivered or given up, and raises if it is worth another try."""
        channel = self._channel(key.guild_id, post.channel_id)
        self._traffic.count()
        try:
            await channel.send(**payload(post.message, post.pings), nonce=post.nonce, silent=post.message.silent)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            if error.code == UNKNOWN_MESSAGE:  # an earlier try arrived, and has since been deleted
                return
            log.warning("Server %d: a post was refused: %d, code %d", key.guild_id, error.status, error.code)
            if why_closed(error) or error.status in (403, 404):
                await outbox.cannot_post(self._service, key, post.channel_id, why_closed(error) or "Discord refused it")
        else:
            if warning := self._unheard_roles(key, post):
                with contextlib.suppress(StorageFault):  # or the post would be sent again
                    await outbox.tell_referee(self._service, key, warning)

    def _unheard_roles(self, key: GameKey, post: outbox.Outgoing) -> str:
        guild = self._client.get_guild(key.guild_id)
        channel = guild and guild.get_channel_or_thread(post.channel_id)
        if not (guild and channel and post.pings.roles):
            return ""
        roles = filter(None, map(guild.get_role, post.pings.roles))
        return unpingable(roles, channel.permissions_for(guild.me))
