"""Pressing a treatment's button: the step that it names, by its medic or by the presser's own."""

from contextlib import suppress
from typing import NamedTuple

from bot.errors import Refusal
from bot.game.audience.scenes import GameHeader, header_of
from bot.game.context import GameContext
from bot.rules.advice import steps
from bot.rules.advice.steps import ABANDON, Advice, Step


class WorseOdds(NamedTuple):
    """The presser's medic is asked before taking another's step. A chance is None where it is a secret."""

    header: GameHeader
    named: Step
    own: Step


def _aimed(ctx: GameContext, step: Step) -> Step:
    """A button for a veiled patient leaves out the place, so the plan supplies it."""
    patient = ctx.pressed(step.patient)
    if step.location or step.wound or step.fluid or not patient.secret or patient.side == "foes":
        return step
    viewer = ctx.table() if ctx.table().knows(patient) else ctx.viewer()
    advice = viewer.plan.get(patient.id, Advice(patient.id))
    advised = [advice.step, advice.instead, *viewer.planner.others(patient, advice)]
    same = next((each for each in advised if each and each.kind == step.kind), step)
    return step._replace(location=same.location, wound=same.wound)


def _odds(step: Step) -> int:
    return 100 if step.chance is None else step.chance


def medic_for(ctx: GameContext, step: Step) -> Step | WorseOdds:
    """The step with the medic who is to take it, or the question to ask first."""
    named = ctx.pressed(step.medic) if step.medic else None
    if named and (ctx.controls(named) or step.kind == ABANDON):
        return step
    aimed = _aimed(ctx, step)
    steps.aim(ctx.rules_ctx, aimed, patient := ctx.pressed(step.patient))  # what could do no good is refused as that
    able = []
    for medic in [c for c in ctx.game.characters if c.side == "party"] if ctx.referee else ctx.own():
        with suppress(Refusal):
            able.append(steps.prepare(ctx.rules_ctx, aimed._replace(medic=medic.id))[0])
    if not able:
        whose = f"That step is for {named.name}, whose player or a referee can press it. " if named else ""
        raise Refusal(f"{whose}No character of yours can do it now. /triage shows what else would help.")
    best = max(able, key=_odds)
    own = step._replace(medic=best.medic)
    if not named or best.chance is None:
        return own
    if named.secret or patient.secret:  # even which is the better would tell of their figures
        return WorseOdds(header_of(ctx, ctx.viewer()), step, own)
    try:
        theirs = steps.prepare(ctx.rules_ctx, aimed)[0]
    except Refusal:
        return own
    return own if _odds(best) >= _odds(theirs) else WorseOdds(header_of(ctx, ctx.viewer()), theirs, best)


def take(ctx: GameContext, step: Step) -> None:
    ctx.require_control(ctx.pressed(step.medic), "act for them")
    if step.donor:
        ctx.require_donor(ctx.pressed(step.donor))
    drip = ctx.pressed(step.patient).health.drip
    if drip and drip.fluid == step.fluid:
        raise Refusal(f"{ctx.pressed(step.patient).name} is already on that drip. To change the bag, use /ivdrip.")
    steps.begin(ctx.rules_ctx, _aimed(ctx, step))
