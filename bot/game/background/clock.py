"""What happens with nobody asking: timed rounds, and putting clocks back on the schedule."""

from collections.abc import Callable
from functools import partial

from bot.game.actions import real_time
from bot.game.audience.reminders import Reminder, reminder_of
from bot.game.audience.routing import post
from bot.game.context import Caller
from bot.game.messages import Message
from bot.game.service import GameService
from bot.store.records import GameKey

LONGEST_GRACE_MS = 5 * 60 * 1000


async def tick(service: GameService, key: GameKey, now: float) -> None:
    """Play a timed round if one is still due, and queue its report in the same transaction."""
    async with service.store.transaction(key.guild_id) as queries:
        record = await queries.game(key.game_id)
        clock = record.clock if record else None
        caller = Caller(key.guild_id, 0, 0, now)
        if record and clock and clock.due_ms <= caller.now_ms + 1:
            action = partial(real_time.timed_round, clock=clock._replace(idle=0) if key in service.attended else clock)
            narration = await service.record(queries, await service.context(record, caller), action)
            if not narration.unposted:
                report = narration.public
                report.silent = not (report.tone == "grave" or report.ping_players_of or report.ping_referees)
                await post(queries, record, clock.channel_id, report)
            service.attended.discard(key)
        else:
            queries.rescheduled[key.game_id] = clock


async def remind(
    service: GameService, key: GameKey, now: float, due_ms: int, narrate: Callable[[Reminder], Message]
) -> None:
    """Call once more on those who are awaited, if the same round is still to fall at `due_ms`."""
    async with service.store.transaction(key.guild_id) as queries:
        record = await queries.game(key.game_id)
        if not record or not record.clock or record.clock.due_ms != due_ms:
            return
        ctx = await service.context(record, Caller(key.guild_id, 0, 0, now))
        message = await service.work(key.guild_id, lambda: narrate(found) if (found := reminder_of(ctx)) else None)
        if message:
            await post(queries, record, record.clock.channel_id, message)


async def resume(service: GameService, guild_id: int, now: float) -> list[GameKey]:
    """Put a server's clocks back on the schedule, and return the games with posts waiting.

    A round that fell due while the bot was away is not replayed: it gets its time again, five minutes at the most.
    Up to half of that is taken off, differently for each clock, or they would all fall together from then on.
    One that is due in more than its time, because the machine's clock was set back, gets just its time.
    """
    now_ms = int(now * 1000)
    async with service.store.transaction(guild_id) as queries:
        for game_id, clock in (await queries.clocks()).items():
            queries.rescheduled[game_id] = clock
            if clock.due_ms < now_ms:
                grace = min(clock.every * 1000, LONGEST_GRACE_MS)
                grace -= clock.due_ms % (grace // 2)
                await queries.set_clock(game_id, clock._replace(due_ms=now_ms + grace))
                await queries.outdate_boards(game_id)
            elif clock.due_ms > (latest := now_ms + clock.every * 1000):
                await queries.set_clock(game_id, clock._replace(due_ms=latest))
                await queries.outdate_boards(game_id)
        await queries.recall_stale_boards()
        return [GameKey(guild_id, game_id) for game_id in await queries.games_with_posts()]
