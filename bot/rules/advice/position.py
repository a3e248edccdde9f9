"""One patient and those who could help, cut out of the game so that it is cheap to copy and to play on."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from bot.rules.advice import moves
from bot.rules.advice.lazy import lazy
from bot.rules.advice.moves import ABANDON, Attempt, Move
from bot.rules.dice.expressions import Dice, Grade, all_ones
from bot.rules.injury import blood
from bot.rules.interface.context import Budget, RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.events import EndReason, Healed
from bot.rules.model.state import Character, Game
from bot.rules.model.types import Location
from bot.rules.time import rounds
from bot.rules.time.forecast import unsettled
from bot.rules.treatment import treating
from bot.rules.treatment.settle import interrupt, settle

_game = msgspec.msgpack.Decoder(Game)
_MOVE_STEPS = 2  # what playing a move costs, beside a boundary's 1


def middling(sides: int) -> int:
    return (sides + 1) // 2


def highest(sides: int) -> int:
    return sides


def signs(rules: RuleSet, c: Character) -> object:
    """What can open or close a move for a patient as time passes. A condition that only keeps a tally cannot."""
    acting = [type(each) for each in c.health.conditions if rules.condition_rules[type(each)].steps]
    return len(c.health.treatments), c.health.drip is None, len(c.bleed_rates), acting, c.health.death is None


@dataclass(slots=True)
class Setting:
    """What stays the same through one search."""

    rules: RuleSet
    medics: list[str]
    donors: list[str]
    on_duty: bool = False  # only what needs no decision
    budget: Budget = field(default_factory=Budget)
    lacking: set[str] = field(default_factory=set)  # items for want of which a move was refused
    thorough: bool = True  # if not, a search ends with the first fair rescue that it finds
    countdowns: dict[bytes, int | None] = field(default_factory=dict)  # by `Position.course`
    # For a move at a level of wound: each grade of its roll, and the best grade that was seen to end the same way.
    alike: dict[tuple[Move, int], dict[Grade, Grade]] = field(default_factory=dict)


class Prognosis(NamedTuple):
    """Where a patient ends if nothing more is done."""

    dies_in: int | None
    limbs_lost: int
    harm: int  # points of wounds and real blood, leaving out what nature heals on the way
    impairment: int


class Branch(NamedTuple):
    chance: float
    position: "Position"
    failed: bool


class Position:
    """The patient is the game's first character. It is never changed once it has been looked at."""

    def __init__(self, setting: Setting, game: Game, free_at: dict[str, int]) -> None:
        self.setting = setting
        self.ctx = RulesContext(game, setting.rules, all_ones, budget=setting.budget)
        self.patient = game.characters[0]
        self.free_at = free_at  # for medics who are busy with someone else, the game's round at which that ends

    @lazy
    def encoded(self) -> bytes:
        return msgspec.msgpack.encode(self.ctx.game)

    def copy(self, setting: Setting | None = None) -> "Position":
        return Position(setting or self.setting, _game.decode(self.encoded), self.free_at)

    def _staunch(self, helpers: list[Character]) -> None:
        for c in helpers:
            if c.bleed_rates:
                blood.stop_all(c)
                settle(self.ctx, c)

    def _release(self, medics: Collection[str]) -> None:
        """These leave their other patients, who may be among the helpers."""
        self.free_at = {medic: at for medic, at in self.free_at.items() if medic not in medics}
        for c in self.ctx.game.characters[1:]:
            if left := [t for t in c.health.treatments if t.medic in medics]:
                interrupt(self.ctx, c, left, EndReason("it was abandoned"))

    def with_medics_dressed(self) -> "Position":
        """A rescue supposes that a medic's own bleeding is stopped before they begin, as their own advice says."""
        if not any(c.bleed_rates for c in self.ctx.game.characters[1:]):
            return self
        dressed = self.copy()
        at_work = rounds.helpers(self.patient)
        dressed._staunch(
            [c for c in dressed.ctx.game.characters[1:] if not c.health.treatments and c.id not in at_work]
        )
        return dressed

    def unhindered(self, setting: Setting | None = None) -> "Position":
        """As if no medic had another patient, or any bleeding of their own."""
        free = self.copy(setting)
        free._release(self.free_at)
        free._staunch(free.ctx.game.characters[1:])
        return free

    @property
    def hindered(self) -> bool:
        return bool(self.free_at) or any(c.bleed_rates for c in self.ctx.game.characters[1:])

    @property
    def safe(self) -> bool:
        return not self.patient.health.death and not unsettled(self.ctx, self.patient)

    @property
    def saved(self) -> bool:
        """Whether they are safe and whole, or will be once the treatment of their only bleeding ends."""
        c = self.patient
        in_hand = len(c.bleed_rates) <= len(c.health.treatments) == 1 and not c.health.drip
        return (self.safe or (in_hand and self.dies_in is None)) and not self.end.limbs_lost

    @property
    def limbs_lost(self) -> int:
        return sum([part.lost for part in self.patient.health.parts.values()])

    @lazy
    def live(self) -> set[Location | None]:
        """The locations that bear on whether the patient lives, and None for the patient as a whole."""
        c = self.patient
        rules = self.setting.rules.condition_rules
        places = {rules[type(condition)].location(condition) for condition in c.health.conditions}
        return {None, *places, *(location for location, part in c.health.parts.items() if part.bleed_rate)}

    @lazy
    def course(self) -> bytes:
        """Equal for positions that end alike if nothing more is done, whatever was done in whichever order."""
        c = self.patient
        parts = [
            (location, part.bleed_rate, part.control, [(w.points, w.med_kit, w.medicine_at) for w in part.wounds])
            for location, part in c.health.parts.items()
            if location in self.live
        ]
        under_way = sorted([(t.due, t.kind, t.medic, t.result, t.location or "") for t in c.health.treatments])
        body = (
            c.now,
            c.health.lost,
            c.health.expander,
            self.setting.rules.fatal_loss(c),
            self.limbs_lost,
            c.health.death is None,
        )
        everyone = [(other.health.conditions, other.health.lost) for other in self.ctx.game.characters]
        return msgspec.msgpack.encode((body, parts, under_way, c.health.drip, everyone))

    @lazy
    def key(self) -> bytes:
        """Equal for positions that also allow the same moves."""
        game = self.ctx.game
        c = self.patient
        blocks = sorted([(b.until, b.kind, b.medic, b.location or "") for b in c.health.blocks if b.until > c.now])
        stocks = [game.supplies, *(other.supplies for other in game.characters)]
        return self.course + msgspec.msgpack.encode((blocks, stocks, self.free_at))

    # What can be done

    @lazy
    def medics(self) -> list[Character]:
        return [c for c in self.ctx.game.characters if c.id in self.setting.medics]

    @lazy
    def free_medics(self) -> list[Character]:
        return [c for c in self.medics if self.free_at.get(c.id, 0) <= self.ctx.game.elapsed]

    def best_attempt(self, move: Move, units: int = 1, medics: list[Character] | None = None) -> Attempt | None:
        if self.setting.on_duty and moves.needs_decision(self.ctx, move):
            return None
        medics = self.free_medics if medics is None else medics
        found = moves.attempts(self.ctx, move, self.patient, medics, units, self.setting.lacking)
        return max(found, key=lambda each: (moves.odds(each), each.medic != self.patient.id), default=None)

    def abandonments(self) -> list[Attempt]:
        medics = dict.fromkeys(t.medic for t in self.patient.health.treatments if t.medic in self.setting.medics)
        return [Attempt(Move(ABANDON), medic) for medic in medics]

    # Where it leads

    def after(self, attempt: Attempt, face: int, dice: Dice = middling) -> "Position":
        self.setting.budget.spend(_MOVE_STEPS)
        later = self.copy()
        if attempt.move.kind == ABANDON and attempt.medic in self.free_at:
            later._release([attempt.medic])
            return later
        later.ctx.dice = dice
        medic = later.ctx.game.character(attempt.medic)
        moves.begin(later.ctx, attempt.move, medic, later.patient, attempt.units, face)
        later.ctx.dice = all_ones
        return later

    def branches(self, attempt: Attempt) -> list[Branch]:
        """Each different end of the roll, the best first. No success is played above one that saves life and limb."""
        move = attempt.move
        level = self.patient.health.parts[move.location].level if move.location else 0
        alike = self.setting.alike.setdefault((move, level), {})
        found: dict[Grade, Branch] = {}
        enough = None
        for faces in reversed(attempt.grades):
            if not enough and alike.get(faces.grade) not in found:
                later = self.after(attempt, faces.lowest)
                same = next((grade for grade, branch in found.items() if branch.position.key == later.key), faces.grade)
                alike[faces.grade] = same
                found.setdefault(same, Branch(0, later, faces.failed))
            grade: Grade = enough or alike[faces.grade]
            branch = found[grade] = Branch(found[grade].chance + faces.chance, found[grade].position, faces.failed)
            if (attempt.cannot_fail or not faces.failed) and branch.position.saved:
                enough = grade
        return list(reversed(found.values()))

    def _signs(self) -> object:
        rules = self.setting.rules
        return signs(rules, self.patient), [treating.inability(rules, other) for other in self.ctx.game.characters[1:]]

    @lazy
    def delays(self) -> list[int]:
        """The rounds until each thing that was just tried may be tried again."""
        c = self.patient
        at_work = {t.medic: t.due for t in c.health.treatments}
        waits = [block.until - c.now for block in c.health.blocks if block.until > at_work.get(block.medic, 0)]
        waits += (
            [1] if self.setting.rules.house.treatments_per_round and treating.anyone_has_begun(self.ctx.game) else []
        )
        return [wait for wait in waits if wait > 0]

    @lazy
    def waited(self) -> "Position":
        """After time has passed, until there may be something new to do."""
        later = self.copy()
        before = later._signs()
        elapsed = self.ctx.game.elapsed
        waits = self.delays + [at - elapsed for at in self.free_at.values() if at > elapsed]
        longest = min(waits, default=self.setting.rules.horizon - elapsed)
        rounds.advance(later.ctx, longest, lambda _: later._signs() != before or later.safe)
        return later

    @property
    def out_of_time(self) -> bool:
        """A patient who has lasted to the forecast's horizon has lived."""
        return self.ctx.game.elapsed >= self.setting.rules.horizon

    def run_up(self) -> int:
        """Move on, in place, to just short of the next boundary at which anything can worsen. Returns the rounds."""
        game = self.ctx.game
        rounds.run_up(self.ctx)
        lead = game.elapsed
        game.elapsed = 0
        return lead

    def later_by(self, count: int) -> "Position":
        later = self.copy()
        rounds.advance(later.ctx, count)
        return later

    @lazy
    def end(self) -> "Position":
        """After time has passed, until the patient is dead or can get no worse. Only their helpers are kept."""
        if self.patient.health.death or self.safe:
            return self
        later = self.copy()
        game = later.ctx.game
        if tied := rounds.helpers(later.patient):
            game.characters[1:] = [c for c in game.characters[1:] if c.id in tied]
        else:
            del game.characters[1:]
        rounds.advance(later.ctx, self.setting.rules.horizon, lambda _: not unsettled(later.ctx, later.patient))
        return later

    @property
    def dies_in(self) -> int | None:
        known = self.setting.countdowns
        if self.course not in known:
            death = self.end.patient.health.death
            known[self.course] = death.at - self.patient.now if death else None
        return known[self.course]

    @property
    def seen_to_live(self) -> bool:
        """Whether it has been played to its end already, and nothing more was needed."""
        return self.setting.countdowns.get(self.course, 0) is None

    @lazy
    def prognosis(self) -> Prognosis:
        end = self.end
        c = end.patient
        healed = sum([e.points for e in end.ctx.events if isinstance(e, Healed) and e.who == c.id and end is not self])
        harm = c.health.lost + sum([part.damage for part in c.health.parts.values()]) + healed
        return Prognosis(self.dies_in, end.limbs_lost, harm, self.setting.rules.impairment(end.ctx.game, c))
