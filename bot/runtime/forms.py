"""Open a form, and read what was filled in. Its submission is routed as a press is."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.errors import Refusal
from bot.game.context import Caller
from bot.runtime.discord_errors import FAILED
from bot.runtime.respond import DEFER_AFTER, Interaction, caller_of, refuse
from bot.views.forms import Form, modal

log = logging.getLogger(__name__)


async def _built(interaction: Interaction, build: Callable[[Caller], Awaitable[Form]]) -> Form:
    """A form cannot follow a deferral, so one that is not ready in time is given up."""
    caller = caller_of(interaction)

    async def look() -> Form:
        with interaction.client.throttle.admit(caller.guild_id, caller.user_id):
            return await build(caller)

    try:
        async with asyncio.timeout(DEFER_AFTER):
            return await asyncio.shield(look())
    except TimeoutError:
        raise Refusal("This game is busy, so the form could not open in time. Try again in a moment.") from None


async def open_form(interaction: Interaction, build: Callable[[Caller], Awaitable[Form]]) -> None:
    """Answer a command or button with a form. `build` may refuse, which spares people typing in vain."""
    try:
        form = await _built(interaction, build)
    except Exception as error:
        await refuse(interaction, error)
        return
    try:
        await interaction.response.send_modal(modal(form, interaction.id))
    except FAILED as error:
        log.warning("Server %s: a form was lost (%s)", interaction.guild_id, type(error).__name__)


def picked(interaction: discord.Interaction[Any], key: str) -> list[str]:
    """The choices made in one field of a submitted form. It is empty if the field was left blank, or not shown."""
    data: Any = interaction.data
    for label in data["components"]:
        if (field := label.get("component")) and field["custom_id"] == key:
            return list(filter(None, field.get("values") or [field.get("value")]))
    return []


def typed(interaction: discord.Interaction[Any], key: str) -> str:
    """The text of one field, or its one choice."""
    return next(iter(picked(interaction, key)), "")
