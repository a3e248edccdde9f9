"""What will happen if nothing more is done: the ordinary advance, on a copy, with every die coming up 1.

A condition's damage is the exception. Where that is dice, the forecast is played at its mean, its most and its least.
"""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from bot import pacing
from bot.rules.cache import Cache
from bot.rules.dice.expressions import Amount, Luck, all_ones
from bot.rules.interface.context import Budget, OverBudget, RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.bodies import LIMBS
from bot.rules.model.state import Character, Game, working_copies
from bot.rules.time import rounds

_MOST_POINTS = 120  # on a path: more than a chart can show
_STEPS_A_MEAN = 1_000  # the work of finding the mean of the most involved amount


class Forecast(msgspec.Struct, array_like=True):
    """What happens with a condition's dice at their mean, and the range of a death."""

    dies_in: int | None = None
    soonest: int | None = None  # death, with the dice at their most
    latest: int | None = None  # and at their least
    rolled: bool = False  # there are such dice
    limb: tuple[int, str] | None = None  # rounds until a limb is ruined, and the words for it
    limb_soonest: tuple[int, str] | None = None
    threshold: tuple[int, str] | None = None  # rounds until blood loss is next felt to worsen, and what that brings
    path: list[tuple[int, int]] = []  # (rounds from now, blood missing)
    cut_short: bool = False  # too much happens for the budget, so a death may lie beyond the path's end


class Recovery(NamedTuple):
    """When someone mends, in rounds. None is not within the horizon, or not before they die."""

    fit_in: int | None  # every wound has closed, and all blood is back
    able_in: int | None  # no hindrance is left
    milestones: list[tuple[int, str]]  # when each hindrance lifts, and the words for it; the soonest first


# Round after round, a group that nobody touches runs up to the very same state. So that state is the key, and there is
# nothing to invalidate.
_remembered = Cache(dict[str, Forecast], megabytes=8)


def unsettled(ctx: RulesContext, c: Character) -> bool:
    """Whether anything is going on that could make someone worse."""
    if c.health.death or c.frozen:
        return False
    if c.health.treatments or c.health.drip or c.bleed_rates:
        return True
    return any(ctx.rules.condition_rules[type(each)].worsens(ctx, c, each) for each in c.health.conditions)


def hindrances(game: Game, rules: RuleSet, c: Character) -> list[str]:
    """All that keeps someone from being able, each as the plain words for its lifting."""
    found = rules.hindrances(game, c) if c.health.parts or c.health.lost else []
    return found + [w for each in c.health.conditions if (w := rules.condition_rules[type(each)].hindrance(each))]


class Forecaster:
    """Forecasts for one state of a game, each worked out when first asked for, and all within one budget."""

    def __init__(self, game: Game, rules: RuleSet) -> None:
        self._ctx = RulesContext(game, rules, all_ones, luck="most")
        self._groups: dict[str, list[Character]] = {}
        self._known: dict[str, Forecast] = {}
        self._recoveries: dict[str, Recovery] = {}
        self._averaged: set[Amount] = set()
        self._recovery_budget = Budget()

    def _group(self, c: Character) -> list[Character]:
        if not self._groups:
            self._groups = {member.id: group for group in rounds.groups(self._ctx.game.characters) for member in group}
        return self._groups[c.id]

    def _on_a_copy(self, c: Character, budget: Budget, luck: Luck) -> RulesContext:
        game = self._ctx.game.among(working_copies(self._group(c)))
        return RulesContext(game, self._ctx.rules, all_ones, budget=budget, luck=luck)

    def of(self, c: Character) -> Forecast:
        pacing.pause()
        if c.id not in self._known:
            group = self._group(c)
            found = {}
            if any(unsettled(self._ctx, member) for member in group):
                found = self._ranged(c)
            for member in group:
                forecast = found.get(member.id) or Forecast()
                forecast.path.insert(0, (0, member.missing))
                self._known[member.id] = forecast
        return self._known[c.id]

    def _ranged(self, c: Character) -> dict[str, Forecast]:
        rules, budget = self._ctx.rules, self._ctx.budget
        group = self._group(c)
        amounts = {amount for member in group for amount in rules.rolled_harms(member)}
        if fresh := amounts - self._averaged:
            budget.left -= _STEPS_A_MEAN * len(fresh)
            if budget.left < 0:
                return {member.id: Forecast(cut_short=True) for member in group}
            self._averaged |= fresh
        found = self._run(c, "mean")
        worst, best = (self._run(c, "most"), self._run(c, "least")) if amounts else (found, found)
        for who, forecast in found.items():
            deaths = [each[who].dies_in for each in (found, worst, best)]
            forecast.soonest = min(filter(None, deaths), default=None)
            forecast.latest = max(filter(None, deaths)) if all(deaths) else None
            forecast.limb_soonest = worst[who].limb or forecast.limb
            forecast.cut_short |= worst[who].cut_short
            forecast.rolled = bool(amounts and rules.rolled_harms(self._ctx.game.character(who)))
        return found

    def _run(self, c: Character, luck: Luck) -> dict[str, Forecast]:
        ctx = self._on_a_copy(c, self._ctx.budget, luck)
        rounds.run_up(ctx)
        lead = ctx.game.elapsed
        ctx.game.elapsed = 0
        key = Cache.key(ctx.game, luck)
        found = _remembered.get(key)
        if found is None:
            found = _played_out(ctx)
            if ctx.budget.left >= 0:
                _remembered.put(key, found)
        return {who: _put_off(forecast, lead, ctx.rules.horizon) for who, forecast in found.items()}

    def recovery(self, c: Character) -> Recovery:
        """When a character mends, with a condition's dice at their mean."""
        if c.health.death:
            return Recovery(None, None, [])
        hindered = hindrances(self._ctx.game, self._ctx.rules, c)
        forecast = self.of(c)
        if forecast.dies_in or forecast.cut_short or not (c.hurt or hindered):
            return Recovery(None if c.hurt else 0, None if hindered else 0, [])
        if c.id not in self._recoveries:
            self._recoveries |= _recoveries(self._on_a_copy(c, self._recovery_budget, "mean"))
        return self._recoveries[c.id]


