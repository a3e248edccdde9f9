"""M4, M5, M7 and M9: bleeding, the bands of blood loss, and the deadlines."""

from bisect import bisect_right

from bot.rules.injury import blood, wounds
from bot.rules.interface.condition_rule import ConditionRule, Effect
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import BloodRules, BloodStage
from bot.rules.model.bodies import LIMBS, TORSO
from bot.rules.model.conditions import Deadline, ShockRelief, Stabilised
from bot.rules.model.state import MAIMINGS_KEPT, Character, Death, Part, Wound
from bot.rules.model.types import DamageType, Location, Rate
from bot.rules.sets.morrow.body import GRAVE, TURN, disabled, frame, healing_headroom, is_grave

HALF_POINTS_AT_ONCE: dict[DamageType, int] = {"impaling": 2, "slashing": 4, "crushing": 1, "buffeting": 0, "burn": 0}
STAGES = {
    0: BloodStage(0, "no effect", "has lost some blood"),
    21: BloodStage(1, "skills −10", "pale", hampers=True),
    31: BloodStage(2, "skills halved", "very pale", hampers=True),
    41: BloodStage(3, "no skills", "grey and sluggish", hampers=True),
    51: BloodStage(4, "unconscious", "in shock", knocks_out=True),
    61: BloodStage(5, "dying fast", "in deep shock"),
}
BANDS = tuple(STAGES)
COLLAPSE_ROUNDS = 2


class StabilisedRule(ConditionRule[Stabilised]):
    def effect(self, c: Character, condition: Stabilised) -> Effect:
        return Effect("stable", "stabilised", "each unit of fluid starts the countdown afresh")


class ShockReliefRule(ConditionRule[ShockRelief]):
    outlasts_death = True  # a strike asks whether the death would have come anyway


def percent(c: Character, amount: int) -> int:
    return amount * 100 // frame(c).blood


