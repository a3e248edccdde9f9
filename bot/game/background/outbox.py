"""The posts that a game owes its channels, and what to do when one cannot be made."""

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from bot.game.audience.routing import post
from bot.game.context import Caller, pings_for
from bot.game.messages import Line, Message, Pings, Receipt
from bot.game.service import GameService, store_clock
from bot.store.records import GameKey


@dataclass(frozen=True, slots=True)
class Outgoing:
    id: int
    channel_id: int
    nonce: str
    message: Message
    pings: Pings


async def next_post(service: GameService, key: GameKey, done: Outgoing | None = None) -> Outgoing | None:
    """The oldest post that a game owes, after crossing off the one that is `done`."""
    async with service.store.transaction(key.guild_id) as queries:
        if done:
            await queries.drop_post(done.id)
        if not (found := await queries.next_post(key.game_id)):
            return None
        message = msgspec.json.decode(found.body, type=Message)
        record = await queries.game(key.game_id) if message.ping_players_of or message.ping_referees else None
    return Outgoing(
        found.id, found.channel_id, found.nonce, message, pings_for(message, record.people if record else [])
    )


async def tell_referee(service: GameService, key: GameKey, text: str) -> None:
    """At their next command, unless other news is waiting for them."""
    async with service.store.transaction(key.guild_id) as queries:
        if (record := await queries.game(key.game_id)) and not record.notice:
            await queries.set_notice(record.id, text)


async def reply_lost(service: GameService, caller: Caller, receipt: Receipt, untold: list[Message]) -> None:
    """Owe the channel the public messages that a stored action's reply did not deliver.

    What was private cannot be posted, so a referee hears of it at their next command.
    """
    async with service.store.transaction(caller.guild_id) as queries:
        if not (record := await queries.game(receipt.key.game_id)):
            return
        owed = [] if caller.bot_lacks else untold
        as_found = replace(record, entry=receipt.entry - 1)  # so that undoing the action drops its post
        for message in owed:
            footer = f"{message.footer}\n-# <@{caller.user_id}>: Discord lost the reply, but this was done."
            await post(queries, as_found, caller.channel_id, replace(message, footer=footer.strip()))
        missed = "Discord lost the reply to a referee's command, but it was carried out. `/history` has the result."
        if notice := record.notice or receipt.notice or (missed if receipt.by_referee and not owed else ""):
            await queries.set_notice(record.id, notice)


async def cannot_post(service: GameService, key: GameKey, channel_id: int, why: str) -> None:
    """Give up on a channel: drop its posts, pause a clock that reports there, and tell the referee where possible."""
    async with service.store.transaction(key.guild_id) as queries:
        if not (record := await queries.game(key.game_id)):
            return
        await queries.drop_posts_to(record.id, channel_id)
        text = f"The bot could not post in <#{channel_id}>: {why}. `/history` has what was missed."
        if record.clock and record.clock.channel_id == channel_id:
            ctx = await service.context(record, Caller(key.guild_id, channel_id, 0, 0))
            ctx.stop_clock()
            await store_clock(queries, ctx)
            text = f"⏸️ The clock is paused. {text} `/round auto` starts it again."
            if channel_id != record.channel_id:
                await post(queries, record, record.channel_id, Message([Line(text)], tone="grave", ping_referees=True))
        await queries.set_notice(record.id, record.notice or text)
