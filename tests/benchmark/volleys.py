"""Foes attack against the floor: six bandits fire on four players, and the round ends in the same reply."""

import math
import statistics

from tests.support.standin import FLOOR, StandIn, User, launch

LIMIT = 40  # times the floor, at the median
FIGHTS = 20
ROUNDS = 3  # of each, unless a red boundary stops it sooner
SHEETS = {"morrow": {"con": 14, "siz": 14, "first_aid": 60}, "twilight": {"con": 7, "first_aid": 3, "surgery": 2}}
RIFLES = {"morrow": {"damage": "2d6", "skill": 40}, "twilight": {"damage": "3d6", "skill": 0}}


async def measure(folder, rules):
    """The median and the 95th percentile in seconds, and the floor. Every volley has fresh dice, and so new wounds."""
    referee, volleys, floors = User("referee"), [], []
    async with StandIn() as discord, StandIn() as bare:
        channel, floor_channel = discord.add_guild().channel, bare.add_guild().channel

        async def slash(command, **options):
            reply = await discord.slash(channel, referee, command, **options)
            assert not reply.text.startswith("🚫"), reply.text
            return reply

        async with launch(discord, env={"DATA_DIR": folder}), launch(bare, FLOOR):
            await slash("game start", rules=rules)
            for name in ("Kodiak", "Doc", "Scout", "Vera"):
                await slash("character add", name=name, vest=2, **SHEETS[rules])
            await slash("weapon add", name="Rifle", **RIFLES[rules])
            await slash("weapon give", name="Rifle", character="party")
            await slash("npc add", name="Bandit", count=6, weapon="Rifle")
            for _ in range(FIGHTS):
                await slash("fight start")
                for _ in range(ROUNDS):
                    passed = await slash("pass", character="party")
                    floors += [(await bare.slash(floor_channel, referee, "commit")).seconds for _ in range(3)]
                    reply = await discord.click(passed.message, referee, "Foes attack")
                    assert reply.deferred or not reply.ephemeral, reply.text
                    volleys.append(math.inf if reply.deferred else reply.seconds)
                    labels = [] if reply.deferred else [control.get("label") for control in reply.message.controls]
                    if "Pass" not in labels or "Foes attack" in labels:
                        break
                await slash("fight end")
                await slash("referee reset", character="party")
    return statistics.median(volleys), sorted(volleys)[int(0.95 * len(volleys))], statistics.median(floors)
