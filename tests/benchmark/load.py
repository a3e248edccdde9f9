"""Many servers, some of them on a fast clock with a board."""

import asyncio
import time

from tests.benchmark.games import Maker
from tests.runtime.games import resumed, rounds_in
from tests.support.standin import StandIn, User, launch, until

SERVERS = 2_500
CLOCKS = 300
PERIOD = 12
ROUNDS = 5


def _shown_at(channel, tick):
    """When the board first showed this timed round or a later one."""
    return next(
        (edit.wall_time for edit in channel.messages[0].edits if rounds_in([edit.content])[0] >= tick + 2), None
    )


async def measure(folder):
    """How late each report was and each board's edit, in seconds; the peak resident bytes; and the cores in use."""
    user = User("referee")
    async with StandIn() as discord:
        maker = Maker(folder, user)
        channels = [discord.add_guild().channel for _ in range(SERVERS)]
        timed = channels[:CLOCKS]
        for n, channel in enumerate(channels):
            if n < CLOCKS:
                await maker.fight(channel, ("morrow", "twilight")[n % 2], 4, raiders=6)
            else:
                await maker.empty(channel)
        await maker.service.store.close()

        async with launch(discord, env={"DATA_DIR": folder, "BACKUP_DAYS": None}) as bot:  # every server is due a copy
            await resumed(bot)
            for channel in timed:
                await discord.slash(channel, user, "board")
                await asyncio.sleep(0.05)  # a board and its pin are two requests
            await until(lambda: all(channel.messages and channel.messages[0].pinned for channel in timed))
            started = {}
            begin = time.time()
            for n, channel in enumerate(timed):  # evenly through one period, as unrelated groups would be
                await asyncio.sleep(max(0, begin + n * PERIOD / CLOCKS - time.time()))
                started[channel] = time.time()
                reply = await discord.slash(channel, user, "round auto", every=f"{PERIOD}s")
                assert "clock is running" in reply.text, reply
            spent, since = bot.processor_seconds(), time.time()
            await until(
                lambda: all(len(channel.messages) > ROUNDS and _shown_at(channel, ROUNDS) for channel in timed),
                (ROUNDS + 3) * PERIOD,
            )
            busy = (bot.processor_seconds() - spent) / (time.time() - since)
            peak = bot.resident_bytes(peak=True)

    late = []
    behind = []
    for channel in timed:
        for n, report in enumerate(channel.messages[1 : ROUNDS + 1], 1):
            assert f"**Round {n + 2}**" in report.text, report.text
            late.append(report.wall_time - (started[channel] + n * PERIOD))
            behind.append(_shown_at(channel, n) - (started[channel] + n * PERIOD))
    return sorted(late), sorted(behind), peak, busy
