"""Send each button press, menu choice and form submission to the function that a cog declared for its verb.

An id holds all that its handler needs (see `bot.views.buttons`), so it works after any restart.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
import msgspec

from bot.errors import Refusal
from bot.runtime.respond import Interaction, refuse
from bot.views import buttons

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
OUT_OF_DATE = "That is from another version of Corpsman, so nothing was changed. /triage has fresh buttons."

_handlers: dict[str, tuple[Callable[..., Awaitable[None]], Callable[..., object] | None]] = {}


def pressed(verb: str, read: Callable[..., object] | None = None) -> Callable[[Handler], Handler]:
    """Declare what a verb does. The handler takes the interaction, the id's arguments, then what a menu picked.

    Each argument is converted to its annotation. Or `read` makes one of them all, and raises ValueError if it cannot.
    """

    def declare(handler: Handler) -> Handler:
        assert verb not in _handlers, f"two handlers for {verb}"
        _handlers[verb] = handler, read
        return handler

    return declare


def _converted(handler: Callable[..., object], arguments: list[str]) -> list[object]:
    signature = inspect.signature(handler)
    given = list(signature.bind(None, *arguments).arguments.items())[1:]
    return [msgspec.convert(text, signature.parameters[name].annotation, strict=False) for name, text in given]


async def on_interaction(interaction: Interaction) -> None:
    """discord.py routes only to the views and modals that it holds in memory, and it holds none of ours."""
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    data: Any = interaction.data
    verb, _, parts = buttons.parsed(data["custom_id"])
    parts += data.get("values", [])
    try:
        handler, read = _handlers[verb]
        arguments = [read(*parts)] if read else _converted(handler, parts)
    except (LookupError, TypeError, ValueError):
        await refuse(interaction, Refusal(OUT_OF_DATE))
    else:
        await handler(interaction, *arguments)