def _recoveries(ctx: RulesContext) -> dict[str, Recovery]:
    game = ctx.game
    living = [c for c in game.characters if not c.health.death]
    left = {c.id: hindrances(game, ctx.rules, c) for c in living}
    fit = {c.id: 0 for c in living if not c.hurt}
    able = {who: 0 for who, words in left.items() if not words}
    milestones: dict[str, list[tuple[int, str]]] = {who: [] for who in left}

    def note(touched: list[Character]) -> bool:
        for c in touched:
            if c.health.death or c.id not in left:  # or revived meanwhile
                continue
            if not c.hurt:
                fit.setdefault(c.id, game.elapsed)
            if c.id not in able:
                now = hindrances(game, ctx.rules, c)
                milestones[c.id] += [(game.elapsed, words) for words in left[c.id] if words not in now]
                left[c.id] = [words for words in left[c.id] if words in now]
                if not now:
                    able[c.id] = game.elapsed
        ctx.events.clear()
        return len(fit) == len(able) == len(living)

    with suppress(OverBudget):
        rounds.advance(ctx, ctx.rules.horizon, note)
    return {who: Recovery(fit.get(who), able.get(who), milestones[who]) for who in left}


def _put_off(forecast: Forecast, lead: int, horizon: int) -> Forecast:
    later = Forecast(cut_short=forecast.cut_short)
    later.path = [(lead + when, missing) for when, missing in forecast.path if lead + when <= horizon]
    if forecast.dies_in and lead + forecast.dies_in <= horizon:
        later.dies_in = lead + forecast.dies_in
    if forecast.threshold and lead + forecast.threshold[0] <= horizon:
        later.threshold = (lead + forecast.threshold[0], forecast.threshold[1])
    if forecast.limb and lead + forecast.limb[0] <= horizon:
        later.limb = (lead + forecast.limb[0], forecast.limb[1])
    return later


def _played_out(ctx: RulesContext) -> dict[str, Forecast]:
    rules = ctx.rules
    living = [c for c in ctx.game.characters if not c.health.death]
    found = {c.id: Forecast() for c in living}
    rank = {c.id: rules.stage(c).rank for c in living}
    is_out = {c.id: rules.unconscious(c) for c in living}
    was_out = dict(is_out)
    whole = {c.id: [limb for limb in LIMBS if not rules.ruined(c, limb)] for c in living if c.health.conditions}
    worsening = {c.id for c in living if unsettled(ctx, c)}

    def note(touched: list[Character]) -> bool:
        for c in touched:
            forecast = found.get(c.id)
            if forecast is None or forecast.dies_in:
                continue
            forecast.path.append((ctx.game.elapsed, c.missing))
            (worsening.add if unsettled(ctx, c) else worsening.discard)(c.id)
            if not forecast.limb and (limb := next((at for at in whole.get(c.id, ()) if rules.ruined(c, at)), None)):
                forecast.limb = (ctx.game.elapsed, f"{c.body.name(limb)} {rules.ruin}")
            if c.health.death:
                forecast.dies_in = ctx.game.elapsed
            elif not forecast.threshold:
                stage = rules.stage(c)
                felt = not (is_out[c.id] or was_out[c.id]) if stage.knocks_out else rules.feels_penalties(c)
                if stage.rank > rank[c.id] and felt and not (stage.hampers and rules.unconscious(c)):
                    forecast.threshold = (ctx.game.elapsed, stage.label)
                was_out[c.id] = rules.unconscious(c)
                if stage.knocks_out:
                    rank[c.id] = max(rank[c.id], stage.rank)
        ctx.events.clear()
        return not worsening

    try:
        rounds.advance(ctx, rules.horizon, note)
    except OverBudget:
        for who in worsening:
            found[who].cut_short = True
    for forecast in found.values():
        every = len(forecast.path) // _MOST_POINTS + 1
        forecast.path = forecast.path[::-every][::-1]
    return found
