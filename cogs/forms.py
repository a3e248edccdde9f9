"""Forms. Like a button's, a form's id holds all that its submission needs, so it outlives a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.errors import Refusal
from bot.game.actions import roster
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer
from bot.game.service import GameService
from bot.runtime.respond import DEFER_AFTER, Interaction, caller_of, respond
from bot.views.forms import LONGEST_TEXT, PREFIX, Form, modal
from bot.views.text import length

log = logging.getLogger(__name__)

_TRIMMED = 4  # room for white space lost at the end of a text that was cut at the limit

Values = dict[str, list[str]]  # by field: the one text typed, or the choices picked; empty if it was left blank
Submission = Callable[..., Awaitable[Answer]]  # service, caller, values, then the arguments in the form's id


async def _unknown(_service: GameService, _caller: Caller, *_: object) -> Answer:
    raise Refusal("That form is from another version of Corpsman. Open it again.")


async def _paste(service: GameService, caller: Caller, values: Values) -> Answer:
    text = "".join(values["blocks"])
    if length(text) >= LONGEST_TEXT - _TRIMMED:
        raise Refusal(
            f"That fills the form's {LONGEST_TEXT:,} characters, so its end may be cut off. Nobody was added. "
            "Paste fewer at a time, or attach a .txt file to /game roster."
        )
    return await service.act(caller, lambda ctx: roster.paste(ctx, text))


SUBMISSIONS: dict[str, Submission] = {"paste": _paste}


async def _built(interaction: Interaction, build: Callable[[GameContext], Form], game_id: str | None) -> Form:
    """A form cannot follow a deferral, so one that is not ready in time is given up."""
    caller = caller_of(interaction, game_id)

    async def look() -> Form:
        with interaction.client.throttle.admit(caller.guild_id, caller.user_id):
            return await interaction.client.service.glance(caller, build)

    try:
        async with asyncio.timeout(DEFER_AFTER):
            return await asyncio.shield(look())
    except TimeoutError:
        raise Refusal("This game is busy, so the form could not open in time. Try again in a moment.") from None


async def open_form(interaction: Interaction, build: Callable[[GameContext], Form], game_id: str | None = None) -> None:
    """Answer a command or button with a form. `build` may refuse, which spares people typing in vain."""
    try:
        form = await _built(interaction, build, game_id)
    except Exception as error:
        failed: asyncio.Future[Answer] = asyncio.Future()
        failed.set_exception(error)
        await respond(interaction, lambda _: failed)
        return
    try:
        await interaction.response.send_modal(modal(form))
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Server %s: a form was lost (%s)", interaction.guild_id, type(error).__name__)


def _values(components: list[Any]) -> Values:
    fields = [label["component"] for label in components if "component" in label]
    return {field["custom_id"]: list(filter(None, field.get("values") or [field.get("value")])) for field in fields}


class Forms(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """discord.py routes a submission only to a modal that it still holds in memory, and it holds none of ours."""
        data: Any = interaction.data
        if interaction.type is not discord.InteractionType.modal_submit or not data["custom_id"].startswith(PREFIX):
            return
        verb, game_id, *arguments = data["custom_id"].removeprefix(PREFIX).split(":")
        submit = SUBMISSIONS.get(verb, _unknown)
        service = interaction.client.service
        values = _values(data["components"])
        await respond(interaction, lambda caller: submit(service, caller, values, *arguments), game_id)
