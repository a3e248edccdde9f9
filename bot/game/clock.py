"""What happens with nobody asking: timed rounds, and the posts that are owed."""

from dataclasses import dataclass
from functools import partial

import msgspec
from msgspec.structs import replace

from bot.game.actions import real_time
from bot.game.audience.routing import post
from bot.game.context import Caller, pings_for
from bot.game.messages import Line, Message, Pings, Receipt
from bot.game.service import GameService
from bot.store.records import GameKey

LONGEST_GRACE_MS = 5 * 60 * 1000


@dataclass(frozen=True, slots=True)
class Outgoing:
    id: int
    channel_id: int
    nonce: str
    message: Message
    pings: Pings


async def tick(service: GameService, key: GameKey, now: float) -> None:
    """Play a timed round if one is still due, and queue its report in the same transaction."""
    async with service.store.transaction(key.guild_id) as ledger:
        record = await ledger.game(key.game_id)
        clock = record.clock if record else None
        caller = Caller(key.guild_id, 0, 0, now)
        if record and clock and clock.due_ms <= caller.now_ms + 1:
            action = partial(real_time.timed_round, clock=clock._replace(idle=0) if key in service.attended else clock)
            telling = await service.record(ledger, await service.context(record, caller), action)
            if not telling.unposted:
                await post(ledger, record, clock.channel_id, telling.public)
            service.attended.discard(key)
        else:
            ledger.rescheduled[key.game_id] = clock


async def resume(service: GameService, guild_id: int, now: float) -> list[GameKey]:
    """Put a server's clocks back on the schedule, and return the games with posts waiting.

    A round that fell due while the bot was away is not replayed: it gets its time again, five minutes at the most.
    Up to half of that is taken off, differently for each clock, or they would all fall together from then on.
    One that is due in more than its time, because the machine's clock was set back, gets just its time.
    """
    now_ms = int(now * 1000)
    async with service.store.transaction(guild_id) as ledger:
        for game_id, clock in (await ledger.clocks()).items():
            ledger.rescheduled[game_id] = clock
            if clock.due_ms < now_ms:
                grace = min(clock.every * 1000, LONGEST_GRACE_MS)
                grace -= clock.due_ms % (grace // 2)
                await ledger.set_clock(game_id, clock._replace(due_ms=now_ms + grace))
                await ledger.outdate_boards(game_id)
            elif clock.due_ms > (latest := now_ms + clock.every * 1000):
                await ledger.set_clock(game_id, clock._replace(due_ms=latest))
                await ledger.outdate_boards(game_id)
        await ledger.recall_stale_boards()
        return [GameKey(guild_id, game_id) for game_id in await ledger.games_with_posts()]


async def next_post(service: GameService, key: GameKey, done: Outgoing | None = None) -> Outgoing | None:
    """The oldest post that a game owes, after crossing off the one that is `done`."""
    async with service.store.transaction(key.guild_id) as ledger:
        if done:
            await ledger.drop_post(done.id)
        if not (found := await ledger.next_post(key.game_id)):
            return None
        message = msgspec.json.decode(found.body, type=Message)
        record = await ledger.game(key.game_id) if message.ping_players_of or message.ping_referees else None
    return Outgoing(
        found.id, found.channel_id, found.nonce, message, pings_for(message, record.people if record else [])
    )


async def tell_referee(service: GameService, key: GameKey, text: str) -> None:
    """At their next command, unless other news is waiting for them."""
    async with service.store.transaction(key.guild_id) as ledger:
        if (record := await ledger.game(key.game_id)) and not record.notice:
            await ledger.set_notice(record.id, text)


async def reply_lost(service: GameService, caller: Caller, receipt: Receipt, untold: list[Message]) -> None:
    """Owe the channel the public messages that a stored action's reply did not deliver.

    What was private cannot be posted, so a referee hears of it at their next command.
    """
    async with service.store.transaction(caller.guild_id) as ledger:
        if not (record := await ledger.game(receipt.key.game_id)):
            return
        owed = [] if caller.bot_lacks else untold
        as_found = replace(record, entry=receipt.entry - 1)  # so that undoing the action drops its post
        for message in owed:
            footer = f"{message.footer}\n-# <@{caller.user_id}>: Discord lost the reply, but this was done."
            await post(ledger, as_found, caller.channel_id, replace(message, footer=footer.strip()))
        missed = "Discord lost the reply to a referee's command, but it was carried out. `/history` has the result."
        if notice := record.notice or receipt.notice or (missed if receipt.by_referee and not owed else ""):
            await ledger.set_notice(record.id, notice)


async def cannot_post(service: GameService, key: GameKey, channel_id: int, why: str) -> None:
    """Give up on a channel: drop its posts, pause a clock that reports there, and tell the referee where possible."""
    async with service.store.transaction(key.guild_id) as ledger:
        if not (record := await ledger.game(key.game_id)):
            return
        await ledger.drop_posts_to(record.id, channel_id)
        text = f"The bot could not post in <#{channel_id}>: {why}. `/history` has what was missed."
        if record.clock and record.clock.channel_id == channel_id:
            await ledger.set_clock(record.id, None)
            await ledger.outdate_boards(record.id)
            text = f"⏸️ The clock is paused. {text} `/round auto` starts it again."
            if channel_id != record.channel_id:
                await post(ledger, record, record.channel_id, Message([Line(text)], tone="grave", ping_referees=True))
        await ledger.set_notice(record.id, record.notice or text)
