"""The slow search that the advice is held to. It tries all that bears on life on every grade, sharing no code."""

import itertools

import msgspec

from bot.errors import Refusal
from bot.rules.dice.expressions import all_ones
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Target
from bot.rules.model.conditions import Deadline
from bot.rules.model.state import Drip, Game, working_copies
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster
from bot.rules.treatment import drips, treating

UNLIKELY = 0.008  # a branch less likely than this counts as a death
UNITS = 20


class TooBig(Exception):
    pass


class Exhaustive:
    """The patient is the game's first character. A command is (kind, location, wound, fluid, improvised, medic)."""

    def __init__(self, game, rules, most_states=400, *, best_faces=False):
        self.best_faces = best_faces  # every roll comes up as well as it can
        self.rules = rules
        self.left = most_states
        self.known = {}
        self.start = game.among(working_copies(game.characters))
        self.start.supplies = dict(game.supplies)

    def fork(self, game, dice=all_ones):
        return RulesContext(msgspec.msgpack.decode(msgspec.msgpack.encode(game), type=Game), self.rules, dice)

    def commands(self, game):
        patient = game.characters[0]
        grave = [each.location for each in patient.all_of(Deadline)]
        parts = [(place, part) for place, part in patient.health.parts.items() if part.bleed_rate or place in grave]
        wounds = [(place, wound.number) for place, part in parts for wound in part.wounds] or [(None, None)]
        kinds = [kind for kind in self.rules.procedures if kind not in ("line", "painkiller", "cure", "rest", "revive")]
        for medic in [c for c in game.characters if c.body.holding]:
            for kind, (place, wound), improvised in itertools.product(kinds, wounds, (False, True)):
                if not place and kind != "stabilize":
                    continue
                if not improvised or (kind == "firstaid" and game.settings.count_supplies):
                    yield kind, place, wound, None, improvised, medic.id
            for fluid in () if patient.health.drip else ("blood", "plasma", "saline"):
                yield "line", None, None, fluid, False, medic.id
            yield "abandon", None, None, None, False, medic.id

    def play(self, game, command, face):
        """The game afterwards and the roll that was made, or None if it is refused."""
        kind, place, wound, fluid, improvised, medic = command
        play = self.fork(game, lambda sides: sides if self.best_faces else (sides + 1) // 2)
        patient, medic = play.game.characters[0], play.game.character(medic)
        try:
            if kind == "abandon":
                treating.abandon(play, medic)
            elif fluid:
                stock = max(count for item, count in [(fluid, 1), *game.supplies.items()] if item.startswith(fluid))
                drips.start(play, medic, patient, Drip(fluid, min(UNITS, stock) if game.supplies else UNITS), roll=face)
            else:
                procedure = treating.aim(play, kind, patient, Target(place, wound), improvise=improvised)
                treating.treat(play, procedure, medic, roll=face)
        except Refusal:
            return None
        return play.game, next((event.throw for event in play.events if hasattr(event, "rolls")), None)

    def outcomes(self, game, command):
        if not (first := self.play(game, command, 1)):
            return []
        if not first[1] or self.best_faces:
            return [(1, first[0])]
        check = first[1].check
        grades = [check.judge(face, check.target) for face in range(1, check.sides + 1)]
        return [
            (grades.count(grade) / check.sides, self.play(game, command, grades.index(grade) + 1)[0])
            for grade in dict.fromkeys(grades)
        ]

    def after(self, game, command, reach=1):
        """The chance of living if this command is given now, and the best ones afterwards. None if it is refused."""
        outcomes = self.outcomes(game, command)
        return sum(chance * self.life(later, reach * chance) for chance, later in outcomes) if outcomes else None

    def life(self, game, reach=1):
        patient = game.characters[0]
        play = self.fork(game)
        if patient.health.death or reach < UNLIKELY:
            return 0
        if not Forecaster(game, self.rules).of(patient).dies_in:
            return 1
        no_fluid = not (game.supplies.get("saline") or patient.health.drip)
        if patient.deadline("shock") and no_fluid and not game.in_hospital(patient):
            return 0  # M13: in the field, shock ends only with fluids
        patient.health.blocks = sorted((b for b in patient.health.blocks if b.until > patient.now), key=str)
        patient.health.trail = []
        key = msgspec.msgpack.encode(game)
        if key in self.known and (self.known[key][0] >= reach / 2 or self.known[key][1] > 0.995):
            return self.known[key][1]
        self.left -= 1
        if self.left < 0:
            raise TooBig
        best = 0
        for command in self.commands(game):
            if best > 0.995:
                break
            best = max(best, self.after(game, command, reach) or 0)
        if best <= 0.995:
            longest = min([block.until - patient.now for block in patient.health.blocks], default=self.rules.horizon)
            rounds.advance(play, 1 if treating.anyone_has_begun(game) else longest, lambda _: True)
            best = max(best, self.life(play.game, reach))
        self.known[key] = (reach, best)
        return best
