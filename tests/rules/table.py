"""A game with a patient, a medic and scripted dice."""

from contextlib import contextmanager

import msgspec
import pytest

from bot.errors import Refusal
from bot.game.saves.document import FORMAT
from bot.rules import status
from bot.rules.dice.expressions import Amount
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Target
from bot.rules.model.state import Character, Drip, Game, Settings, Sheet
from bot.rules.referee import hits, rulings
from bot.rules.referee.strike import strike
from bot.rules.sets.catalog import rules_for
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster
from bot.rules.treatment import drips, supplies, treating


class Script:
    """Dice that show the faces loaded into them, and then 1."""

    def __init__(self):
        self.faces = []
        self.thrown = []  # the sides of each die

    def __call__(self, sides):
        self.thrown.append(sides)
        face = self.faces.pop(0) if self.faces else 1
        assert 1 <= face <= sides, f"{face} was loaded for a d{sides}"
        return face


class Table:
    """Unless told otherwise, everything happens to `pat`, and `doc` gives the treatments."""

    def __init__(self, rules, patient, medic, **settings):
        self.game = Game(FORMAT, rules, 0, {}, [], settings=Settings(**settings))
        self.rules = rules_for(self.game)
        self.dice = Script()
        self.ctx = RulesContext(self.game, self.rules, self.dice)
        self.pat = self.add("Pat", **patient)
        self.doc = self.add("Doc", **medic)

    def add(self, name, **sheet):
        self.game.characters.append(Character(f"{len(self.game.characters):08x}", name, "player", Sheet(**sheet)))
        return self.game.characters[-1]

    def colleague(self, name="Sam"):
        return self.add(name, **msgspec.structs.asdict(self.doc.sheet))

    @contextmanager
    def rolling(self, faces):
        self.dice.faces, self.dice.thrown = list(faces), []
        yield
        assert not self.dice.faces, "loaded dice were not rolled"

    def hit(self, points, location=None, kind="impaling", who=None, dice=(), **options):
        with self.rolling(dice):
            hits.hit(self.ctx, who or self.pat, Amount((), points), location, kind, **options)

    def strike(self, number, who=None):
        return strike(self.ctx, who or self.pat, number)

    def treat(self, kind, roll=None, location=None, wound=None, who=None, medic=None, modifier=0, dice=()):
        with self.rolling(dice):
            procedure = treating.aim(self.ctx, kind, who or self.pat, Target(location, wound))
            treating.treat(self.ctx, procedure, medic or self.doc, modifier, roll)

    def target(self, kind, location=None, medic=None, modifier=0):
        """The number that the medic would have to roll."""
        return treating.prepare(
            self.ctx, treating.aim(self.ctx, kind, self.pat, Target(location)), medic or self.doc, modifier
        ).target

    def drip(self, fluid, units=1, roll=5, blood_type=None, donor=None, who=None, medic=None):
        bag = Drip(fluid, units, blood_type=blood_type, donor=donor and donor.id)
        drips.start(self.ctx, medic or self.doc, who or self.pat, bag, 0, roll)

    def wait(self, count=1, dice=()):
        with self.rolling(dice):
            rounds.advance(self.ctx, count)

    def rule(self, ruling, *arguments, who=None):
        return getattr(rulings, ruling)(self.ctx, who or self.pat, *arguments)

    def bleed(self, lost, who=None):
        self.rule("set_blood", lost, who=who)

    def edit(self, who=None, **figures):
        self.rule("change_sheet", msgspec.structs.replace((who or self.pat).sheet, **figures), who=who)

    def stock(self, **items):
        supplies.add(self.game, items)

    @contextmanager
    def refused(self, words=None):
        """The action is refused, having changed nothing and rolled nothing."""
        before = msgspec.json.encode(self.game)
        self.dice.thrown = []
        with pytest.raises(Refusal, match=words) as caught:
            yield caught
        assert msgspec.json.encode(self.game) == before
        assert not self.dice.thrown

    def under_way(self):
        return rounds.under_way(self.ctx, self.pat)

    def events(self, kind):
        return [event for event in self.ctx.events if isinstance(event, kind)]

    def forecast(self, who=None):
        return Forecaster(self.game, self.rules).of(who or self.pat)

    def status(self, who=None):
        return status.exported(self.game, self.rules, who or self.pat, Forecaster(self.game, self.rules))

    def at(self, location):
        return self.status()["locations"][location]

    def damage(self, location):
        return self.at(location)["damage"]

    def bleeding(self, location):
        return self.at(location)["bleeding"]

    def marks(self, location):
        return set(self.at(location)["conditions"])

    def wounds(self, location):
        return {wound.number: wound.points for wound in self.pat.health.parts[location].wounds}

    def effects(self):
        return {effect.name: effect.detail for effect in status.effects(self.game, self.rules, self.pat)}

    @property
    def lost(self):
        return self.status()["blood_lost"]

    @property
    def dies_in(self):
        return self.status()["dies_in"]

    @property
    def conditions(self):
        return set(self.status()["conditions"])

    def lost_after(self, *spans):
        """The blood missing after each of these spans of rounds in turn."""
        seen = []
        for span in spans:
            self.wait(span)
            seen.append(self.lost)
        return seen


def morrow(patient=(), medic=(), **settings):
    """Pat has 100 Blood Points, 7 points in the chest, 5 in each arm and 6 elsewhere. Doc has 60, and 5, 3 and 4."""
    pat = {"con": 18, "siz": 18, "mass": 125, **dict(patient)}
    doc = {"con": 12, "siz": 12, "mass": 75, "first_aid": 70, "medicine": 60, "surgery": 50, **dict(medic)}
    return Table("morrow", pat, doc, **settings)


def twilight(patient=(), medic=(), **settings):
    """Pat's levels begin at 5, 10, 20 and 40. Doc's assets are Trauma Aid 8 and Surgery 7."""
    pat = {"con": 5, "strength": 6, "agl": 6, "edu": 5, **dict(patient)}
    doc = {"con": 6, "edu": 5, "first_aid": 3, "surgery": 2, **dict(medic)}
    return Table("twilight", pat, doc, **settings)


MORROW_DAY = 7_200
TWILIGHT_HOUR = 720
TWILIGHT_DAY = 17_280
