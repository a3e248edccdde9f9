"""Advice for one state of a game, from the people whom one audience knows to be there."""

import copy
import operator
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from bot.rules.advice import lacks, mending, reprieve
from bot.rules.advice.emergency import Emergency
from bot.rules.advice.lazy import lazy
from bot.rules.advice.moves import Move
from bot.rules.advice.position import Position, Setting
from bot.rules.advice.rescue import SURE
from bot.rules.advice.steps import Advice, Lack
from bot.rules.cache import Cache
from bot.rules.dice.expressions import all_ones
from bot.rules.interface.context import Budget, OverBudget, RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.state import Character, Game, working_copies
from bot.rules.model.types import Side
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster, unsettled
from bot.rules.treatment import drips, treating

PLAN_STEPS = 2_000  # for one patient
BRIEF_STEPS = 500  # for one of a crowd
REPLY_STEPS = 6_000  # for all that one reply advises; after that, each patient gets only LEAST_STEPS
LEAST_STEPS = 150
WHOLE_TEAM = 6  # among more medics than this, only the best at each skill are tried
_MOST_DONORS = 2

_remembered = Cache(Advice, megabytes=4)


class Advisor:
    def __init__(
        self, game: Game, rules: RuleSet, present: list[Character], *, on_duty: bool = False, steps: int = REPLY_STEPS
    ) -> None:
        """With `on_duty`, only medics on duty act, and only on what needs no decision."""
        self.ctx = RulesContext(game, rules, all_ones)
        self.present = present
        self.on_duty = on_duty
        self.steps_left = steps
        self._sides: dict[Side, list[Character]] = {}
        self._teams: dict[tuple[Side, frozenset[str]], list[Character]] = {}
        self._surroundings: dict[Side, bytes] = {}

    def afresh(self) -> "Advisor":
        """The same, with a whole budget of its own."""
        other = copy.copy(self)
        other.steps_left = REPLY_STEPS
        return other

    @lazy
    def _by_id(self) -> dict[str, Character]:
        return {c.id: c for c in self.ctx.game.characters}

    @lazy
    def _skills(self) -> dict[str, tuple[int, ...]]:
        return {c.id: self.ctx.rules.medical_skills(c) for c in self.present}

    @lazy
    def _work(self) -> dict[str, tuple[Character, int]]:
        """For each busy medic: their patient, and the rounds left."""
        return {t.medic: (c, t.due - c.now) for c in self.ctx.game.characters for t in c.health.treatments}

    def _on_side(self, side: Side) -> list[Character]:
        """The party will treat a foe, but not on duty; and no foe treats the party."""
        if side not in self._sides:
            sides = (side,) if self.on_duty else (side, "party")
            self._sides[side] = [c for c in self.present if c.side in sides and not c.health.death and not c.frozen]
        return self._sides[side]

    def _treats(self, c: Character) -> bool:
        return bool(c.body.holding) and (c.on_duty or not self.on_duty)

    def _medics(self, side: Side, engaged: Mapping[str, int]) -> list[Character]:
        """Of equals, the first is named."""
        key = (side, frozenset(engaged))
        if key not in self._teams:
            medics = list(filter(self._treats, self._on_side(side)))
            medics.sort(key=lambda c: (-sum(self._skills[c.id]), bool(c.bleed_rates)))
            medics = self._not_outdone(medics, engaged)
            self._teams[key] = medics if len(medics) <= WHOLE_TEAM else self._best_of(medics, engaged)
        return self._teams[key]

    def team(self, patient: Character, engaged: Mapping[str, int]) -> list[Character]:
        team = self._medics(patient.side, engaged)
        return team if not self._treats(patient) or any(c is patient for c in team) else [*team, patient]

    def _not_outdone(self, medics: list[Character], engaged: Mapping[str, int]) -> list[Character]:
        """A casualty is costly to play out, so is left out if two who are well and free are as good at everything."""
        taken = {*engaged, *self._work}
        well = [
            self._skills[c.id]
            for c in medics
            if not (c.health.parts or c.health.lost or c.health.conditions or c.id in taken)
        ]
        outdone = {
            own
            for own in {self._skills[c.id] for c in medics}
            if sum([all(map(operator.ge, other, own)) for other in well[:WHOLE_TEAM]]) >= 2
        }
        return [c for c in medics if self._skills[c.id] not in outdone or c.supplies or not c.bleed_rates]

    def _best_of(self, medics: list[Character], engaged: Mapping[str, int]) -> list[Character]:
        rules = self.ctx.rules
        able = [c for c in medics if not treating.inability(rules, c)]
        skills = self._skills
        free = [c for c in able if c.id not in engaged and c.id not in self._work]
        chosen: dict[str, Character] = {}
        for n in range(len(skills[medics[0].id])):
            best = sorted(free, key=lambda c: (c.hurt, -skills[c.id][n]))[:2]
            best += sorted(able, key=lambda c: (-skills[c.id][n], c.hurt))[:1]
            chosen |= {c.id: c for c in best}
        chosen |= {c.id: c for c in [c for c in free if any(c.supplies.values())][:2]}
        return list(chosen.values())

    def _donors(self, patient: Character, *, willing: bool) -> list[Character]:
        if self.on_duty or not (patient.health.lost or patient.bleed_rates):
            return []
        others = [c for c in self._on_side(patient.side) if c.donor == willing and c is not patient]
        tapped = (
            {c.health.drip.donor for c in self.ctx.game.characters if c.health.drip and c is not patient}
            if others
            else set()
        )
        fit = [c for c in others if c.id not in tapped and not c.bleed_rates and drips.could_donate(c, patient)]
        return sorted(fit, key=lambda c: c.health.lost)[:_MOST_DONORS]

    def position(
        self, patient: Character, engaged: Mapping[str, int] = {}, also: list[Character] | None = None
    ) -> Position:
        """`engaged` are medics promised to other patients, with the rounds for which. `also` are further medics."""
        game = self.ctx.game
        medics = self.team(patient, engaged) + (also or [])
        donors = self._donors(patient, willing=True)
        helpers = [self._by_id[helper] for helper in rounds.helpers(patient)]
        cast = working_copies(list({c.id: c for c in [patient, *medics, *donors, *helpers]}.values()))
        for c in cast[1:]:
            c.health.treatments = [t for t in c.health.treatments if self.ctx.rules.procedures[t.kind].surgical]
            c.health.drip = None
        excerpt = game.among(cast)
        excerpt.supplies = dict(game.supplies)
        busy = {c.id: self._work[c.id][1] for c in cast if c.id in self._work and self._work[c.id][0] is not patient}
        free_at = busy | {c.id: engaged[c.id] for c in cast if c.id in engaged}
        ids = list(dict.fromkeys(c.id for c in medics))
        return Position(Setting(self.ctx.rules, ids, [c.id for c in donors], self.on_duty), excerpt, free_at)

    def fingerprint(self, patient: Character) -> bytes:
        """A key for all that a patient's position is cut from, at much less than the cost of cutting it."""
        game = self.ctx.game
        side = patient.side
        if side not in self._surroundings:
            donors = [c for c in self._on_side(side) if c.donor]
            tapped = [(c.id, c.health.drip.donor) for c in game.characters if c.health.drip and c.health.drip.donor]
            people = (self._medics(side, {}), donors, tapped)
            self._surroundings[side] = Cache.key(people, game.rules, game.supplies, game.settings, game.house_rules)
        return Cache.key(patient, [self._by_id[each] for each in rounds.helpers(patient)], self._surroundings[side])

    def advise(
        self,
        patient: Character,
        *,
        most: int = 3,
        medic: Character | None = None,
        engaged: Mapping[str, int] = {},
        barred: frozenset[Move] = frozenset(),
        thorough: bool = True,
    ) -> Advice:
        """Up to `most` different treatments. With `medic`, only those that this medic can begin.

        In a crowd the search is not `thorough`: it is shorter, and ends once it has a fair rescue.
        """
        if patient.frozen or not self.could_be_helped(patient):
            return Advice()
        unwilling = self._donors(patient, willing=False)[:1] if self.ctx.game.settings.count_supplies else []
        position = self.position(patient, engaged, [medic] if medic else [])
        first_by = [c for c in position.free_medics if not medic or c.id == medic.id]
        spare = self._spare(patient, position, engaged, medic) if position.free_at else {}
        setting = position.setting
        setting.thorough = thorough
        whole = PLAN_STEPS if thorough else BRIEF_STEPS
        asked = (
            setting.medics,
            setting.donors,
            self.on_duty,
            most,
            thorough,
            medic and medic.id,
            sorted(map(str, barred)),
        )
        key = Cache.key(msgspec.Raw(position.encoded), position.free_at, asked, spare, unwilling)
        if (advice := _remembered.get(key)) is not None:
            return advice
        steps = max(LEAST_STEPS, min(whole, self.steps_left))
        setting.budget.left = steps
        advice = self._plan(position, first_by, most, spare, barred)
        self.steps_left -= steps - setting.budget.left
        if (
            advice.urgent
            and not advice.life
            and not patient.health.death
            and (found := reprieve.supposed(position, steps))
        ):
            dies_in = position.prognosis.dies_in or 0
            position, names = found
            allowed = position.setting.budget.left
            spared = self._plan(position, [position.ctx.game.character(c.id) for c in first_by], most, spare, barred)
            self.steps_left -= allowed - position.setting.budget.left
            advice = reprieve.merged(advice, spared, names, dies_in, most)
        in_doubt = advice.urgent and not advice.hopeless and not patient.health.death
        if not (self.on_duty or medic or advice.lacks or (in_doubt and not thorough)) and self.steps_left > 0:
            advice.lacks = self._lacks(position, advice, unwilling)
        if steps == whole or (setting.budget.left >= 0 and self.steps_left > 0):
            _remembered.put(key, advice)
        return advice

    def first_step(self, patient: Character, engaged: Mapping[str, int] = {}, enough: float = SURE) -> Advice:
        """For a list of casualties that is shown round after round.

        A rescue that will still be open just short of the patient's next change is open now. That state is the same
        from round to round, so its advice is usually remembered. It serves if its chance is `enough`.
        """
        blocked = any(block.until > patient.now for block in patient.health.blocks)
        if patient.bleed_rates and not (patient.health.treatments or patient.health.drip or patient.frozen or blocked):
            advice = self._ahead(patient, engaged)
            if advice.urgent and advice.steps and (advice.life or 0) >= enough and not advice.steps[0].move.fluid:
                return advice
        return self.advise(patient, most=1, engaged=engaged, thorough=False)

    def _ahead(self, patient: Character, engaged: Mapping[str, int]) -> Advice:
        position = self.position(patient, engaged)
        position.run_up()
        setting = position.setting
        key = Cache.key(msgspec.Raw(position.encoded), position.free_at, setting.medics, setting.donors, self.on_duty)
        advice = _remembered.get(key)
        if advice is None and self.steps_left > 0:
            setting.thorough = False
            setting.budget.left = BRIEF_STEPS
            advice = self._plan(position, position.free_medics, 1, {}, frozenset())
            self.steps_left -= BRIEF_STEPS - setting.budget.left
            _remembered.put(key, advice)
        return advice or Advice()

    def could_be_helped(self, patient: Character) -> bool:
        if patient.health.death:
            return self.ctx.rules.revival_window(patient) is not None
        return patient.hurt or unsettled(self.ctx, patient)

    def _plan(
        self, position: Position, medics: list[Character], most: int, spare: dict[str, int], barred: frozenset[Move]
    ) -> Advice:
        if position.patient.health.death:
            return mending.revival(position, medics)
        try:
            urgent = position.dies_in is not None
        except OverBudget:
            return Advice()
        if not urgent:
            return mending.advise(position, medics, most, barred)
        position = position.with_medics_dressed()
        return Emergency(position, [position.ctx.game.character(c.id) for c in medics], spare).advise(most)

    def _lacks(self, position: Position, advice: Advice, unwilling: list[Character]) -> list[Lack]:
        if advice.life if advice.urgent else advice.steps or position.patient.health.treatments:
            return []
        present = {c.id for c in position.ctx.game.characters}
        supposed = position.copy()
        supposed.ctx.game.characters += working_copies([c for c in unwilling if c.id not in present])
        self.steps_left -= LEAST_STEPS
        find = lacks.for_a_rescue if advice.urgent and not position.patient.health.death else lacks.for_a_step
        return find(supposed, [c.id for c in unwilling])

    def _spare(
        self, patient: Character, position: Position, engaged: Mapping[str, int], only: Character | None
    ) -> dict[str, int]:
        """Medics whose present patient could wait for longer than this one has, and the rounds for which."""
        busy = [m for m in position.free_at if m in position.setting.medics and m not in engaged]
        busy = [m for m in busy if not only or m == only.id]
        if not busy:
            return {}
        forecaster = Forecaster(self.ctx.game.among(position.ctx.game.characters), self.ctx.rules)
        dies_in = forecaster.of(position.patient).dies_in
        waits = {m: self._could_wait(self._by_id[m], patient) for m in busy if dies_in}
        return {m: wait for m, wait in waits.items() if wait > (dies_in or 0)}

    def _could_wait(self, medic: Character, patient: Character) -> int:
        """With time left to give their treatment again, unless that pauses the bleeding. A foe can wait for ever."""
        other, _ = self._work[medic.id]
        forever = self.ctx.rules.horizon
        if other.side != patient.side or other.health.death:
            return 0 if other.health.death else forever
        left = self.position(other, also=[medic]).copy()
        left.setting.budget = left.ctx.budget = Budget(LEAST_STEPS)
        dressings = [t for t in other.health.treatments if not self.ctx.rules.procedures[t.kind].surgical]
        length = max([t.due - t.started for t in dressings if t.medic == medic.id], default=0)
        treating.abandon(left.ctx, left.ctx.game.character(medic.id))
        with suppress(OverBudget):
            return forever if left.dies_in is None else left.dies_in - length
        return 0
