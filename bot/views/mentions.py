"""Make the commands that a message names tappable."""

import re

from msgspec.structs import replace

from bot.game.messages import Message

# A name in backticks, or a bare one. What a user typed stands in quotation marks, and is passed over.
_NAMED = re.compile(r"“[^”]*”|`/([a-z ]+)`|`[^`]*`|(?<!\S)/([a-z]+(?: [a-z]+)?)\b")
_OPTION = re.compile(r" [a-z\\_]+:\S")


def tappable(message: Message, command_ids: dict[str, int]) -> Message:
    """An example with options stays as it is, since a tap would fill in only its name."""

    def mention(found: re.Match[str]) -> str:
        bare = found[2] or ""
        for name in (found[1], bare, bare.partition(" ")[0]):
            if name in command_ids and not (bare and _OPTION.match(found.string, found.start(2) + len(name))):
                return f"</{name}:{command_ids[name]}>{bare[len(name) :]}"
        return found[0]

    lines = [replace(line, text=_NAMED.sub(mention, line.text)) for line in message.lines]
    return replace(message, lines=lines, footer=_NAMED.sub(mention, message.footer))
