"""What will happen if nothing more is done: the ordinary advance, on a copy, with every die coming up 1."""

from contextlib import suppress

import msgspec

from bot import pacing
from bot.rules.cache import Cache
from bot.rules.dice.expressions import all_ones
from bot.rules.interface.context import Budget, OverBudget, RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.state import Character, Game, working_copies
from bot.rules.time import rounds

_MOST_POINTS = 120  # on a path: more than a chart can show


class Forecast(msgspec.Struct, array_like=True):
    dies_in: int | None = None
    threshold: tuple[int, str] | None = None  # rounds until blood loss is next felt to worsen, and what that brings
    path: list[tuple[int, int]] = []  # (rounds from now, blood missing)
    cut_short: bool = False  # too much happens for the budget, so a death may lie beyond the path's end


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


class Forecaster:
    """Forecasts for one state of a game, each worked out when first asked for, and all within one budget."""

    def __init__(self, game: Game, rules: RuleSet) -> None:
        self._ctx = RulesContext(game, rules, all_ones)
        self._groups: dict[str, list[Character]] = {}
        self._known: dict[str, Forecast] = {}
        self._fit: dict[str, int | None] = {}
        self._recovery_budget = Budget()

    def _group(self, c: Character) -> list[Character]:
        if not self._groups:
            self._groups = {member.id: group for group in rounds.groups(self._ctx.game.characters) for member in group}
        return self._groups[c.id]

    def _on_a_copy(self, c: Character, budget: Budget) -> RulesContext:
        game = self._ctx.game.among(working_copies(self._group(c)))
        return RulesContext(game, self._ctx.rules, all_ones, budget=budget)

    def of(self, c: Character) -> Forecast:
        pacing.pause()
        if c.id not in self._known:
            group = self._group(c)
            found = {}
            if any(unsettled(self._ctx, member) for member in group):
                found = self._run(self._on_a_copy(c, self._ctx.budget))
            for member in group:
                forecast = found.get(member.id) or Forecast()
                forecast.path.insert(0, (0, member.missing))
                self._known[member.id] = forecast
        return self._known[c.id]

    def _run(self, ctx: RulesContext) -> dict[str, Forecast]:
        rounds.run_up(ctx)
        lead = ctx.game.elapsed
        ctx.game.elapsed = 0
        key = Cache.key(ctx.game)
        found = _remembered.get(key)
        if found is None:
            found = _played_out(ctx)
            if ctx.budget.left >= 0:
                _remembered.put(key, found)
        return {who: _put_off(forecast, lead, ctx.rules.horizon) for who, forecast in found.items()}

    def fit_in(self, c: Character) -> int | None:
        """Rounds until every wound has closed and all blood is back; None if not within the horizon."""
        if not c.health.death and not c.hurt:
            return 0
        if c.health.death or self.of(c).dies_in:
            return None
        if c.id not in self._fit:
            self._fit |= _recoveries(self._on_a_copy(c, self._recovery_budget))
        return self._fit[c.id]


def _recoveries(ctx: RulesContext) -> dict[str, int | None]:
    found: dict[str, int | None] = dict.fromkeys([c.id for c in ctx.game.characters])
    waiting = {c.id for c in ctx.game.characters if c.hurt}

    def note(touched: list[Character]) -> bool:
        for c in touched:
            if c.id in waiting and not c.hurt:
                found[c.id] = ctx.game.elapsed
                waiting.remove(c.id)
        return not waiting

    with suppress(OverBudget):
        rounds.advance(ctx, ctx.rules.horizon, note)
    return found


def _put_off(forecast: Forecast, lead: int, horizon: int) -> Forecast:
    later = Forecast(cut_short=forecast.cut_short)
    later.path = [(lead + when, missing) for when, missing in forecast.path if lead + when <= horizon]
    if forecast.dies_in and lead + forecast.dies_in <= horizon:
        later.dies_in = lead + forecast.dies_in
    if forecast.threshold and lead + forecast.threshold[0] <= horizon:
        later.threshold = (lead + forecast.threshold[0], forecast.threshold[1])
    return later


def _played_out(ctx: RulesContext) -> dict[str, Forecast]:
    rules = ctx.rules
    living = [c for c in ctx.game.characters if not c.health.death]
    found = {c.id: Forecast() for c in living}
    rank = {c.id: rules.stage(c).rank for c in living}
    is_out = {c.id: rules.unconscious(c) for c in living}
    was_out = dict(is_out)
    worsening = {c.id for c in living if unsettled(ctx, c)}

    def note(touched: list[Character]) -> bool:
        for c in touched:
            forecast = found.get(c.id)
            if forecast is None or forecast.dies_in:
                continue
            forecast.path.append((ctx.game.elapsed, c.missing))
            (worsening.add if unsettled(ctx, c) else worsening.discard)(c.id)
            if c.health.death:
                forecast.dies_in = ctx.game.elapsed
            elif not forecast.threshold:
                stage = rules.stage(c)
                felt = not (is_out[c.id] or was_out[c.id]) if stage.knocks_out else rules.feels_penalties(c)
                if stage.rank > rank[c.id] and felt:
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
