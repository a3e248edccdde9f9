"""Whether any faces of the dice would save a patient: a search of every treatment, played in full on the best faces.

It supposes that every medic drops their other work and has their own bleeding stopped, so it never despairs wrongly.
"""

import copy
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from bot import limits
from bot.errors import Refusal
from bot.rules.advice import steps, team
from bot.rules.advice.steps import ABANDON, Step
from bot.rules.cache import Cache
from bot.rules.dice.expressions import Check, all_ones
from bot.rules.injury import blood
from bot.rules.interface.context import Budget, OverBudget, RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.conditions import Acted
from bot.rules.model.state import Character, Game, Treatment, working_copies
from bot.rules.time import rounds
from bot.rules.time.forecast import unsettled
from bot.rules.treatment import treating
from bot.rules.treatment.settle import settle

_STEPS = 300
_MOST_BAGS = 4  # on one line of play: drips alone can keep someone from dying for days
_DEEPEST = 60
_game = msgspec.msgpack.Decoder(Game)


class Hope(msgspec.Struct, array_like=True):
    chance: float = 0  # of just the faces that were found to save them
    first: Step | None = None  # None if it begins by waiting
    certain: bool = True  # False if the search ended without an answer

    @property
    def none(self) -> bool:
        return self.certain and not self.chance


_remembered = Cache(Hope, megabytes=2)


def signs(rules: RuleSet, c: Character) -> object:
    """What can open or close a treatment as time passes. A condition that only keeps a tally cannot."""
    acting = [type(each) for each in c.health.conditions if rules.condition_rules[type(each)].steps]
    return len(c.health.treatments), c.health.drip is None, len(c.bleed_rates), acting, treating.inability(rules, c)


class Bedside:
    """A copy of a patient, who comes first, and of those who could help."""

    def __init__(self, ctx: RulesContext, helpers: list[Character], patient: Character) -> None:
        game = ctx.game
        medics = team.worth_trying(ctx, helpers) + [c for c in helpers if c is patient and team.could_treat(c)]
        donors = team.donors(ctx, helpers, patient)
        tied = map(game.character, rounds.helpers(patient))
        cast = working_copies(list({c.id: c for c in [patient, *medics, *donors, *tied]}.values()))
        for c in cast[1:]:
            c.health.treatments = []
            c.health.drip = None
        if game.fight and game.fight.held_at != game.elapsed:  # before a boundary that matters, all may act again
            for c in cast:
                c.lose(c.condition(Acted))
        self.ctx = RulesContext(game.among(cast), ctx.rules, all_ones, luck="least")
        self.ctx.game.supplies = dict(game.supplies)
        self._medics = sorted({c.id for c in medics})
        self._donors = [c.id for c in donors]

    def copy(self) -> "Bedside":
        other = copy.copy(self)
        other.ctx = RulesContext(
            _game.decode(msgspec.msgpack.encode(self.ctx.game)), self.ctx.rules, all_ones, luck="least"
        )
        return other

    def hope(self) -> Hope:
        """For the copy as it now stands. The other characters' bleeding is stopped."""
        ctx = self.ctx
        ctx.game.elapsed = 0
        for place, c in enumerate(ctx.game.characters):
            if place and c.bleed_rates:
                blood.stop_all(c)
                settle(ctx, c)
            c.health.trail = []
        key = Cache.key(ctx.game, self._medics, self._donors)
        if (found := _remembered.get(key)) is None:
            found = Hope(certain=False)
            with suppress(OverBudget):
                found = _Search(ctx.rules, self._medics, self._donors).run(ctx.game)
            _remembered.put(key, found)
        return found


def _highest(sides: int) -> int:
    return sides


