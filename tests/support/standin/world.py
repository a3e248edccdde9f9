"""Users, roles, channels and guilds, each with the payload that Discord sends for it."""

import asyncio
import itertools
import math
from dataclasses import dataclass, field

from discord import Permissions
from discord.utils import DISCORD_EPOCH

TOKEN = "stand-in.token.valid-nowhere-else"
TIMESTAMP = "2025-01-01T00:00:00+00:00"

ADMINISTRATOR = Permissions.all().value
BOT_PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,
).value
MEMBER_PERMISSIONS = BOT_PERMISSIONS | Permissions(use_application_commands=True).value

_ticks = itertools.count(315_619_200_000)


def snowflake():
    """A new id, greater than every earlier one."""
    return next(_ticks) << 22


def snowflake_at(wall_time):
    """A new id that holds this time, as an interaction's does."""
    return int(wall_time * 1000 - DISCORD_EPOCH) << 22 | next(_ticks) % 2**22


@dataclass(eq=False)
class Role:
    name: str
    id: int = field(default_factory=snowflake)
    permissions: int = 0
    mentionable: bool = False

    def payload(self):
        common = {"id": str(self.id), "name": self.name, "permissions": str(self.permissions), "position": 0}
        return common | {"mentionable": self.mentionable}


@dataclass(eq=False)
class User:
    """A member of every guild, with the same permissions and roles in each."""

    name: str
    permissions: int = MEMBER_PERMISSIONS
    roles: list = field(default_factory=list)
    id: int = field(default_factory=snowflake)
    bot: bool = False

    def payload(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None, "bot": self.bot}

    def member_payload(self):
        return {
            "user": self.payload(),
            "roles": [str(role.id) for role in self.roles],
            "permissions": str(self.permissions),
            "joined_at": TIMESTAMP,
            "flags": 0,
        }


BOT_USER = User("Corpsman", BOT_PERMISSIONS, bot=True)
OWNER = User("owner", ADMINISTRATOR)


class Channel:
    """A text channel, or a thread if it has a parent."""

    def __init__(self, guild, name, parent=None):
        self.id = snowflake()
        self.guild = guild
        self.name = name
        self.parent = parent
        self.app_permissions = BOT_PERMISSIONS  # Sent with interactions and enforced on posts.
        self.archived = self.locked = self.deleted = False
        self.private = False  # Of a thread.
        self.shuts_out_bot = False  # A private thread that the bot has not been added to.
        self.messages = []  # The bot's own posts, oldest first. Replies to interactions are not among them.
        self.requests = 0  # The bot's attempts to post, edit or delete here, refused ones included.
        self.recovered = asyncio.Event()
        self._fault = None
        self._faults_left = 0

    def fail(self, fault, times=math.inf):
        """Answer the next `times` requests with `fault`; by default all of them, until `recover`."""
        self._fault, self._faults_left = fault, times
        self.recovered.clear()

    def recover(self):
        """Stop failing, and let hung requests through."""
        self._faults_left = 0
        self.recovered.set()

    def take_fault(self):
        if not self._faults_left:
            return None
        self._faults_left -= 1
        return self._fault

    def payload(self):
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if self.parent is None:
            return common | {"type": 0, "position": 0, "permission_overwrites": []}
        return common | {
            "type": 12 if self.private else 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(OWNER.id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": TIMESTAMP,
            },
        }


class Guild:
    def __init__(self, guild_id):
        self.id = guild_id
        self.joined = self.available = True
        self.commands_only = False  # Installed with no bot user: it sends interactions, and is not `joined`.
        self.roles = [Role("@everyone", self.id, MEMBER_PERMISSIONS)]
        self.channels = []

    @property
    def channel(self):
        """The text channel that every guild starts with."""
        return self.channels[0]

    def shard(self, shard_count):
        return (self.id >> 22) % shard_count

    def payload(self):
        live = [channel for channel in self.channels if not (channel.deleted or channel.archived)]
        live = [channel for channel in live if not channel.shuts_out_bot]
        return {
            "id": str(self.id),
            "name": f"Guild {self.id}",
            "owner_id": str(OWNER.id),
            "preferred_locale": "en-US",
            "member_count": 6,
            "members": [BOT_USER.member_payload()],
            "roles": [role.payload() for role in self.roles],
            "channels": [channel.payload() for channel in live if not channel.parent],
            "threads": [channel.payload() for channel in live if channel.parent],
        }
