"""A list that may be longer than a message."""

from bot.game.messages import Line, Message
from bot.views import buttons
from bot.views.text import fitting


def page(lines: list[Line], start: int, verb: str, game_id: str, *arguments: object) -> Message:
    """The lines from `start` that fit, and a button for the rest, whose last argument is where they start."""
    start = start if start < len(lines) else 0
    end = start + fitting(lines[start:])
    more = [buttons.more(buttons.press(verb, game_id, *arguments, end))] if end < len(lines) else []
    return Message(lines[start:end], more)
