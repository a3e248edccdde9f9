"""What will happen if nothing more is done: the ordinary advance, on a copy, with every die coming up 1."""

from dataclasses import dataclass, field

from bot.rules import rounds
from bot.rules.dice import all_ones
from bot.rules.ruleset import Play, RuleSet
from bot.rules.state import Character, Game, copies


@dataclass(slots=True)
class Forecast:
    dies_in: int | None = None
    threshold: tuple[int, str] | None = None  # rounds until blood loss next worsens, and what that brings
    path: list[tuple[int, int]] = field(default_factory=list)  # (rounds from now, blood missing)


def _unsettled(c: Character) -> bool:
    """Whether anything is going on that could make someone worse."""
    if c.death or c.frozen:
        return False
    reopening = any(part.flow or part.reopens_at is not None for part in c.parts.values())
    return bool(reopening or c.deadlines or c.treatments or c.drip or c.exertion)


class Forecaster:
    """Forecasts for one state of a game, each worked out when first asked for."""

    def __init__(self, game: Game, rules: RuleSet) -> None:
        self._game = game
        self._rules = rules
        self._groups: dict[str, list[Character]] = {}
        self._known: dict[str, Forecast] = {}

    def of(self, c: Character) -> Forecast:
        if c.id not in self._known:
            self._groups = self._groups or {m.id: group for group in rounds.groups(self._game) for m in group}
            self._known |= self._run(self._groups[c.id])
        return self._known[c.id]

    def _run(self, group: list[Character]) -> dict[str, Forecast]:
        found = {c.id: Forecast(path=[(0, c.missing)]) for c in group}
        if not any(map(_unsettled, group)):
            return found
        game, rules = self._game, self._rules
        copy = Game(game.format, game.rules, 0, {}, copies(group), settings=game.settings)
        rank = {c.id: rules.stage(c).rank for c in group if not c.death}

        def note(touched: list[Character]) -> bool:
            for c in touched:
                if c.id not in rank:
                    continue
                forecast = found[c.id]
                forecast.path.append((copy.elapsed, c.missing))
                if c.death:
                    forecast.dies_in = copy.elapsed
                    del rank[c.id]
                elif not forecast.threshold and (stage := rules.stage(c)).rank > rank[c.id]:
                    forecast.threshold = (copy.elapsed, stage.label)
            return not any(map(_unsettled, copy.characters))

        rounds.advance(Play(copy, rules, all_ones), rules.horizon, note)
        return found
