"""From an interaction to a caller, and from an answer back to Discord. Commands and buttons both come through here."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import discord
from msgspec.structs import replace

from bot.errors import Refusal
from bot.game.background import outbox
from bot.game.background.boards import BoardKey
from bot.game.boundaries import Action
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer, Message
from bot.readers import uploads
from bot.runtime.background import now
from bot.runtime.discord_errors import ALREADY_ACKNOWLEDGED, FAILED, LOST
from bot.runtime.host import Host
from bot.views import buttons, replies
from bot.views.mentions import tappable
from bot.views.payload import controls_of, payload

log = logging.getLogger(__name__)

T = TypeVar("T")
Interaction = discord.Interaction[Host]
Handler = Callable[[Caller], Awaitable[Answer]]
DEFER_AFTER = 2.0  # Discord voids an interaction that has had no response for 3 seconds
LATE = 1.5  # seconds old on arrival, from which it may be void already, and is acknowledged before anything is done
DEFER_RETRIES = 2
SLOW_UPLOAD = 100_000  # bytes of files, whose upload would count against those 3 seconds
APOLOGY = "Corpsman hit a fault of its own, and has logged it. Check /history before you repeat the command."


def _lacks(interaction: Interaction) -> tuple[str, ...]:
    """What the bot would need in order to post here. Replies need none of it."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if not guild:
        return ("a place in this server (only its commands were installed: use the invite link that it prints)",)
    may = interaction.app_permissions
    needed = {"View Channel": may.view_channel}
    if isinstance(thread := interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = may.send_messages_in_threads
        if thread.is_private() and not may.manage_threads:  # the gateway tells only its members of such a thread
            needed["a place in this private thread (@mention it to add it)"] = bool(guild.get_thread(thread.id))
    else:
        needed["Send Messages"] = may.send_messages
    needed["Embed Links"] = may.embed_links
    return tuple(name for name, granted in needed.items() if not granted)


def caller_of(interaction: Interaction) -> Caller:
    user = interaction.user
    if not interaction.guild_id or not interaction.channel_id or not isinstance(user, discord.Member):
        raise Refusal("Corpsman keeps games in servers, not in direct messages. Use this in your game's channel.")
    data: Any = interaction.data
    _, game_id, _ = buttons.parsed(data.get("custom_id", ""))
    return Caller(
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        user_id=user.id,
        now=now(),
        parent_id=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None,
        # `Member.roles` goes through the cache, which lacks a server that installed only the commands.
        roles=frozenset([*user._roles, interaction.guild_id]),
        manager=interaction.permissions.manage_guild,
        bot_lacks=_lacks(interaction),
        game_id=game_id or None,
        message_id=interaction.message.id if interaction.message else None,
    )


async def _answer(interaction: Interaction, work: Handler) -> Answer:
    try:
        caller = caller_of(interaction)
        with_file = any(isinstance(value, discord.Attachment) for _, value in interaction.namespace)
        with interaction.client.throttle.admit(caller.guild_id, caller.user_id, with_file=with_file):
            return await work(caller)
    except Refusal as refusal:
        return replies.refusal(refusal)
    except Exception:
        name = interaction.command.qualified_name if interaction.command else "a button"
        log.exception("Server %s: %s failed", interaction.guild_id, name)
        return replies.refusal(Refusal(APOLOGY))


async def _delivered(interaction: Interaction, sending: Awaitable[object]) -> bool:
    try:
        await sending
    except discord.HTTPException as error:
        log.warning("Server %s: a reply was refused: %d, code %d", interaction.guild_id, error.status, error.code)
        return error.code == ALREADY_ACKNOWLEDGED  # this was a retry, and the first try had arrived
    except LOST as error:
        log.warning("Server %s: a reply was lost (%s)", interaction.guild_id, type(error).__name__)
        return False
    return True


async def _defer(interaction: Interaction) -> bool:
    """A press shows nothing. A command thinks privately, as its answer may be a secret or a refusal.

    The library does not retry a request whose answer is lost, so this does: only then is it known to have arrived.
    """

    async def until_answered() -> object:
        defer = partial(interaction.response.defer, ephemeral=True, thinking=not interaction.message)
        for _ in range(DEFER_RETRIES):
            with contextlib.suppress(*LOST):
                return await defer()
        return await defer()

    return await _delivered(interaction, until_answered())


def _as_edit(fields: dict[str, Any]) -> dict[str, Any]:
    return {"view": None, "attachments": fields.pop("files", []), **fields}


async def _reply(interaction: Interaction, answer: Answer, deferred: bool, in_place: bool) -> None:
    message = tappable(answer.message, interaction.client.command_ids) if answer.tappable else answer.message
    fields = payload(message, answer.pings, answer.files)
    pressed = interaction.message
    edit = interaction.edit_original_response if deferred else interaction.response.edit_message
    if pressed and answer.relabelled:
        await edit(view=controls_of(pressed, answer.relabelled))
        await interaction.followup.send(**fields, ephemeral=True)
    elif answer.redraws or ((in_place or answer.no_news) and answer.private and pressed and pressed.flags.ephemeral):
        await edit(**_as_edit(fields))
    elif not deferred:
        await interaction.response.send_message(**fields, ephemeral=answer.private)
    elif pressed:
        await interaction.followup.send(**fields, ephemeral=answer.private)
    elif answer.private:
        await edit(**_as_edit(fields))
    else:
        # A follow-up would only fill the private placeholder, so that is filled first, and goes once it has served.
        await edit(content="…")
        await interaction.followup.send(**fields)
        await _delivered(interaction, interaction.delete_original_response())


async def _reply_as_allowed(interaction: Interaction, answer: Answer, deferred: bool, in_place: bool) -> None:
    """Discord's docs leave it unclear whether a reply needs Attach Files. A card is whole without its pictures."""
    try:
        await _reply(interaction, answer, deferred, in_place)
    except discord.Forbidden:
        if not any(file.alt for file in answer.files):
            raise
        await _reply(interaction, replace(answer, files=[]), deferred, in_place)


async def _send(interaction: Interaction, answer: Answer, deferred: bool, in_place: bool) -> None:
    """The reply and what follows it. If one is lost, so are the rest, and the outbox takes over."""
    for_the_table = [answer.for_the_table] if answer.for_the_table else []
    if not await _delivered(interaction, _reply_as_allowed(interaction, answer, deferred, in_place)):
        return await _make_good(interaction, answer, for_the_table if answer.private else [answer.message])
    for message in [*for_the_table, *answer.asides]:
        public = message is answer.for_the_table
        if not await _delivered(interaction, interaction.followup.send(**payload(message), ephemeral=not public)):
            return await _make_good(interaction, answer, [message] if public else [])
    return None


async def _make_good(interaction: Interaction, answer: Answer, untold: list[Message]) -> None:
    if answer.receipt:
        with contextlib.suppress(Refusal):  # a storage fault, which the store has logged
            await outbox.reply_lost(interaction.client.service, caller_of(interaction), answer.receipt, untold)
        interaction.client.outbox_sender.wake(answer.receipt.key)


async def _clear_menu(interaction: Interaction) -> None:
    """Edit a refused choice away: a client sends nothing if it is picked again (discord-api-docs #4801)."""
    message = interaction.message
    if "values" in (interaction.data or {}) and message and not message.flags.ephemeral:
        interaction.client.traffic.count()
        await _delivered(interaction, message.edit(view=controls_of(message)))
        interaction.client.board_updater.overwritten(BoardKey(interaction.guild_id or 0, message.id))


async def respond(interaction: Interaction, work: Handler, *, in_place: bool = False) -> None:
    """Do the work, once, and send its answer or its refusal. `in_place` lets it replace the private message pressed."""
    client = interaction.client
    if client.arrivals.is_repeat(interaction.id):
        return
    client.task_set.adopt_current()
    age = client.arrivals.age(interaction.id)
    deferred = age >= LATE
    if deferred:
        if not await _defer(interaction):
            return  # its sender has been told that it failed, so it must not happen
        client.arrivals.was_in_time(interaction.id)

    deferrals: list[asyncio.Task[bool]] = []

    def defer_if_need_be() -> None:
        if not deferred:
            deferrals.append(asyncio.create_task(_defer(interaction)))

    timer = asyncio.get_running_loop().call_later(DEFER_AFTER - age, defer_if_need_be)
    answer = await _answer(interaction, work)
    timer.cancel()
    try:
        for deferral in deferrals:
            await deferral
        # Even one that seemed to fail may have arrived, and a first response after it would pass for delivered.
        deferred |= bool(deferrals)
        if not deferred and sum(len(file.data) for file in answer.files) > SLOW_UPLOAD:
            deferred = True
            await _defer(interaction)
        await _send(interaction, answer, deferred, in_place)
        if not answer.receipt:
            await _clear_menu(interaction)
    finally:
        if interaction.guild_id and interaction.message and (answer.redraws or answer.relabelled):
            client.board_updater.overwritten(BoardKey(interaction.guild_id, interaction.message.id))
        if answer.posted:
            client.outbox_sender.wake(answer.posted)


async def refuse(interaction: Interaction, error: Exception) -> None:
    """Answer as if the work had raised this."""

    async def work(_: Caller) -> Answer:
        raise error

    await respond(interaction, work)


async def act(interaction: Interaction, action: Action) -> None:
    await respond(interaction, lambda caller: interaction.client.service.act(caller, action))


async def look(interaction: Interaction, query: Callable[[GameContext], Answer]) -> None:
    await respond(interaction, lambda caller: interaction.client.service.show(caller, query))


async def suggest(interaction: Interaction, query: Callable[[GameContext], list[T]]) -> list[T]:
    """Autocomplete cannot refuse, so whatever would be refused gets no suggestions."""
    try:
        caller = caller_of(interaction)
        with interaction.client.typing_throttle.admit(caller.guild_id, caller.user_id):
            return await interaction.client.service.glance(caller, query)
    except Refusal:
        return []


async def download(file: discord.Attachment) -> bytes:
    uploads.require_size(file.size)
    try:
        return await file.read()
    except FAILED:
        raise Refusal("Discord did not hand over that file. Attach it again.") from None
