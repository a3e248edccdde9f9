"""What will happen if nothing more is done: the ordinary advance, on a copy, with every die coming up 1."""

from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from bot.rules import rounds
from bot.rules.dice import all_ones
from bot.rules.ruleset import BloodStage, Play, RuleSet
from bot.rules.state import Character, Game, copies

_LARGEST_REMEMBERED = 2_000  # bytes of state
_game = msgspec.msgpack.Decoder(Game)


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
        if not any(map(_unsettled, group)):
            return {c.id: Forecast(path=[(0, c.missing)]) for c in group}
        game, rules = self._game, self._rules
        copy = Game(game.format, game.rules, 0, {}, copies(group), settings=game.settings)
        rounds.run_up(Play(copy, rules, all_ones))
        lead, copy.elapsed = copy.elapsed, 0
        state = msgspec.msgpack.encode(copy)
        changes = (_remembered if len(state) <= _LARGEST_REMEMBERED else _changes)(rules, state)

        found = {c.id: Forecast(path=[(0, c.missing)]) for c in group}
        rank = {c.id: rules.stage(c).rank for c in group}
        for after, who, missing, stage in changes:
            if (when := lead + after) <= rules.horizon:
                forecast = found[who]
                forecast.path.append((when, missing))
                if stage is None:
                    forecast.dies_in = when
                elif not forecast.threshold and stage.rank > rank[who]:
                    forecast.threshold = (when, stage.label)
        return found


def _changes(rules: RuleSet, state: bytes) -> list[tuple[int, str, int, BloodStage | None]]:
    """At each boundary that matters: its round, a character, their missing blood, and their stage or None at death."""
    game, changes = _game.decode(state), list[tuple[int, str, int, BloodStage | None]]()
    living = {c.id for c in game.characters if not c.death}

    def note(touched: list[Character]) -> bool:
        for c in touched:
            if c.id in living:
                changes.append((game.elapsed, c.id, c.missing, None if c.death else rules.stage(c)))
                if c.death:
                    living.remove(c.id)
        return not any(map(_unsettled, game.characters))

    rounds.advance(Play(game, rules, all_ones), rules.horizon, note)
    return changes


# Round after round, a group that nobody touches runs up to the very same state. So that state is the key, and there is
# nothing to invalidate.
_remembered = lru_cache(maxsize=4096)(_changes)
