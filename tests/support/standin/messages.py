"""The bot's messages and their files."""

import copy
from dataclasses import dataclass, field

from tests.support.standin import limits
from tests.support.standin.world import BOT_USER, TIMESTAMP, snowflake

EPHEMERAL = 1 << 6
LOADING = 1 << 7


@dataclass(eq=False)
class File:
    name: str
    data: bytes = field(repr=False)
    content_type: str = "application/octet-stream"
    id: int = field(default_factory=snowflake)

    def payload(self, origin):
        url = f"{origin}/attachments/{self.id}"
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.data),
            "content_type": self.content_type,
            "url": url,
            "proxy_url": url,
        }


class Message:
    """A message as it stands now. `arrived_at` (perf_counter) and `wall_time` (time) are those of its creation."""

    def __init__(self, channel, body, *, loading=False):
        self.id = snowflake()
        self.channel = channel
        self.arrived_at, self.wall_time = body.arrived_at, body.wall_time
        self.content = body.data.get("content") or ""
        self.embeds = body.data.get("embeds") or []
        self.components = body.data.get("components") or []
        self.files = body.files
        self.flags = (body.data.get("flags") or 0) | (LOADING if loading else 0)
        self.allowed_mentions = body.data.get("allowed_mentions")
        self.nonce = body.data.get("nonce")
        self.deleted = False
        self.pinned = False
        self.edits = []  # A copy of the message after each edit, with the times of that edit.
        if not loading:
            limits.check_message(self)

    def __repr__(self):
        return f"<Message {self.text!r}>"

    @property
    def text(self):
        """The content and all the text of the embeds, a part to a line."""
        parts = [self.content, *(text for embed in self.embeds for _, _, text in limits.embed_texts(embed))]
        return "\n".join(filter(None, parts))

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def controls(self):
        """The payloads of the buttons and selects, taken out of their rows."""
        return [item for row in self.components for item in row["components"]]

    def snapshot(self):
        frozen = copy.copy(self)
        frozen.edits = []
        return frozen

    def edit(self, body):
        """Apply an edit, or refuse it whole, and return a copy of the result."""
        data = body.data
        kept = {str(attachment["id"]) for attachment in data.get("attachments") or ()}
        changes = {
            "content": data.get("content", self.content) or "",
            "embeds": data.get("embeds", self.embeds) or [],
            "components": data.get("components", self.components) or [],
            "files": [file for file in self.files if "attachments" not in data or str(file.id) in kept] + body.files,
            "flags": self.flags & ~LOADING,
            "allowed_mentions": data.get("allowed_mentions"),
        }
        edited = self.snapshot()
        vars(edited).update(changes, arrived_at=body.arrived_at, wall_time=body.wall_time)
        limits.check_message(edited)
        vars(self).update(changes)
        self.edits.append(edited)
        return edited

    def payload(self, origin):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT_USER.payload(),
            "timestamp": TIMESTAMP,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [file.payload(origin) for file in self.files],
            "flags": self.flags,
            "mentions": [],
            "mention_roles": [],
        }
