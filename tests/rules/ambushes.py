"""Seeded ambushes in the rules alone: two medics, four casualties and too few supplies."""

from bot.rules.advice import plan
from bot.rules.time.forecast import Forecaster


def planner_for(ctx, patients=None, helpers=None, **options):
    forecaster = Forecaster(ctx.game, ctx.rules)
    everyone = ctx.game.characters
    return plan.Planner(
        ctx, forecaster, helpers or everyone, plan.by_urgency(ctx, forecaster, patients or everyone), **options
    )


def plan_for(ctx, patients=None, helpers=None, **options):
    return planner_for(ctx, patients, helpers, **options).plan()