def band(c: Character) -> int:
    """The band in force. Expander cannot hide the lack of real blood altogether (M14)."""
    full = frame(c).blood
    by_volume = BANDS[bisect_right(BANDS, c.missing * 100 // full) - 1]
    return by_volume or (21 if c.health.lost * 100 // full >= 31 else 0)


def faint(c: Character) -> bool:
    """Unconscious for lack of blood."""
    full = frame(c).blood
    return c.missing * 100 // full >= 51 or c.health.lost * 100 // full >= 61


def _reaching(full: int, share: int) -> int:
    """The least loss that is this percentage of the whole."""
    return -(-share * full // 100)


def regain_headroom(c: Character) -> int:
    full = frame(c).blood
    gaps = [loss - _reaching(full, share) + 1 for share in BANDS[1:] for loss in (c.missing, c.health.lost)]
    return min([gap for gap in (*gaps, c.missing) if gap > 0], default=c.health.lost)


def _open_rate(c: Character, location: Location, part: Part, interval: int) -> Rate | None:
    points = frame(c).points[location]
    if part.damage < points or not (cut := part.cut_damage):
        return None
    if location in LIMBS:
        grave = any(wound.cuts and is_grave(wound, points) for wound in part.wounds)
        return (points if grave else 1, TURN * interval)
    return (cut, interval if location == "head" else TURN * interval)


def charge_at_once(ctx: RulesContext, c: Character, wound: Wound, points: int) -> None:
    """M4."""
    wound.blood += blood.lose(ctx, c, points * HALF_POINTS_AT_ONCE[wound.kind] // 2)


def _settle_location(ctx: RulesContext, c: Character, location: Location, part: Part, points: int) -> None:
    for wound in part.wounds:
        if is_grave(wound, points):
            _grave(ctx, c, location, wound)
    if part.control == "held" and not any(t.location == location for t in c.health.treatments):
        part.control = "open"
    if part.control in ("open", "held"):
        unchecked = _open_rate(c, location, part, ctx.rules.house.bleeding_interval)
        if not unchecked and (part.bleed_rate or part.control == "held"):
            part.control = "stopped"
        blood.set_rate(c, part, unchecked if part.control == "open" else None, keep_count=True)
    elif part.bleed_rate:
        blood.set_rate(c, part, None, keep_count=True)


def _grave(ctx: RulesContext, c: Character, location: Location, wound: Wound) -> None:
    """M7. These outlast the wound, so they are recorded and not derived."""
    maimed_by = c.health.parts[location].maimed_by
    if location == "head":
        if not c.health.death:
            wounds.die(ctx, c, Death("head", c.now, location, wound.number))
    elif location in TORSO:
        if not any(deadline.wound == wound.number for deadline in c.all_of(Deadline)):
            c.gain(Deadline("torso", c.now + 1, location, wound.number))
    elif wound.kind != "impaling" and wound.number not in maimed_by:
        maimed_by.append(wound.number)
        del maimed_by[:-MAIMINGS_KEPT]


def end_shock(c: Character) -> None:
    c.lose(c.deadline("shock"), c.condition(Stabilised), c.condition(ShockRelief))


def rescue(c: Character) -> None:
    """M13's success at 61% or more."""
    blood.stop_all(c)
    blood.restore(c, max(0, c.missing - frame(c).blood // 2))
    end_shock(c)
    c.lose(c.deadline("collapse"))


class MorrowBlood(BloodRules):
    def wounded(self, ctx: RulesContext, c: Character, location: Location, wound: Wound) -> None:
        charge_at_once(ctx, c, wound, wound.points)
        stabilised = c.condition(Stabilised)
        wound.unsteadied = stabilised is not None
        c.lose(stabilised)

    def grown(self, ctx: RulesContext, c: Character, location: Location, wound: Wound, added: int) -> None:
        """C10. Becoming disabled, or an M7 wound, is the rise that starts a stopped bleed afresh."""
        charge_at_once(ctx, c, wound, added)
        part = c.health.parts[location]
        points = frame(c).points[location]
        risen = part.damage - added < points <= part.damage or wound.points - added < points + GRAVE <= wound.points
        if risen and wound.cuts and part.control == "stopped":
            part.control = "open"

    def settle(self, ctx: RulesContext, c: Character) -> None:
        points, _, full = frame(c)
        for location, part in c.health.parts.items():
            _settle_location(ctx, c, location, part, points[location])
        if c.health.death:
            return
        if c.health.lost >= full:
            wounds.die(ctx, c, Death("bled_out", c.now))
            return
        c.health.expander = min(c.health.expander, full // 2)
        share = c.missing * 100 // full
        if share > 50 and not c.deadline("shock"):
            c.gain(Deadline("shock", c.now + ctx.rules.house.shock_rounds))
            c.lose(c.condition(ShockRelief))
        if share > 60 and not c.deadline("collapse"):
            c.gain(Deadline("collapse", c.now + COLLAPSE_ROUNDS))
        if share <= 60 and c.health.conditions:
            c.lose(c.deadline("collapse"))
            if share <= 50 and c.condition(Stabilised):
                end_shock(c)

    def unconscious(self, c: Character) -> bool:
        return faint(c) or disabled(c, "head")

    def healing_headroom(self, c: Character, location: Location | None) -> int:
        return healing_headroom(c, location) if location else regain_headroom(c)

    def rate(self, c: Character, location: Location, part: Part) -> Rate | None:
        return _open_rate(c, location, part, self.house.bleeding_interval) if part.control == "open" else None

    def blood_max(self, c: Character) -> int:
        return frame(c).blood

    def fatal_loss(self, c: Character) -> int:
        return frame(c).blood

    def headroom(self, c: Character) -> int:
        full = frame(c).blood
        missing = c.missing
        gaps = [full - c.health.lost]
        if (index := bisect_right(BANDS, missing * 100 // full)) < len(BANDS):
            gaps.append(_reaching(full, BANDS[index]) - missing)
        if c.health.expander:
            gaps += [gap for share in (31, 61) if (gap := _reaching(full, share) - c.health.lost) > 0]
        return min(gaps)

    def stage(self, c: Character) -> BloodStage:
        return STAGES[band(c)]

    def thresholds(self, c: Character) -> tuple[tuple[int, str], ...]:
        return tuple((_reaching(frame(c).blood, share), STAGES[share].label) for share in BANDS[1:])
