"""The channel as one person sees it, as plain data for the page."""

from typing import Any, NamedTuple

import discord

from bot.demo.table import Table

MOST_MESSAGES = 200  # besides those that are pinned


class File(NamedTuple):
    name: str
    data: bytes
    is_picture: bool


def _embed(embed: discord.Embed, pictures: dict[str, discord.Attachment]) -> dict[str, Any]:
    picture = pictures.get((embed.image.url or "").rpartition("/")[2])
    return {
        "text": embed.description or "",
        "colour": str(embed.colour or ""),
        "picture": picture and {"id": str(picture.id), "alt": picture.description},
    }


def _is_picture(attachment: discord.Attachment) -> bool:
    return attachment.content_type == "image/png"


def _message(table: Table, message: discord.Message) -> dict[str, Any]:
    """Ids go as text, since they are too large for JavaScript's numbers."""
    pictures = {each.filename: each for each in message.attachments if _is_picture(each)}
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return {
        "id": str(message.id),
        "caption": table.captions.get(message.id, ""),
        "private": message.flags.ephemeral,
        "pinned": message.pinned,
        "text": message.content,
        "embeds": [_embed(embed, pictures) for embed in message.embeds],
        "files": [{"id": str(each.id), "name": each.filename} for each in message.attachments if not _is_picture(each)],
        "rows": [[child.to_dict() for child in row.children] for row in rows],
    }


async def seen_by(table: Table, seat: str, files: dict[str, File]) -> list[dict[str, Any]]:
    """Their attachments are added to `files`."""
    history = table.history(seat)
    shown = [message for message in history[:-MOST_MESSAGES] if message.pinned] + history[-MOST_MESSAGES:]
    for message in shown:
        for attachment in message.attachments:
            if str(attachment.id) not in files:
                files[str(attachment.id)] = File(attachment.filename, await attachment.read(), _is_picture(attachment))
    return [_message(table, message) for message in shown]


def mentions(table: Table) -> dict[str, str]:
    people = {str(member.id): f"@{name}" for name, member in table.people.items()}
    return people | {str(table.channel.id): f"#{table.channel.name}"}
