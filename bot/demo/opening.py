"""The fight that a visitor walks in on, as the commands that made it."""

from collections.abc import Awaitable, Callable

from bot.demo.table import GUNNER, MEDIC, REFEREE, Table
from bot.rules.model.types import RulesName
from bot.runtime import board_updater

Opening = Callable[[Table, RulesName], Awaitable[None]]
Script = list[tuple[str, str]]  # who types what

# No roll here leaves a trace, so every visitor finds the same fight. Its last line is the first that they see.
SCRIPTS: dict[RulesName, Script] = {
    # A head wound is the one that bleeds every round, and the Med Kit stops it whatever the dice show.
    "morrow": [
        (REFEREE, "/game start rules:morrow name:Ambush at the ford"),
        (MEDIC, "/character add name:Medic con:12 siz:12 first_aid:80 medicine:70 surgery:75 blood_type:O- vest:3"),
        (GUNNER, "/character add name:Gunner con:15 siz:15 mass:100 first_aid:40 blood_type:A+ vest:3"),
        (GUNNER, "/character add name:Scout con:16 siz:16 blood_type:O+"),
        (REFEREE, "/weapon add name:Rifle damage:2d6"),
        (REFEREE, "/npc add name:Raider count:3"),
        (REFEREE, "/damage character:Raider 1 amount:5 location:left_leg"),
        (REFEREE, "/damage character:Scout amount:11 location:left_leg"),
        (REFEREE, "/referee staunch character:Scout"),
        (REFEREE, "/damage character:Gunner amount:8 location:head note:Rifle fire from the far bank"),
    ],
    # A serious wound is dressed in two rounds; Scout's critical one is the aftermath's surgery.
    "twilight": [
        (REFEREE, "/game start rules:twilight name:Ambush at the ford"),
        (MEDIC, "/character add name:Medic con:6 edu:7 first_aid:4 surgery:2 blood_type:O- vest:1"),
        (GUNNER, "/character add name:Gunner con:7 str:8 agl:6 first_aid:1 blood_type:A+ vest:1"),
        (GUNNER, "/character add name:Scout con:6 agl:8 blood_type:O+"),
        (REFEREE, "/weapon add name:Rifle damage:3d6"),
        (REFEREE, "/npc add name:Raider count:3"),
        (REFEREE, "/damage character:Raider 1 amount:9 location:right_arm"),
        (REFEREE, "/damage character:Scout amount:25 location:right_arm"),
        (REFEREE, "/firstaid patient:Scout medic:Medic roll:15"),
        (REFEREE, "/round skip duration:4m"),
        (REFEREE, "/damage character:Gunner amount:16 location:left_leg note:Rifle fire from the far bank"),
    ],
}


async def enact(table: Table, script: Script) -> None:
    for seat, line in script:
        if refusal := (await table.type(seat, line)).refusal:
            raise RuntimeError(f"The demo's own {line} was refused: {refusal}")


async def ambush(table: Table, rules: RulesName) -> None:
    *before, last_hit = SCRIPTS[rules]
    setting = [
        (MEDIC, "/character edit character:Medic on_duty:true"),
        (REFEREE, "/game settings reports:changes"),
        (REFEREE, "/round auto every:10s"),
    ]
    await enact(table, [*before, *setting])
    table.clear_channel()
    await enact(table, [last_hit, (REFEREE, "/board")])
    await table.env.advance_time(board_updater.REST)  # so that the board shows the first move at once
