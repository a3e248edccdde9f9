"""Seeded emergencies, played in the rules alone: by the first advice, and by a drill that ignores it."""

import random

from bot.errors import Refusal
from bot.rules.advice import steps
from bot.rules.model.bodies import LIMBS
from bot.rules.model.events import DripEnded, Finished
from bot.rules.model.state import Drip
from bot.rules.time import rounds
from bot.rules.treatment import drips, treating
from tests.rules.parties import plan_for
from tests.rules.sequences import dice_from
from tests.rules.table import morrow, twilight

SEEDS = range(10_000, 10_200)
THROWS = 5  # sets of dice for each, since one last-round roll can decide a life either way


def emergency(rules, seed, longest=30):
    """One patient with one to three bleeding wounds, and a medic who comes at most `longest` rounds before death."""
    pick = random.Random(f"{rules} {seed}")
    if rules == "morrow":
        skills = {"first_aid": pick.randint(50, 90), "medicine": pick.randint(20, 70), "surgery": 0}
        t = morrow({"con": 14, "siz": 14, "mass": pick.randint(60, 110)}, skills)
        places, sizes = ["head", "chest", "abdomen", *LIMBS], (6, 10)
    else:
        con = pick.randint(5, 9)
        t = twilight(
            {"con": con}, {"edu": pick.randint(5, 8), "first_aid": pick.randint(1, 5), "surgery": pick.randint(1, 5)}
        )
        places, sizes = ["abdomen", *LIMBS], (2 * con, 9 * con)
    t.ctx.dice = dice_from(seed)
    for place in pick.sample(places, pick.randint(1, 3)):
        t.hit(pick.randint(*sizes), place)
    t.wait(max(0, (t.forecast().dies_in or 0) - pick.randint(1, longest)))
    return t


def by_advice(t):
    advice = plan_for(t.ctx, helpers=[t.doc])[t.pat.id]
    if advice.step:
        steps.begin(t.ctx, advice.step)
    return bool(advice.step)


def by_drill(t):
    if t.game.rules == "morrow":
        kinds, fluid = ["medkit", "firstaid", "stabilize"], "saline"
    else:
        kinds, fluid = ["surgery", "firstaid"] if t.forecast().dies_in < 70 else ["firstaid", "surgery"], "blood"
    for kind in [*kinds, "line"]:
        try:
            if kind != "line":
                treating.treat(t.ctx, treating.aim(t.ctx, kind, t.pat), t.doc)
            elif not t.pat.health.drip:
                drips.start(t.ctx, t.doc, t.pat, Drip(fluid, 4))
            else:
                return False
        except Refusal:
            continue
        return True
    return False


def lives(t, medic, dice):
    t.ctx.dice = dice_from(dice)

    def something_ended(_):
        return any(isinstance(event, Finished | DripEnded) for event in t.ctx.events)

    for _ in range(200):
        given = 0
        while given < 5 and t.forecast().dies_in and medic(t):
            given += 1
        if not (dies_in := t.forecast().dies_in):
            break
        t.ctx.events.clear()
        rounds.advance(t.ctx, 1 if given else max(1, dies_in // 2), something_ended)
    return not t.pat.health.death and not t.forecast().dies_in


def hopeless(rules):
    """How many no faces of the dice would save, by the time that the medic comes."""
    tables = (emergency(rules, seed) for seed in SEEDS)
    return THROWS * sum(plan_for(t.ctx, helpers=[t.doc])[t.pat.id].hopeless for t in tables if t.forecast().dies_in)


def measure(rules):
    """How many each saves: the advice, and the drill."""
    plays = [(seed, f"{seed} {throw}") for seed in SEEDS for throw in range(THROWS)]
    return [sum(lives(emergency(rules, seed), medic, dice) for seed, dice in plays) for medic in (by_advice, by_drill)]
