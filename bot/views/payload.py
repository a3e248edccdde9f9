"""A message in the form that discord.py sends, within Discord's limits."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.game.messages import Attachment, Button, Menu, Message, Pings, Tone
from bot.views import buttons
from bot.views.text import fitting, length

COLOURS: dict[Tone, int] = {"plain": 0x7A8796, "hurt": 0xD9A23B, "grave": 0xC8453B, "good": 0x3F9E6E}
MOST_PINGS = 30  # of users, and of roles: together they leave a gist room in the content
_CONTENT = 2_000
_SHORT = 1_000
_OPENING = 150
_IN_A_ROW = 5


def _label(text: str) -> str:
    """Only a long name made of emoji or the like can pass 80 units."""
    return text if length(text) <= 80 else text.encode("utf-16-le")[: 2 * 79].decode("utf-16-le", "ignore") + "…"


def _select(menu: Menu, row: int) -> discord.ui.Select[Any]:
    options = [discord.SelectOption(label=_label(label), value=value) for value, label in menu.options.items()]
    return discord.ui.Select(custom_id=menu.id, placeholder=menu.placeholder, options=options, row=row)


def _view(row: list[Button], menu: Menu | None, last_menu: Menu | None) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    if menu:
        view.add_item(_select(menu, 0))
    groups = [[button for button in row if button.row == number] for number in sorted({each.row for each in row})]
    rows = [group[start : start + _IN_A_ROW] for group in groups for start in range(0, len(group), _IN_A_ROW)]
    for number, side_by_side in enumerate(rows, bool(menu)):
        for button in side_by_side:
            style = discord.ButtonStyle[button.style]
            view.add_item(discord.ui.Button(label=_label(button.label), custom_id=button.id, style=style, row=number))
    if last_menu:
        view.add_item(_select(last_menu, bool(menu) + len(rows)))
    view.stop()  # keeps it out of the library's store, where it would stay for ever
    return view


def controls_of(message: discord.Message, changed: Button | None = None) -> discord.ui.View:
    """A message's buttons and menu, to send again, perhaps with one button changed."""
    view = discord.ui.View.from_message(message, timeout=None)
    for button in view.children:
        if changed and isinstance(button, discord.ui.Button) and button.custom_id == changed.id:
            button.label = changed.label
    view.stop()
    return view


def _split(lines: list[str], gist: int, room: int) -> tuple[str, str]:
    """The plain content, and the rest. Each has what the other lacks, unless the very first row is too long."""
    rows = "\n".join(lines).split("\n")
    for count in range(sum(line.count("\n") + 1 for line in lines[:gist]), 0, -1):
        if length(head := "\n".join(rows[:count])) <= room:
            return head, "\n".join(rows[count:]).strip()
    opening = rows[0].replace("**", "").replace("`", "")[:_OPENING].rpartition(" ")[0]
    return f"{opening} …", "\n".join(rows)


def _embeds(text: str, tone: Tone, files: Sequence[Attachment]) -> list[discord.Embed]:
    embeds = [discord.Embed(description=text, colour=COLOURS[tone])] if text else []
    for picture in (file for file in files if file.alt):
        if not embeds or embeds[-1].image.url:
            embeds.append(discord.Embed(colour=COLOURS[tone]))
        embeds[-1].set_image(url=f"attachment://{picture.name}")
    return embeds


def payload(message: Message, pings: Pings | None = None, files: Sequence[Attachment] = ()) -> dict[str, Any]:
    """A notification shows only the plain content. So a short message is all content, and a long one opens with it."""
    shown = fitting(message.lines)
    row = list(message.buttons)
    lines = [line.text for line in message.lines[:shown]]
    if left := len(message.lines) - shown:
        lines.append(f"-# {left:,} more, less urgent" if message.buttons else f"-# {left:,} more")
        if message.more:
            row.append(buttons.more(buttons.press("more", *message.more, shown)))
    lines += [message.footer] if message.footer else []

    users = pings.users[:MOST_PINGS] if pings else ()
    roles = pings.roles[:MOST_PINGS] if pings else ()
    mentions = "".join([*(f" <@{each}>" for each in users), *(f" <@&{each}>" for each in roles)])
    room = min(_SHORT, _CONTENT - len(mentions) - length(message.call) - 1)
    plain = length("\n".join(lines)) <= room and not message.boxed and not any(file.alt for file in files)
    content, rest = _split(lines, len(lines) if plain else message.gist, room)
    first, newline, others = content.strip().partition("\n")
    content = f"{content.strip()}\n{message.call}{mentions}" if message.call else first + mentions + newline + others

    fields: dict[str, Any] = {"content": content}
    fields["embeds"] = _embeds(rest, message.tone, files)
    if row or message.menu:
        fields["view"] = _view(row, message.menu, message.last_menu)
    if files:
        fields["files"] = [discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in files]
    if mentions:
        fields["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(each) for each in users], roles=[discord.Object(each) for each in roles]
        )
    return fields
