"""A small game's replies, while other servers give the bot the most work that they can."""

import asyncio
import itertools
import statistics
import time

from tests.benchmark.games import Maker
from tests.support.standin import StandIn, User, launch, until

WORST_REPLY = 0.25  # seconds
ANSWER_WITHIN = 10
SERVERS = 6
SECONDS = 4  # of each load
PAUSE = 0.05  # between the neighbour's commands
FLOOD = 500
GAP = 0.004  # between a flood's commands
TURNS = [("damage", {"character": "Casualty 0", "amount": "1", "location": "right_leg"}), ("triage", {})]
TURNS += [("round next", {}), ("undo", {}), ("undo", {})]


class Load:
    def __init__(self, discord, user):
        self.discord = discord
        self.user = user
        self.waits = [0]
        self.refused = 0

    async def send(self, channel, command, **options):
        """Whether it was carried out. A refusal is an answer, and a deferral is not."""
        reply = await self.discord.slash(channel, self.user, command, **options)
        if reply.deferred:
            await until(lambda: reply.edits, 6 * ANSWER_WITHIN)
        self.waits.append(time.perf_counter() - reply.dispatched_at)
        self.refused += (refused := "🚫" in reply.message.text)
        return not refused

    async def nothing(self, _channels):
        await asyncio.sleep(SECONDS)

    async def skips(self, channels):
        async def again_and_again(channel):
            while time.perf_counter() < end:
                if await self.send(channel, "round skip", duration="52w", force=True):
                    await self.send(channel, "undo")

        end = time.perf_counter() + SECONDS
        await asyncio.gather(*map(again_and_again, channels))

    async def _flood(self, send):
        async with asyncio.TaskGroup() as sent:
            for _ in range(FLOOD):
                sent.create_task(send())
                await asyncio.sleep(GAP)

    async def commands(self, channels):
        await self._flood(lambda: self.send(channels[0], "triage"))

    async def keystrokes(self, channels):
        async def press():
            reply = await self.discord.autocomplete(channels[0], self.user, "status", "character")
            self.waits.append(reply.seconds)
            self.refused += not reply.choices

        await self._flood(press)


LOADS = {
    "idle": Load.nothing,
    f"{SERVERS} servers skipping": Load.skips,
    f"{FLOOD} commands": Load.commands,
    f"{FLOOD} autocompletes": Load.keystrokes,
}


async def measure(folder):
    """Rows of (load, the neighbour's median and worst seconds, the load's slowest answer, its refusals)."""
    neighbour, stranger, rows = User("neighbour"), User("stranger"), []
    async with StandIn() as discord:
        maker = Maker(folder, neighbour)
        small = await maker.fight(discord.add_guild().channel, "twilight", 4)
        maker.user = stranger
        crowded = [
            await maker.fight(discord.add_guild().channel, "twilight", 198, staunched=True) for _ in range(SERVERS)
        ]
        await maker.service.close()
        turns = itertools.cycle(TURNS)

        async def turn():
            command, options = next(turns)
            reply = await discord.slash(small, neighbour, command, **options)
            assert "🚫" not in reply.text, reply.text
            await asyncio.sleep(PAUSE)
            return reply.seconds

        async with launch(discord, env={"DATA_DIR": folder}):
            for _ in TURNS:  # to warm up
                await turn()
            for title, make in LOADS.items():
                load, times = Load(discord, stranger), []
                loading = asyncio.create_task(make(load, crowded))
                while not loading.done():
                    times.append(await turn())
                await loading
                rows.append((title, statistics.median(times), max(times), max(load.waits), load.refused))
    return rows
