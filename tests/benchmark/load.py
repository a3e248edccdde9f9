"""Many servers, some of them on a fast clock."""

import asyncio
import time

from tests.benchmark.games import Maker
from tests.standin import StandIn, User, launch, until

SERVERS = 2_500
CLOCKS = 300
PERIOD = 12
ROUNDS = 5


async def measure(folder):
    """How late each report was, in seconds, and the process's peak resident bytes."""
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

        async with launch(discord, env={"DATA_DIR": folder}) as bot:
            started, begin = {}, time.time()
            for n, channel in enumerate(timed):  # evenly through one period, as unrelated groups would be
                await asyncio.sleep(max(0, begin + n * PERIOD / CLOCKS - time.time()))
                started[channel] = time.time()
                assert "clock is running" in (await discord.slash(channel, user, "round auto", every=f"{PERIOD}s")).text
            await until(lambda: all(len(channel.messages) >= ROUNDS for channel in timed), (ROUNDS + 3) * PERIOD)
            peak = bot.resident_bytes(peak=True)

    late = []
    for channel in timed:
        for n, report in enumerate(channel.messages[:ROUNDS], 1):
            assert f"**Round {n + 2}**" in report.text, report.text
            late.append(report.wall_time - (started[channel] + n * PERIOD))
    return sorted(late), peak
