"""What will happen if nothing more is done: the ordinary advance, on a copy, with every die coming up 1."""

from contextlib import suppress

import msgspec

from bot import pacing
from bot.rules import rounds
from bot.rules.dice import all_ones
from bot.rules.memory import Memory
from bot.rules.play import Budget, OverBudget, Play
from bot.rules.ruleset import RuleSet
from bot.rules.state import Character, Game, working_copies

_MOST_POINTS = 120  # on a path: more than a chart can show


class Forecast(msgspec.Struct, array_like=True):
    dies_in: int | None = None
    threshold: tuple[int, str] | None = None  # rounds until blood loss is next felt to worsen, and what that brings
    path: list[tuple[int, int]] = []  # (rounds from now, blood missing)
    cut_short: bool = False  # too much happens for the budget, so a death may lie beyond the path's end


# Round after round, a group that nobody touches runs up to the very same state. So that state is the key, and there is
# nothing to invalidate.
_remembered = Memory(dict[str, Forecast], megabytes=8)


def unsettled(play: Play, c: Character) -> bool:
    """Whether anything is going on that could make someone worse."""
    if c.death or c.frozen:
        return False
    if c.treatments or c.drip or c.flows:
        return True
    return any(play.rules.condition_rules[type(each)].worsens(play, c, each) for each in c.conditions)


class Forecaster:
    """Forecasts for one state of a game, each worked out when first asked for, and all within one budget."""

    def __init__(self, game: Game, rules: RuleSet) -> None:
        self._play = Play(game, rules, all_ones)
        self._groups: dict[str, list[Character]] = {}
        self._known: dict[str, Forecast] = {}
        self._fit: dict[str, int | None] = {}
        self._recovery_budget = Budget()

    def _group(self, c: Character) -> list[Character]:
        if not self._groups:
            self._groups = {member.id: group for group in rounds.groups(self._play.game.characters) for member in group}
        return self._groups[c.id]

    def _on_a_copy(self, c: Character, budget: Budget) -> Play:
        game = self._play.game.among(working_copies(self._group(c)))
        return Play(game, self._play.rules, all_ones, budget=budget)

    def of(self, c: Character) -> Forecast:
        pacing.pause()
        if c.id not in self._known:
            group = self._group(c)
            found = {}
            if any(unsettled(self._play, member) for member in group):
                found = self._run(self._on_a_copy(c, self._play.budget))
            for member in group:
                forecast = found.get(member.id) or Forecast()
                forecast.path.insert(0, (0, member.missing))
                self._known[member.id] = forecast
        return self._known[c.id]

    def _run(self, play: Play) -> dict[str, Forecast]:
        rounds.run_up(play)
        lead = play.game.elapsed
        play.game.elapsed = 0
        key = Memory.key(play.game)
        found = _remembered.get(key)
        if found is None:
            found = _played_out(play)
            if play.budget.left >= 0:
                _remembered.put(key, found)
        return {who: _put_off(forecast, lead, play.rules.horizon) for who, forecast in found.items()}

    def fit_in(self, c: Character) -> int | None:
        """Rounds until every wound has closed and all blood is back; None if not within the horizon."""
        if not c.death and not c.hurt:
            return 0
        if c.death or self.of(c).dies_in:
            return None
        if c.id not in self._fit:
            self._fit |= _recoveries(self._on_a_copy(c, self._recovery_budget))
        return self._fit[c.id]


def _recoveries(play: Play) -> dict[str, int | None]:
    found: dict[str, int | None] = dict.fromkeys([c.id for c in play.game.characters])
    waiting = {c.id for c in play.game.characters if c.hurt}

    def note(touched: list[Character]) -> bool:
        for c in touched:
            if c.id in waiting and not c.hurt:
                found[c.id] = play.game.elapsed
                waiting.remove(c.id)
        return not waiting

    with suppress(OverBudget):
        rounds.advance(play, play.rules.horizon, note)
    return found


def _put_off(forecast: Forecast, lead: int, horizon: int) -> Forecast:
    later = Forecast(cut_short=forecast.cut_short)
    later.path = [(lead + when, missing) for when, missing in forecast.path if lead + when <= horizon]
    if forecast.dies_in and lead + forecast.dies_in <= horizon:
        later.dies_in = lead + forecast.dies_in
    if forecast.threshold and lead + forecast.threshold[0] <= horizon:
        later.threshold = (lead + forecast.threshold[0], forecast.threshold[1])
    return later


def _played_out(play: Play) -> dict[str, Forecast]:
    rules = play.rules
    living = [c for c in play.game.characters if not c.death]
    found = {c.id: Forecast() for c in living}
    rank = {c.id: rules.stage(c).rank for c in living}
    is_out = {c.id: rules.unconscious(c) for c in living}
    was_out = dict(is_out)
    worsening = {c.id for c in living if unsettled(play, c)}

    def note(touched: list[Character]) -> bool:
        for c in touched:
            forecast = found.get(c.id)
            if forecast is None or forecast.dies_in:
                continue
            forecast.path.append((play.game.elapsed, c.missing))
            (worsening.add if unsettled(play, c) else worsening.discard)(c.id)
            if c.death:
                forecast.dies_in = play.game.elapsed
            elif not forecast.threshold:
                stage = rules.stage(c)
                felt = not (is_out[c.id] or was_out[c.id]) if stage.knocks_out else rules.feels_penalties(c)
                if stage.rank > rank[c.id] and felt:
                    forecast.threshold = (play.game.elapsed, stage.label)
                was_out[c.id] = rules.unconscious(c)
                if stage.knocks_out:
                    rank[c.id] = max(rank[c.id], stage.rank)
        play.events.clear()
        return not worsening

    try:
        rounds.advance(play, rules.horizon, note)
    except OverBudget:
        for who in worsening:
            found[who].cut_short = True
    for forecast in found.values():
        every = len(forecast.path) // _MOST_POINTS + 1
        forecast.path = forecast.path[::-every][::-1]
    return found
