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


async def skirmish(table, rules):
    """The squad and six bandits, armed, with the fight begun. With these dice only the Chief and the squad ever hit."""
    script = [(REFEREE, f"/game start rules:{rules}")]
    for player, names in [(MEDIC, ["Medic", "Scout"]), (GUNNER, ["Gunner", "Driver"])]:
        script += [(player, f"/character add name:{name} con:15 siz:15 mass:100") for name in names]
    script += [
        (MEDIC, "/character edit character:Medic first_aid:80 medicine:70"),
        (REFEREE, "/weapon add name:M16 damage:2d6 skill:60"),
        (REFEREE, "/weapon add name:Pistol damage:1d8+3"),
        (REFEREE, "/weapon give name:M16 character:party"),
        (REFEREE, "/npc add name:Bandit count:5 weapon:Pistol skill:20"),
        (REFEREE, "/npc add name:Chief weapon:Pistol skill:43"),
    ]
    await enact(table, script)
    table.clear_channel()
    await enact(table, [(REFEREE, "/board"), (REFEREE, "/fight start")])


async def firefight(table, rules):
    """For the pictures: three casualties, a few rounds on."""
    await enact(
        table,
        [
            (REFEREE, f"/game start rules:{rules}"),
            (MEDIC, "/character add name:Medic con:12 siz:12 first_aid:80 medicine:70 blood_type:O-"),
            (MEDIC, "/character edit character:Medic on_duty:true"),
            (GUNNER, "/character add name:Gunner con:15 siz:15 mass:110 first_aid:40 blood_type:A+ vest:3"),
            (GUNNER, "/character add name:Scout con:13 siz:11 blood_type:O+"),
            (GUNNER, "/character add name:Driver con:11 siz:13 blood_type:B+"),
            (REFEREE, "/supplies add item:aid_bag"),
            (REFEREE, "/supplies add item:med_kit"),
            (REFEREE, "/supplies add item:blood count:6 blood_type:O-"),
            (REFEREE, "/npc add name:Raider count:4"),
            (REFEREE, "/damage character:Raider 1 amount:5 location:left_leg"),
            (REFEREE, "/damage character:Scout amount:8 location:abdomen"),
            (REFEREE, "/damage character:Gunner amount:4 location:left_leg"),
            (REFEREE, "/damage character:Gunner amount:5 location:head note:Rifle fire"),
            (REFEREE, "/round next count:3"),
            (REFEREE, "/board"),
        ],
    )


if __name__ == "__main__":
    opening, rules = sys.argv[1:]
    demo.run(
        rules,
        None,
        False,
        dice=loaded_dice,
        opening={each.__name__: each for each in (ambush, firefight, skirmish, squad)}[opening],
    )
