"""The table that a visitor walks in on: who sits there, and the fight so far."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import simcord

from bot.rules.terms import RulesName

ROUND = "15s"


@dataclass(frozen=True, slots=True)
class Seats:
    channel: simcord.ChannelHandle
    referee: simcord.MemberActor
    medic: simcord.MemberActor
    gunner: simcord.MemberActor

    @property
    def viewers(self) -> tuple[simcord.MemberActor, ...]:
        """The page opens as the first, who can do some good with one press."""
        return self.medic, self.referee, self.gunner


Opening = Callable[[Seats, RulesName], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Script:
    """Commands' options. No hit here calls for a roll, so every visitor finds the same fight."""

    hint: str
    medic: dict[str, Any]
    gunner: dict[str, Any]
    raider_hit: dict[str, Any]
    gunner_hit: dict[str, Any]


SCRIPTS: dict[RulesName, Script] = {
    # A head wound is the one that bleeds every round. A heavy man lasts over three minutes of them.
    "morrow": Script(
        hint="Gunner is bleeding: press a green button to treat him.",
        medic={"con": 12, "siz": 12, "first_aid": 90, "medicine": 60, "surgery": 40, "blood_type": "O-", "vest": 3},
        gunner={"con": 10, "siz": 14, "mass": 120.0, "first_aid": 40, "blood_type": "A+", "vest": 3},
        raider_hit={"amount": "5", "location": "left_leg"},
        gunner_hit={"amount": "4", "location": "head"},
    ),
    # A serious wound is dressed in two rounds; a critical one would take twelve.
    "twilight": Script(
        hint="Gunner is bleeding: press a green button to dress the wound.",
        medic={"con": 6, "edu": 7, "first_aid": 4, "surgery": 2, "blood_type": "O-", "vest": 1},
        gunner={"con": 7, "str": 8, "agl": 6, "first_aid": 1, "blood_type": "A+", "vest": 1},
        raider_hit={"amount": "11", "location": "right_arm"},
        gunner_hit={"amount": "16", "location": "left_leg"},
    ),
}
THEN = "Type /status or /help. Then switch “Viewing as” to Referee, and shoot a raider with /damage."


def seat(env: simcord.Env, rules: RulesName) -> Seats:
    env.backend.bot_user.name = "Corpsman"
    guild = env.create_guild("Corpsman demo")
    channel = guild.create_text_channel("ambush", topic=f"{SCRIPTS[rules].hint} {THEN}")
    people = (guild.add_member(env.create_user(name)) for name in ("Referee", "Medic's player", "Gunner's player"))
    return Seats(channel, *people)


async def fight_under_way(seats: Seats, rules: RulesName) -> None:
    script, channel, referee = SCRIPTS[rules], seats.channel, seats.referee
    await referee.slash(channel, "game start", rules=rules, name="Ambush at the ford")
    await seats.medic.slash(channel, "character add", name="Medic", **script.medic)
    await seats.gunner.slash(channel, "character add", name="Gunner", **script.gunner)
    await referee.slash(channel, "npc add", name="Raider", count=3)
    await referee.slash(channel, "round auto", every=ROUND)
    await referee.slash(channel, "damage", character="Raider 1", **script.raider_hit)
    await referee.slash(channel, "damage", character="Gunner", note="Rifle fire from the far bank", **script.gunner_hit)
    await referee.slash(channel, "round next")
