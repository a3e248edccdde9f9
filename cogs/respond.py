"""From an interaction to a caller, and from an answer back to Discord. Commands and buttons both come through here."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

from bot.errors import Refusal
from bot.game.context import Caller, GameContext
from bot.game.files import uploads
from bot.game.messages import Answer, Line, Message
from bot.game.service import Action
from bot.views import replies
from bot.views.payload import payload
from cogs.host import Host

log = logging.getLogger(__name__)

T = TypeVar("T")
Interaction = discord.Interaction[Host]
Handler = Callable[[Caller], Awaitable[Answer]]
DEFER_AFTER = 2.0  # Discord voids an interaction that has had no response for 3 seconds
APOLOGY = "Corpsman hit a fault of its own, and has logged it. Check /history before you repeat the command."


def caller_of(interaction: Interaction, game_id: str | None = None) -> Caller:
    user, channel = interaction.user, interaction.channel
    if not interaction.guild_id or not interaction.channel_id or not isinstance(user, discord.Member):
        raise Refusal("Corpsman keeps games in servers, not in direct messages. Use this in your game's channel.")
    thread = channel if isinstance(channel, discord.Thread) else None
    may = interaction.app_permissions
    needed = {
        "View Channel": may.view_channel,
        "Send Messages in Threads" if thread else "Send Messages": may.send_messages_in_threads
        if thread
        else may.send_messages,
        "Embed Links": may.embed_links,
    }
    return Caller(
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        user_id=user.id,
        now=discord.utils.utcnow().timestamp(),
        parent_id=thread.parent_id if thread else None,
        roles=frozenset(role.id for role in user.roles),
        manager=interaction.permissions.manage_guild,
        bot_lacks=tuple(name for name, granted in needed.items() if not granted),
        game_id=game_id,
    )


async def _answer(interaction: Interaction, work: Handler, game_id: str | None) -> Answer:
    try:
        return await work(caller_of(interaction, game_id))
    except Refusal as refusal:
        return replies.refusal(refusal)
    except Exception:
        name = interaction.command.qualified_name if interaction.command else "a button"
        log.exception("Server %s: %s failed", interaction.guild_id, name)
        return replies.refusal(Refusal(APOLOGY))


def _as_edit(fields: dict[str, Any]) -> dict[str, Any]:
    return {"view": None, "attachments": fields.pop("files", []), **fields}


async def _send(interaction: Interaction, answer: Answer, in_place: bool) -> None:
    fields = payload(answer.message, answer.pings, answer.files)
    if interaction.response.is_done():
        # The deferral was private, and its visibility cannot change.
        first = fields if answer.private else payload(Message([Line("Done.")]))
        await interaction.edit_original_response(**_as_edit(first))
        if not answer.private:
            await interaction.followup.send(**fields)
    elif in_place and answer.private and interaction.message and interaction.message.flags.ephemeral:
        await interaction.response.edit_message(**_as_edit(fields))
    else:
        await interaction.response.send_message(**fields, ephemeral=answer.private)
    if answer.for_the_table:
        await interaction.followup.send(**payload(answer.for_the_table))
    for aside in answer.asides:
        await interaction.followup.send(**payload(aside), ephemeral=True)


async def respond(
    interaction: Interaction, work: Handler, game_id: str | None = None, *, in_place: bool = False
) -> None:
    """Do the work and send its answer, or its refusal. `in_place` lets it replace the private message pressed."""
    interaction.client.chores.adopt_current()
    deferrals: list[asyncio.Task[Any]] = []
    timer = asyncio.get_running_loop().call_later(
        DEFER_AFTER,
        lambda: deferrals.append(asyncio.create_task(interaction.response.defer(ephemeral=True, thinking=True))),
    )
    answer = await _answer(interaction, work, game_id)
    timer.cancel()
    try:
        for deferral in deferrals:
            await deferral
        await _send(interaction, answer, in_place)
    except discord.HTTPException as error:
        log.warning("Server %s: a reply was refused: %d, code %d", interaction.guild_id, error.status, error.code)
    except (aiohttp.ClientError, OSError) as error:
        log.warning("Server %s: a reply was lost (%s)", interaction.guild_id, type(error).__name__)
    finally:
        if answer.posted:
            interaction.client.courier.wake(answer.posted)


async def act(interaction: Interaction, action: Action, *, heavy: bool = False) -> None:
    await respond(interaction, lambda caller: interaction.client.service.act(caller, action, heavy=heavy))


async def look(interaction: Interaction, query: Callable[[GameContext], Answer]) -> None:
    await respond(interaction, lambda caller: interaction.client.service.show(caller, query))


async def suggest(interaction: Interaction, query: Callable[[GameContext], list[T]]) -> list[T]:
    """Autocomplete cannot refuse, so whatever would be refused gets no suggestions."""
    try:
        return await interaction.client.service.look(caller_of(interaction), query)
    except Refusal:
        return []


async def download(file: discord.Attachment) -> bytes:
    uploads.require_size(file.size)
    try:
        return await file.read()
    except (discord.HTTPException, OSError):
        raise Refusal("Discord did not hand over that file. Attach it again.") from None
