"""The benchmark's games, made through the game layer before the bot starts."""

import itertools
import random
import string
import time

from bot.game.actions import attacks, characters, conditions, games, npcs, referee, timing
from bot.game.context import Caller
from bot.game.service import GameService
from bot.rules.model.conditions import Definition
from bot.rules.model.figures import Figures
from bot.store.servers import Store
from bot.views.reports import narrate

# A hit that makes each location bleed, at the rule set's fastest and slowest rates. Twilight's last needs amputation.
BLEEDERS = {
    "morrow": [("head", "5"), ("chest", "6"), ("left_leg", "5"), ("abdomen", "5"), ("right_arm", "4")],
    "twilight": [("head", "21"), ("chest", "21"), ("left_leg", "41"), ("abdomen", "21"), ("right_arm", "81")],
}
# Sturdy enough that everyone is still bleeding after the last timed round.
FIGURES = {
    "morrow": Figures(con=14, siz=14, mass=700, first_aid=60, medicine=40),
    "twilight": Figures(con=10, first_aid=3, surgery=2),
}


def afflictions(offset):
    """Twenty conditions whose year has 38 onsets and ends, and 50 rolls of damage. Nobody dies of them."""
    for n in range(18):
        onset = f"{2 * n + 1}w {offset}h"  # so that no two characters' boundaries fall together
        if n % 3:
            yield Definition(f"Sickness {n}", onset=onset, lasts="10d", penalty=n)
        else:
            burns = {"damage": "1", "every": "6h", "location": "left_leg", "kind": "burn"}
            yield Definition(f"Sickness {n}", onset=onset, lasts="1d", **burns)
    yield Definition("Fever", onset="1w", lasts="50w", penalty=1)
    yield Definition("Rot", damage="1", every="2w")


class Maker:
    def __init__(self, folder, user):
        rng = random.Random(0)
        self.service = GameService(Store(folder), narrate, lambda sides: rng.randint(1, sides))
        self.user = user

    async def fight(
        self, channel, rules, casualties, *, raiders=0, history=0, staunched=False, on_duty=False, kinds=5, medics=3
    ):
        """A game whose players' characters all bleed, each with a second, minor wound, and some unhurt medics."""
        caller = Caller(channel.guild.id, channel.id, self.user.id, time.time())
        await games.start(self.service, caller, rules, "")

        def fill(t):
            names = [f"Casualty {n}" for n in range(casualties)]
            for name in [*names, *(f"Medic {letter}" for letter in string.ascii_uppercase[:medics])][:200]:
                characters.add(t, name, FIGURES[rules])
                t.game.characters[-1].on_duty = on_duty and name not in names
            if raiders:
                npcs.add(t, "Raider", raiders, "veiled", FIGURES[rules])
            names += [f"Raider {n + 1}" for n in range(raiders)]
            for name, (location, amount) in zip(names, itertools.cycle(BLEEDERS[rules][:kinds]), strict=False):
                attacks.damage(t, name, attacks.HitOptions(amount, location, note="rifle fire from the treeline"))
                attacks.damage(t, name, attacks.HitOptions("2", "left_arm"))
                assert t.find(name).bleeding
                if staunched:
                    referee.staunch(t, name, None)
            t.named_a_secret = False  # so that no post is left waiting

        await self.service.act(caller, fill)
        await self.service.act(caller, timing.next_round)
        for n in range(history):
            await self.service.act(caller, lambda t, n=n: characters.set_armor(t, "Medic A", "head", n % 2))
        return channel

    async def sickbay(self, channel, rules, patients):
        """A game whose players' characters are unhurt, each with as many named conditions as they may have."""
        caller = Caller(channel.guild.id, channel.id, self.user.id, time.time())
        await games.start(self.service, caller, rules, "")

        def fill(ctx):
            for patient in range(patients):
                characters.add(ctx, f"Casualty {patient}", FIGURES[rules])
                for definition in afflictions(patient + 1):
                    conditions.add(ctx, f"Casualty {patient}", definition)

        await self.service.act(caller, fill)
        return channel

    async def empty(self, channel):
        await games.start(self.service, Caller(channel.guild.id, channel.id, self.user.id, time.time()), "morrow", "")
