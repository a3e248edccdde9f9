"""Ambushes against the floor: two medics, four casualties and too few supplies, played through with no warming."""

import math
import random
import statistics

from bot.rules.model.bodies import LIMBS
from tests.support.standin import FLOOR, StandIn, User, launch

AMBUSHES = 12
MOST_REPLIES = 60  # in each
CASUALTIES = ("Kodiak", "Scout", "Vera", "Walt")
GREEN = 3
MEDICS = {
    "morrow": ({"con": 12, "siz": 12, "first_aid": 75, "medicine": 55}, {"con": 12, "siz": 12, "first_aid": 45}),
    "twilight": ({"con": 6, "edu": 6, "first_aid": 4, "surgery": 2}, {"con": 6, "edu": 5, "first_aid": 2}),
}
STOCK = {"morrow": {"dressing": 4, "saline": 4}, "twilight": {"dressing": 5, "trauma_pack": 2, "plasma": 4}}
SKIPS = {"morrow": "5m", "twilight": "30m"}


def casualty(rules, pick):
    """A sheet, and one or two hits as (location, points)."""
    if rules == "morrow":
        places = pick.sample(["head", "head", "chest", "abdomen", *LIMBS], pick.randint(1, 2))
        return {"con": 14, "siz": 14, "mass": pick.randint(60, 100)}, {at: pick.randint(5, 9) for at in places}
    con = pick.randint(5, 8)
    places = pick.sample(["abdomen", *LIMBS], pick.randint(1, 2))
    return {"con": con}, {at: pick.randint(2 * con, 9 * con) for at in places}


async def measure(folder, rules):
    """The seconds of each hit, press and advance, rising, and the floor. The first green button is always pressed."""
    referee, replies, floors = User("referee"), [], []
    async with StandIn() as discord, StandIn() as bare:
        channels = [discord.add_guild().channel for _ in range(AMBUSHES)]
        floor_channel = bare.add_guild().channel

        async def timed(sending):
            reply = await sending
            assert reply.deferred or not reply.text.startswith("🚫"), reply.text
            replies.append(math.inf if reply.deferred else reply.seconds)
            floors.append((await bare.slash(floor_channel, referee, "commit")).seconds)
            return reply

        async def play(channel, pick):
            def slash(command, **options):
                return discord.slash(channel, referee, command, **options)

            await slash("game start", rules=rules)
            await slash("game rules", preset=pick.choice(("standard", "gritty")))
            party = {name: casualty(rules, pick) for name in CASUALTIES}
            sheets = {"Doc": MEDICS[rules][0], "Nurse": MEDICS[rules][1]} | {
                name: each[0] for name, each in party.items()
            }
            for name, sheet in sheets.items():
                await slash("character add", name=name, **sheet)
            for item, count in STOCK[rules].items():
                await slash("supplies add", item=item, count=count)
            for name, (_, hits) in party.items():
                for location, points in hits.items():
                    reply = await timed(slash("damage", character=name, amount=str(points), location=location))
            pressed = False
            for _ in range(MOST_REPLIES):
                controls = [] if reply.deferred else reply.message.controls
                if green := [control for control in controls if control.get("style") == GREEN]:
                    reply = await timed(discord.click(reply.message, referee, green[0]["custom_id"]))
                    pressed = True
                elif pressed:
                    reply = await timed(slash("round next"))
                    pressed = False
                elif "dies in" in (await slash("triage")).text.lower():
                    reply = await timed(slash("round skip", duration=SKIPS[rules], until_event=True, force=True))
                else:
                    break

        async with launch(discord, env={"DATA_DIR": folder}), launch(bare, FLOOR):
            for number, channel in enumerate(channels):
                await play(channel, random.Random(f"{rules} {number}"))
    return sorted(replies), statistics.median(floors)
