"""The fight that a visitor walks in on, as the commands that made it."""

from collections.abc import Awaitable, Callable

from bot.demo.table import GUNNER, MEDIC, REFEREE, Table
from bot.rules.model.types import RulesName
from bot.runtime import board_updater

Opening = Callable[[Table, RulesName], Awaitable[None]]
Script = list[tuple[str, str]]  # who types what

CASTS: dict[RulesName, Script] = {
    "morrow": [
        (MEDIC, "/character add name:Medic con:14 siz:13 first_aid:80 medicine:70 surgery:75 vest:3"),
        (GUNNER, "/character add name:Gunner con:15 siz:15 mass:90 vest:3"),
        (GUNNER, "/character add name:Scout con:16 siz:16 vest:3"),
        (REFEREE, "/weapon add name:Rifle damage:2d6+6 skill:85"),
        (REFEREE, "/weapon add name:Carbine damage:1d8 skill:25"),
        (REFEREE, "/supplies add item:dressing count:6"),
        (REFEREE, "/supplies add item:med_kit holder:Medic"),
    ],
    "twilight": [
        (MEDIC, "/character add name:Medic con:7 edu:7 first_aid:4 surgery:3 vest:1"),
        (GUNNER, "/character add name:Gunner con:5"),
        (GUNNER, "/character add name:Scout con:7 vest:1"),
        (REFEREE, "/weapon add name:Rifle damage:4d6+12 skill:4"),
        (REFEREE, "/weapon add name:Carbine damage:1d6+19 skill:0"),
    ],
}


async def enact(table: Table, script: Script) -> None:
    for seat, line in script:
        if refusal := (await table.type(seat, line)).refusal:
            raise RuntimeError(f"The demo's own {line} was refused: {refusal}")


async def ambush(table: Table, rules: RulesName) -> None:
    """Nothing is rolled and no clock runs, so every visitor finds the same fight, waiting for Medic."""
    setting = [
        (REFEREE, "/weapon give name:Rifle character:party"),
        (REFEREE, "/npc add name:Raider count:2 weapon:Carbine"),
        (MEDIC, "/character edit character:Medic on_duty:true"),
        (REFEREE, "/fight start"),
    ]
    await enact(table, [(REFEREE, f"/game start rules:{rules} name:Ambush at the ford"), *CASTS[rules], *setting])
    table.clear_channel()
    await enact(table, [(REFEREE, "/board"), (GUNNER, "/pass character:Gunner, Scout")])
    await table.env.advance_time(2 * board_updater.REST)  # so that the board shows the first move at once
