"""Seeded parties in trouble, for the tests and the benchmark of the plan."""

import random
from contextlib import suppress

from bot.errors import Refusal
from bot.rules.advice import plan, steps
from bot.rules.advice.steps import ABANDON, Step
from bot.rules.dice.expressions import Amount
from bot.rules.model.bodies import LIMBS
from bot.rules.referee import hits
from bot.rules.sets.catalog import rules_for
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster
from tests.rules.table import morrow, twilight


def planner_for(ctx, patients=None, helpers=None, **options):
    forecaster = Forecaster(ctx.game, ctx.rules)
    everyone = ctx.game.characters
    patients = plan.by_urgency(ctx, forecaster, patients or everyone)
    return plan.Planner(ctx, forecaster, helpers or everyone, patients, **options)


def plan_for(ctx, patients=None, helpers=None, **options):
    return planner_for(ctx, patients, helpers, **options).plan()


def any_step(ctx, pick, patient, roll=None):
    """Anyone tries anything, whatever the plan says."""
    medic = pick.choice(ctx.game.characters)
    choices = [*steps.treatments(ctx, patient), *steps.bags(ctx, patient, medic, [], 2), Step(patient.id, ABANDON)]
    with suppress(Refusal):
        steps.begin(ctx, pick.choice(choices)._replace(medic=medic.id, improvised=pick.random() < 0.3), roll)


def party(rules, seed):
    """Two medics and three others, most of them hit, with little stock and some work under way."""
    pick = random.Random(f"party {rules} {seed}")
    if rules == "morrow":
        t = morrow({"mass": 90}, {"first_aid": pick.randint(50, 90), "medicine": pick.randint(30, 80)})
        t.add("Sam", con=12, siz=12, first_aid=50, medicine=pick.choice((5, 60)))
        figures = {"con": 14, "siz": 14}
    else:
        t = twilight({}, {"surgery": pick.randint(1, 4)})
        t.add("Sam", con=6, first_aid=2, surgery=pick.choice((0, 0, 2)))
        figures = {"con": 6}
    t.add("Vera", **figures)
    t.add("Walt", **figures)
    t.game.house_rules = t.rules.presets[pick.choice(("standard", "gritty"))]
    t.rules = t.ctx.rules = rules_for(t.game)
    t.stock(
        dressing=pick.randint(1, 3),
        **{item: pick.choice((0, 0, 1, 2)) for item in ("trauma_pack", "saline", "med_kit")},
    )
    t.ctx.dice = lambda sides: pick.randint(1, sides)

    def shoot(c):
        points = pick.randint(5, 9) if rules == "morrow" else c.sheet.con * pick.choice((2, 4, 4, 8))
        places = ["abdomen", "left_leg", "right_arm", "head" if rules == "morrow" else "left_arm"]
        hits.hit(t.ctx, c, Amount((), points), pick.choice(places), "impaling")

    for c in t.game.characters[1:]:
        if pick.random() < (0.2 if c.sheet.first_aid else 0.9):
            shoot(c)
    for medic in t.game.characters[1:3]:
        patient = pick.choice(t.game.characters[3:])
        slow = [each for each in steps.treatments(t.ctx, patient) if t.rules.procedures[each.kind].rounds]
        for step in pick.sample(slow, len(slow)):
            with suppress(Refusal):
                steps.begin(t.ctx, step._replace(medic=medic.id))
    any_step(t.ctx, pick, pick.choice(t.game.characters))
    shoot(t.pat)
    dies_in = t.forecast().dies_in or 1
    rounds.advance(t.ctx, pick.choice((0, 0, 1, pick.randrange(dies_in), max(0, dies_in - pick.randint(1, 4)))))
    return t


def close_call(rules, seed, earlier=0):
    """One medic and a patient a few rounds from death, small enough for the exhaustive search: a dog treats nobody."""
    pick = random.Random(f"{rules} {seed}")
    facility = "hospital" if seed % 7 == 6 else "field"
    if rules == "morrow":
        skills = {"first_aid": pick.randint(30, 95), "medicine": pick.randint(5, 80), "surgery": pick.choice((0, 60))}
        t = morrow({"mass": pick.randint(60, 125), "body": "quadruped"}, skills, facility=facility)
        wounds = [(pick.randint(6, 11), "head")]
    else:
        t = twilight(
            {"body": "quadruped"},
            {"first_aid": pick.randint(0, 6), "surgery": pick.choice((0, 0, 3, 4))},
            facility=facility,
        )
        wounds = [(pick.choice((10, 12, 20, 25, 40)), place) for place in pick.sample(("abdomen", *LIMBS), 1)]
    t.game.house_rules = t.ctx.rules.presets[pick.choice(("standard", "standard", "gritty", "forgiving"))]
    t.rules = t.ctx.rules = rules_for(t.game)
    t.stock(
        saline=int(seed % 12 == 11), **{item: pick.choice((0, 1, 3)) for item in ("dressing", "trauma_pack", "med_kit")}
    )
    for wound in wounds:
        t.hit(*wound)
    t.wait(max(0, (t.forecast().dies_in or 0) - earlier - pick.randint(*((2, 6) if rules == "morrow" else (1, 14)))))
    return t
