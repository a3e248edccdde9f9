"""A message in the form that discord.py sends, within Discord's limits."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.game.messages import Attachment, Button, Message, Pings, Tone
from bot.views import buttons
from bot.views.text import fitting, length

COLOURS: dict[Tone, int] = {"plain": 0x7A8796, "hurt": 0xD9A23B, "grave": 0xC8453B, "good": 0x3F9E6E}
MOST_PINGS = 40  # of users, and of roles: together they fit a message's 2,000 characters


def _label(text: str) -> str:
    """Only a long name made of emoji or the like can pass 80 units."""
    return text if length(text) <= 80 else text.encode("utf-16-le")[: 2 * 79].decode("utf-16-le", "ignore") + "…"


def _view(row: list[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in row:
        style = discord.ButtonStyle[button.style]
        view.add_item(discord.ui.Button(label=_label(button.label), custom_id=button.id, style=style, row=button.row))
    # A stopped view stays out of the library's store, where its expiry could unregister our dynamic buttons.
    view.stop()
    return view


def payload(message: Message, pings: Pings | None = None, files: Sequence[Attachment] = ()) -> dict[str, Any]:
    shown, row = fitting(message.lines), list(message.buttons)
    lines = [line.text for line in message.lines[:shown]]
    if left := len(message.lines) - shown:
        lines.append(f"-# {left:,} more, less urgent" if message.buttons else f"-# {left:,} more")
        if message.more:
            row.append(buttons.more(buttons.press("more", *message.more, shown)))
    embeds = [discord.Embed(description="\n".join([*lines, message.footer]).strip(), colour=COLOURS[message.tone])]
    for picture in (file for file in files if file.alt):
        if embeds[-1].image.url:
            embeds.append(discord.Embed(colour=COLOURS[message.tone]))
        embeds[-1].set_image(url=f"attachment://{picture.name}")

    fields: dict[str, Any] = {"embeds": embeds}
    if row:
        fields["view"] = _view(row)
    if files:
        fields["files"] = [discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in files]
    if pings and (pings.users or pings.roles):
        users, roles = pings.users[:MOST_PINGS], pings.roles[:MOST_PINGS]
        fields["content"] = " ".join([*(f"<@{each}>" for each in users), *(f"<@&{each}>" for each in roles)])
        fields["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(each) for each in users], roles=[discord.Object(each) for each in roles]
        )
    return fields
