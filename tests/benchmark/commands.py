"""Commands against the floor: from an interaction's dispatch to the arrival of its first reply."""

import math
import statistics
import time
from collections import defaultdict

from tests.benchmark.games import Maker
from tests.support.standin import FLOOR, StandIn, User, launch, until

SAMPLES = 60
WARM_UP = 3
HISTORY = 300  # actions; the samples add some, so the long history is ten times what the short one ends with
COMMANDS = {  # the command, its options, whether it changes the game, and its limit in floors
    "/damage": ("damage", {"character": "Casualty 7", "amount": "1d2", "location": "right_leg"}, True, 20),
    "/round next": ("round next", {}, True, 20),
    "/status": ("status", {"character": "Casualty 7"}, False, 20),
    "/triage": ("triage", {}, False, 20),
    "/round skip 52w": ("round skip", {"duration": "52w", "force": True}, True, 50),
}
LONG_HISTORY = 10 * (HISTORY + 2 * (SAMPLES + WARM_UP) * len(COMMANDS))


async def measure(folder, rules):
    """Rows of (work, median seconds, ratio, its unit, limit)."""
    user, times = User("referee"), defaultdict(list)
    async with StandIn() as discord, StandIn() as bare:
        maker = Maker(folder, user)
        channels = {
            "30": await maker.fight(discord.add_guild().channel, rules, 30, history=HISTORY),
            "long": await maker.fight(discord.add_guild().channel, rules, 30, history=LONG_HISTORY),
            "mending": await maker.fight(discord.add_guild().channel, rules, 30, staunched=True),
            "sick": await maker.sickbay(discord.add_guild().channel, rules, 30),
            "ward": await maker.fight(discord.add_guild().channel, rules, 6, on_duty=True, kinds=4),
            "worse": await maker.fight(discord.add_guild().channel, rules, 6, on_duty=True),
            "20": await maker.fight(discord.add_guild().channel, rules, 20),
            "hospital": await maker.fight(discord.add_guild().channel, rules, 182, on_duty=True, medics=18),
            "200": await maker.fight(discord.add_guild().channel, rules, 200),
        }
        await maker.service.store.close()
        floor_channel = bare.add_guild().channel

        async def sample(name, game):
            command, options, changes, _ = COMMANDS[name]
            if command == "damage":  # a state never seen before, so that its forecast is not remembered
                options = options | {"note": f"{game} {len(times[name, game])}"}
            if not changes:  # a new round, so that its advice is not remembered from the last sample
                await discord.slash(channels[game], user, "round next")
            reply = await discord.slash(channels[game], user, command, **options)
            if reply.type == 4:
                assert not reply.ephemeral, reply.text
                assert len(reply.files) == (2 if command == "status" else 0)
                times[name, game].append(reply.seconds)
            else:  # a deferral is no answer, so it counts as the slowest sample
                print(f"  deferred: {name} in the game '{game}', sample {len(times[name, game]) + 1}")
                times[name, game].append(math.inf)
            # Rounds follow one another, as in play. The others are undone, so that each sample meets the same game.
            if command == "round next":
                assert "☠️" not in reply.text
            elif changes:
                assert "Undone" in (await discord.slash(channels[game], user, "undo")).text

        async def rewind(game):
            for _ in range(SAMPLES + WARM_UP):
                await discord.slash(channels[game], user, "undo")

        async def week_of_care(game):
            options = {"duration": "1w", "care": True, "force": True}
            for _ in range(WARM_UP + 10):
                reply = await discord.slash(channels[game], user, "round skip", **options)
                deferred = reply.type != 4
                assert deferred or game != "ward" or "1 wk later" in reply.text, reply.text
                times["care", game].append(math.inf if deferred else reply.seconds)
                await discord.slash(channels[game], user, "undo")

        async def round_of_care(game):
            for _ in range(3):
                reply = await discord.slash(channels[game], user, "round next", care=True, force=True)
                if reply.deferred:
                    await until(lambda reply=reply: reply.edits, 60)
                times["care", game].append(time.perf_counter() - reply.dispatched_at)
                await discord.slash(channels[game], user, "undo")

        async with launch(discord, env={"DATA_DIR": folder}), launch(bare, FLOOR):
            work = [(name, ["30", "long"]) for name in COMMANDS]
            for name, games in [*work, ("/round skip 52w", ["mending", "sick"]), ("/round next", ["20", "200"])]:
                for n in range(SAMPLES + WARM_UP):
                    for _ in range(3):  # the floor is timed warm, in between
                        times["floor", name].append((await bare.slash(floor_channel, user, "commit")).seconds)
                    for game in games[:: 1 if n % 2 else -1]:
                        await sample(name, game)
                for game in games if name in ("/round next", "/status", "/triage") else ():
                    await rewind(game)
            await week_of_care("ward")
            await week_of_care("worse")
            await round_of_care("hospital")

    def median(*key):
        return statistics.median(times[key][WARM_UP:])

    floor = statistics.median(seconds for (name, _), each in times.items() if name == "floor" for seconds in each)
    rows = [("the floor", floor, 1, "the floor", None)]
    for name, (*_, limit) in COMMANDS.items():
        rows.append((name, median(name, "30"), median(name, "30") / floor, "the floor", limit))
    mending = median("/round skip 52w", "mending")
    rows.append(("the same skip, bleeding stopped", mending, mending / floor, "the floor", None))
    sick = median("/round skip 52w", "sick")
    rows.append(("the skip, 20 conditions on each", sick, sick / floor, "the floor", None))
    for title, game in (("a week's skip with care for six", "ward"), ("the same, with a worse wound", "worse")):
        rows.append((title, median("care", game), median("care", game) / floor, "the floor", None))
    for name in COMMANDS:
        rows.append(
            (f"{name}, long history", median(name, "long"), median(name, "long") / median(name, "30"), "itself", 1.2)
        )
    slowest = max(times["care", "hospital"])
    rows.append(("a round of care for 200, at worst", slowest, slowest, "a second", 2))
    crowd = median("/round next", "200")
    return [*rows, ("a round with 200 casualties", crowd, crowd / median("/round next", "20"), "one with 20", 12)]
