"""The demo with loaded dice: python -m tests.browser.staging OPENING RULES."""

import sys

from bot import demo
from bot.demo.opening import ambush, enact
from bot.demo.table import GUNNER, MEDIC, REFEREE


def loaded_dice(sides):
    """Every skill roll is a plain success, and small dice come up 2."""
    return {100: 23, 20: 7}.get(sides, 2)


async def squad(table, rules):
    """Four players' characters and six NPCs, all unhurt, and no clock."""
    script = [(REFEREE, f"/game start rules:{rules}")]
    for player, names in [(MEDIC, ["Medic", "Scout"]), (GUNNER, ["Gunner", "Driver"])]:
        script += [(player, f"/character add name:{name} con:15 siz:15 mass:100 first_aid:70") for name in names]
    await enact(table, [*script, (REFEREE, "/npc add name:Raider count:6")])


if __name__ == "__main__":
    opening, rules = sys.argv[1:]
    demo.run(rules, None, False, dice=loaded_dice, opening={each.__name__: each for each in (ambush, squad)}[opening])
