"""The demo with loaded dice and a still clock: python -m tests.browser.staging OPENING RULES."""

import sys

from bot import demo
from bot.demo.opening import fight_under_way


def loaded_dice(sides):
    """Every skill roll is a plain success, and small dice come up 2."""
    return {100: 23, 20: 7}.get(sides, 2)


async def paused(seats, rules):
    await fight_under_way(seats, rules)
    await seats.referee.slash(seats.channel, "round pause")


async def squad(seats, rules):
    """Four players' characters and six NPCs, all unhurt."""
    await seats.referee.slash(seats.channel, "game start", rules=rules)
    for player, names in [(seats.medic, ["Medic", "Scout"]), (seats.gunner, ["Gunner", "Driver"])]:
        for name in names:
            await player.slash(seats.channel, "character add", name=name, con=15, siz=15, mass=100.0, first_aid=70)
        await player.slash(seats.channel, "character use", character=names[0])
    await seats.referee.slash(seats.channel, "npc add", name="Raider", count=6)


async def empty(seats, rules):
    """No game yet."""


if __name__ == "__main__":
    opening, rules = sys.argv[1:]
    demo.run(rules, None, False, dice=loaded_dice, opening={f.__name__: f for f in (paused, squad, empty)}[opening])
