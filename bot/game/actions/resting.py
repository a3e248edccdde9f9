"""/round rest: passing time until all the party are able."""

import dataclasses

from bot import limits, names
from bot.errors import Refusal
from bot.game.actions import timing
from bot.game.context import GameContext
from bot.game.result import Result
from bot.rules.care.duty import medics_on_duty
from bot.rules.model.conditions import NamedCondition, Remedy
from bot.rules.model.state import Character
from bot.rules.model.types import named
from bot.rules.time.forecast import Forecaster, hindrances
from bot.rules.treatment import supplies
from bot.rules.treatment.cure import curable


def _waiting(ctx: GameContext, c: Character) -> bool:
    return not c.health.death and bool(hindrances(ctx.game, ctx.rules, c))


def _medics(ctx: GameContext) -> list[Character]:
    return [c for c in medics_on_duty(ctx.game) if c.side == "party"]


def _stocked(ctx: GameContext, c: Character, condition: NamedCondition, remedy: Remedy) -> bool:
    """Whether a medic on duty has what the cure spends. Only a danger opens the reserve."""
    count = supplies.at_hand if condition.fatal or condition.harm else supplies.spare
    return not remedy.item or any(count(ctx.game, c, medic, remedy.item) for medic in _medics(ctx))


def _can_try(ctx: GameContext, medic: Character, c: Character, remedy: Remedy) -> bool:
    return remedy.by != "surgery" or (medic is not c and bool(medic.sheet.surgery))


def _uncured(ctx: GameContext, c: Character, condition: NamedCondition, care: bool) -> str | None:
    """Why this rest will not cure a condition, or None if it may."""
    if not (remedy := condition.remedy):
        return "which only /condition remove ends"
    if not care:
        return "which needs /cure, or care:True"
    if not any(_can_try(ctx, medic, c, remedy) for medic in _medics(ctx)):
        return "which nobody on duty can cure"
    return None if _stocked(ctx, c, condition, remedy) else f"with no {named(remedy.item or '')} to spare for its cure"


def _never(ctx: GameContext, forecaster: Forecaster, c: Character, force: bool, care: bool) -> str | None:
    """Why a character will never be able, if they will not."""
    if forecaster.recovery(c).able_in is not None:
        return None
    forecast = forecaster.of(c)
    if forecast.dies_in and not care:
        return None if force else "dying: treat them, or add care:True or force:True"
    endless = {each.name: (each, _uncured(ctx, c, each, care)) for each in c.all_of(NamedCondition) if not each.ends}
    for name, (condition, why) in endless.items():
        if why and (condition.penalty or (condition.harm and not forecast.dies_in)):
            return f"{name}, {why}"
    if forecast.dies_in or any(not why for _, why in endless.values()):
        return None
    return "too much is going on for a forecast" if forecast.cut_short else f"over {limits.WEEKS} weeks to heal"


def _require_an_end(ctx: GameContext, waiting: list[Character], force: bool, care: bool) -> None:
    forecaster = Forecaster(ctx.game, ctx.rules)
    by_reason: dict[str, list[str]] = {}
    for c in waiting:
        if why := _never(ctx, forecaster, c, force, care):
            by_reason.setdefault(why, []).append(c.name)
    if by_reason:
        who = [f"{names.listed(those)} ({why})" for why, those in by_reason.items()]
        raise Refusal(
            f"No time has passed. As things stand these never will be able: {names.listed(who, '; ')}. "
            "/round skip passes a set time."
        )


def _cures_in_hand(ctx: GameContext, party: list[Character]) -> dict[tuple[str, str], bool]:
    """For each patient and item that a cure of theirs spends, whether there is any."""
    return {
        (c.id, remedy.item): _stocked(ctx, c, condition, remedy)
        for c in party
        if not c.health.death
        for condition, remedy in curable(c)
        if remedy.item
    }


def rest(ctx: GameContext, force: bool = False, care: bool = False) -> Result:
    ctx.require_referee("move the clock")
    party = [c for c in ctx.table().characters if c.side == "party" and not c.frozen and not c.health.death]
    waiting = {c.id: c for c in party if _waiting(ctx, c)}
    if not waiting:
        raise Refusal("All the party are able, so there is nothing to wait for. /round skip passes a set time.")
    if care:
        timing.require_carers(ctx)
    _require_an_end(ctx, list(waiting.values()), force, care)
    ids = {c.id for c in party}
    stocked = {cure for cure, held in _cures_in_hand(ctx, party).items() if held and care}

    def run_out() -> set[str]:
        now = _cures_in_hand(ctx, party) if stocked else {}
        return {item for who, item in stocked if now.get((who, item)) is False}

    def stop(touched: list[Character]) -> bool:
        for c in touched:
            waiting.pop(c.id, None)
            if c.id in ids and _waiting(ctx, c):
                waiting[c.id] = c
        return not waiting or bool(run_out())

    timing.end_fight(ctx)
    result = timing.advance(ctx, ctx.rules.horizon, force, care, stop)
    result = dataclasses.replace(result, rested=True)
    if result.footer:
        return result
    if not waiting:
        died = any(c.health.death for c in party)
        return dataclasses.replace(result, footer="Those who live are able." if died else "✅ All the party are able.")
    if not (lacking := run_out()):
        return dataclasses.replace(result, footer=f"Some are not able after {limits.WEEKS} weeks.")
    ctx.say(
        "⏸️ The rest stops here: no {} is left to spare for a cure.", quoted=" or ".join(sorted(map(named, lacking)))
    )
    return dataclasses.replace(result, footer="Add more with `/supplies add`, or repeat the command to rest without.")
