"""/board."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.game.background import boards
from bot.game.context import Caller
from bot.game.messages import Answer
from bot.runtime.discord_errors import FAILED, TOO_MANY_PINS, code_of, why_closed
from bot.runtime.options import options
from bot.runtime.respond import Interaction, respond
from bot.store.records import Board
from bot.views import board as view
from bot.views import replies


async def _pinned(interaction: Interaction, board: discord.Message) -> str:
    if isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel):
        return "It is **not pinned**: the chat of a voice channel has no pins."
    may = interaction.app_permissions
    needed = {"Pin Messages": may.pin_messages, "Read Message History": may.read_message_history}
    if lacks := [name for name, granted in needed.items() if not granted]:
        return f"It is **not pinned**: the bot lacks {' and '.join(lacks)} here. You can pin it yourself."
    interaction.client.traffic.count()
    try:
        await board.pin()
    except FAILED as error:
        why = "this channel has its 250 pins" if code_of(error) == TOO_MANY_PINS else "Discord did not take the pin"
        return f"It is **not pinned**: {why}."
    return "It is among the channel's pins."


async def _open(interaction: Interaction, caller: Caller) -> Answer:
    client = interaction.client
    overview, reports = await client.service.look(
        caller, lambda ctx: (boards.first_draft(ctx), ctx.game.settings.reports)
    )
    try:
        sent = await client.board_updater.post(caller.guild_id, caller.channel_id, view.message(overview))
    except FAILED as error:
        why = why_closed(error)
        raise Refusal(f"The bot could not post the board: {why or 'Discord did not take it'}. Try again.") from None
    board = Board(sent.id, overview.header.game_id, caller.channel_id, caller.parent_id, overview.full)
    await boards.add(client.service, caller.guild_id, board)
    text = f"The board is up, and will keep itself true. {await _pinned(interaction, sent)}"
    if reports == "every_round":
        text += "\n-# `/game settings reports:changes` leaves quiet rounds to the board."
    return replies.plain(text)


class Boards(commands.Cog):
    @app_commands.command(description="Pin one message that always shows how the fight stands (referee)")
    @options(close="Take this channel's board down")
    async def board(self, interaction: Interaction, close: bool = False) -> None:
        async def work(caller: Caller) -> Answer:
            if not close:
                return await _open(interaction, caller)
            await boards.close(interaction.client.service, caller)
            return replies.plain("The board is closed, and its message is being removed.")

        await respond(interaction, work)
