"""Pressing a green button: the treatment that it names, by the presser's medic."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.game.audience.scenes import GameHeader, header_of
from bot.game.context import GameContext
from bot.rules.advice import moves
from bot.rules.advice.moves import ABANDON, Attempt, Move
from bot.rules.model.state import Character
from bot.rules.treatment import treating


class Order(NamedTuple):
    """What a button holds. What it leaves out, for secrecy or because it is an old one, the advice settles now."""

    patient: str
    move: Move
    units: int = 0
    medic: str | None = None


class Choice(NamedTuple):
    """The presser must say which medic. Each comes with their odds, if there is a roll to fail."""

    header: GameHeader
    medics: list[tuple[str, int | None]]


def _overtaken(ctx: GameContext, move: Move, patient: Character) -> bool:
    """Whether another medic got there first. Then the same treatment goes elsewhere, unless it needs a decision."""
    try:
        moves.aim(ctx.rules_ctx, move, patient)
    except Refusal:
        return move.kind in ctx.rules.procedures and not moves.needs_decision(ctx.rules_ctx, move)
    return False


def _completed(ctx: GameContext, order: Order, patient: Character) -> Order:
    if order.move.location and _overtaken(ctx, order.move, patient):
        order = order._replace(move=order.move._replace(location=None, wound=None))
    move = order.move
    if move.location or order.units:
        return order
    steps = ctx.viewer().advisor.advise(patient).steps if patient.side == "party" else []
    if step := next((each for each in steps if (each.move.kind, each.move.fluid) == (move.kind, move.fluid)), None):
        return order._replace(move=step.move._replace(donor=move.donor), units=step.units)
    if move.fluid:
        return order._replace(units=moves.units_that_count(ctx.rules_ctx, patient, move.fluid, part_units=True))
    return order


def _attempt(ctx: GameContext, order: Order, patient: Character, medic: Character) -> Attempt:
    """A medic improvises only if the button says so, and they have nothing better."""
    move = order.move._replace(improvised=False)
    if order.move.improvised and (found := moves.attempts(ctx.rules_ctx, move, patient, [medic])):
        return found[0]
    if move.fluid and patient.health.drip and patient.health.drip.fluid == move.fluid:
        raise Refusal(f"{patient.name} is already on that drip. To change the bag, use /ivdrip.")
    return moves.attempt(ctx.rules_ctx, move, moves.aim(ctx.rules_ctx, move, patient), medic, order.units)


def _chooses_for_itself(ctx: GameContext, order: Order) -> bool:
    procedure = ctx.rules.procedures.get(order.move.kind)
    return order.medic is not None or (procedure is not None and procedure.by_patient)


def choice_of_medic(ctx: GameContext, order: Order) -> Choice | None:
    """A referee is always asked. A player is asked only if their default cannot do it and another of theirs can."""
    if _chooses_for_itself(ctx, order) or (not ctx.referee and len(ctx.own()) < 2):
        return None
    patient = ctx.pressed(order.patient)
    order = _completed(ctx, order, patient)
    moves.aim(
        ctx.rules_ctx, order.move, patient
    )  # a treatment that could do no good is refused before anyone is asked for
    candidates = [c for c in ctx.game.characters if c.side in ("party", patient.side)] if ctx.referee else ctx.own()
    able = []
    for medic in candidates:
        try:
            able.append((medic, _attempt(ctx, order, patient, medic)))
        except Refusal:
            continue
    if not ctx.referee and (not able or any(medic is ctx.default() for medic, _ in able)):
        return None
    if not able:
        raise Refusal(f"Nobody is free and fit to do that for {patient.name} now. /triage shows what else would help.")
    able.sort(
        key=lambda each: (each[0].side == patient.side, moves.odds(each[1]), each[0] is not patient), reverse=True
    )
    told = ctx.viewer().reads(patient)
    odds = [(c.id, each.check.chance if told and each.check and not each.cannot_fail else None) for c, each in able]
    return Choice(header_of(ctx, ctx.viewer()), odds)


def carry_out(ctx: GameContext, order: Order) -> None:
    patient = ctx.pressed(order.patient)
    if order.medic:
        medic = ctx.pressed(order.medic)
    else:
        medic = patient if _chooses_for_itself(ctx, order) else ctx.actor(None, "medic", "")
    ctx.require_control(medic, "act for them")
    if order.move.kind == ABANDON:
        treating.abandon(ctx.rules_ctx, medic)
        return
    if order.move.donor:
        ctx.require_donor(ctx.pressed(order.move.donor))
    order = _completed(ctx, order, patient)
    moves.aim(ctx.rules_ctx, order.move, patient)
    try:
        attempt = _attempt(ctx, order, patient, medic)
    except Refusal as refusal:
        if not ctx.referee and any(c.npc and c.side == "party" and not c.health.death for c in ctx.viewer().characters):
            refusal.text += " The referee can press it for an NPC of the party."
        raise
    moves.begin(ctx.rules_ctx, attempt.move, medic, patient, attempt.units)