class _Search:
    def __init__(self, rules: RuleSet, medics: list[str], donors: list[str]) -> None:
        self.rules = rules
        self.medics = medics
        self.donors = donors
        self.budget = Budget(_STEPS)
        self.seen: set[bytes] = set()
        self.cut_short = False
        self.found: list[Treatment] = []  # under way at the start; what is begun on the best face is never abandoned

    def run(self, game: Game) -> Hope:
        self.found = game.characters[0].health.treatments
        found = self._follow(self._copy(game), 0, 0)
        found.certain = bool(found.chance) or not self.cut_short
        return found

    def _copy(self, game: Game) -> RulesContext:
        return RulesContext(
            _game.decode(msgspec.msgpack.encode(game)), self.rules, all_ones, budget=self.budget, luck="least"
        )

    def _key(self, game: Game) -> bytes:
        """Equal for states that end alike, whatever was done in whichever order."""
        c = game.characters[0]
        health = c.health
        live = steps.live_places(self.rules, c)
        parts = [(place, part.bleed_rate, part.wounds) for place, part in health.parts.items() if place in live]
        under_way = sorted([(t.due, t.kind, t.result, t.location or "") for t in health.treatments])
        everyone = [(each.health.conditions, each.health.lost, each.supplies) for each in game.characters]
        return Cache.key(c.now, health.expander, health.drip, parts, under_way, everyone, game.supplies)

    def _best_medic(self, ctx: RulesContext, step: Step) -> tuple[Step, Check | None] | None:
        procedure = self.rules.procedures[step.kind]
        found = []
        for medic in [step.patient] if procedure.by_patient else self.medics:
            for improvised in (False, True)[: 1 + procedure.can_improvise]:
                with suppress(Refusal):
                    found.append(steps.prepare(ctx, step._replace(medic=medic, improvised=improvised)))
                    break
        return max(found, key=lambda each: each[1].target if each[1] else 0, default=None)

    def _tries(self, ctx: RulesContext, *, first: bool) -> Iterator[tuple[Step, Check | None]]:
        c = ctx.game.characters[0]
        live = steps.live_places(self.rules, c)
        listed = [step for step in steps.treatments(ctx, c) if step.location in live]
        for step in listed:
            if not self.rules.procedures[step.kind].only_comforts and (found := self._best_medic(ctx, step)):
                yield found
        donors = list(map(ctx.game.character, self.donors))
        running = c.health.drip and c.health.drip.fluid
        medics = list(map(ctx.game.character, self.medics)) if first or not running else []
        for bag in dict.fromkeys(bag for each in medics for bag in steps.bags(ctx, c, each, donors, limits.BATCH)):
            if bag.fluid != running and (found := self._best_medic(ctx, bag)):
                yield found
                break  # the first is the most use, and the others can follow it
        for medic in dict.fromkeys(t.medic for t in c.health.treatments if t.medic in self.medics and t in self.found):
            yield Step(c.id, ABANDON, medic=medic), None

    def _delays(self, ctx: RulesContext) -> list[int]:
        """The rounds until each thing that was just tried may be tried again."""
        c = ctx.game.characters[0]
        waits = [block.until - c.now for block in c.health.blocks if block.until > c.now]
        return [*waits, 1] if treating.anyone_has_begun(ctx.game) else waits

    def _waited(self, before: RulesContext) -> RulesContext:
        """After time has passed, until there may be something new to do."""
        ctx = self._copy(before.game)
        c = ctx.game.characters[0]

        def seen() -> object:
            return [signs(self.rules, each) for each in ctx.game.characters], len(steps.treatments(ctx, c))

        at_first = seen()
        longest = min(self._delays(ctx), default=self.rules.horizon - ctx.game.elapsed)
        rounds.advance(ctx, longest, lambda _: not unsettled(ctx, c) or seen() != at_first)
        return ctx

    def _follow(self, ctx: RulesContext, bags: int, depth: int) -> Hope:
        c = ctx.game.characters[0]
        if c.health.death:
            return Hope()
        if not unsettled(ctx, c) or ctx.game.elapsed >= self.rules.horizon:
            return Hope(1)
        if depth > _DEEPEST or bags > _MOST_BAGS:
            self.cut_short = True
            return Hope()
        if (key := self._key(ctx.game)) in self.seen:
            return Hope()
        self.seen.add(key)
        going_well = any(treatment.result != "failed" for treatment in c.health.treatments)
        if going_well and (chance := self._follow(self._waited(ctx), bags, depth + 1).chance):
            return Hope(chance)
        for step, check in self._tries(ctx, first=not depth):
            self.budget.spend(3)
            later = self._copy(ctx.game)
            later.dice = _highest
            steps.begin(later, step, 1 if check else None)
            later.dice = all_ones
            if chance := self._follow(later, bags + bool(step.fluid), depth + 1).chance:
                return Hope(chance * (check.grades()[0].chance if check else 1), step)
            costs = step.rounds or step.fluid or step.kind == ABANDON or treating.treatments_per_round(ctx)
            if not costs and [each.supplies for each in later.game.characters] + [later.game.supplies] == [
                *(each.supplies for each in ctx.game.characters),
                ctx.game.supplies,
            ]:
                break  # it shuts out no other treatment, though it may be better left undone
        return Hope() if going_well else Hope(self._follow(self._waited(ctx), bags, depth + 1).chance)
