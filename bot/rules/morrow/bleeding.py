"""M4, M5, M7 and M9: bleeding, the bands of blood loss, and the deadlines."""

from bisect import bisect_right

from bot.rules import blood, wounds
from bot.rules.morrow.body import TURN, disabled, frame, is_grave
from bot.rules.ruleset import BloodStage, Play, Rate
from bot.rules.state import LIMBS, TORSO, Character, DamageType, Deadline, DeadlineKind, Death, Location, Part, Wound

HALF_POINTS_AT_ONCE: dict[DamageType, int] = {"impaling": 2, "slashing": 4, "crushing": 1, "buffeting": 0}
STAGES = {
    0: BloodStage(0, "no effect", "has lost some blood"),
    21: BloodStage(1, "skills −10", "pale"),
    31: BloodStage(2, "skills halved", "very pale"),
    41: BloodStage(3, "no skills", "grey and sluggish"),
    51: BloodStage(4, "unconscious", "in shock"),
    61: BloodStage(5, "dying fast", "in deep shock"),
}
BANDS = tuple(STAGES)
SHOCK_ROUNDS = 25
COLLAPSE_ROUNDS = 2


def blood_max(c: Character) -> int:
    return frame(c).blood


def percent(c: Character, amount: int) -> int:
    return amount * 100 // frame(c).blood


def band(c: Character) -> int:
    """The band in force. Expander cannot hide the lack of real blood altogether (M14)."""
    full = frame(c).blood
    by_volume = BANDS[bisect_right(BANDS, c.missing * 100 // full) - 1]
    return by_volume or (21 if c.lost * 100 // full >= 31 else 0)


def stage(c: Character) -> BloodStage:
    return STAGES[band(c)]


def faint(c: Character) -> bool:
    """Unconscious for lack of blood."""
    full = frame(c).blood
    return c.missing * 100 // full >= 51 or c.lost * 100 // full >= 61


def unconscious(c: Character) -> bool:
    return faint(c) or disabled(c, "head")


def _reaching(full: int, share: int) -> int:
    """The least loss that is this percentage of the whole."""
    return -(-share * full // 100)


def thresholds(c: Character) -> tuple[tuple[int, str], ...]:
    return tuple((_reaching(frame(c).blood, share), STAGES[share].label) for share in BANDS[1:])


def headroom(c: Character) -> int:
    full, missing = frame(c).blood, c.missing
    gaps = [full - c.lost]
    if (index := bisect_right(BANDS, missing * 100 // full)) < len(BANDS):
        gaps.append(_reaching(full, BANDS[index]) - missing)
    if c.expander:
        gaps += [gap for share in (31, 61) if (gap := _reaching(full, share) - c.lost) > 0]
    return min(gaps)


def rate(c: Character, location: Location, part: Part) -> Rate | None:
    points = frame(c).points[location]
    if part.control != "open" or part.damage < points:
        return None
    cut = sum([wound.points for wound in part.wounds if wound.kind != "buffeting"])
    if not cut:
        return None
    if location in LIMBS:
        return (points if any(is_grave(wound, points) for wound in part.wounds) else 1, TURN)
    return (cut, 1 if location == "head" else TURN)


def wounded(play: Play, c: Character, _location: Location, wound: Wound) -> None:
    wound.blood = blood.lose(play, c, wound.points * HALF_POINTS_AT_ONCE[wound.kind] // 2)
    wound.unsteadied, c.stabilised = c.stabilised, False


def settle(play: Play, c: Character) -> None:
    points, _, full = frame(c)
    for location, part in c.parts.items():
        for wound in part.wounds:
            if is_grave(wound, points[location]):
                _grave(play, c, location, wound)
        now = rate(c, location, part)
        if part.flow and not now:
            blood.hold(part, "stopped")
        blood.set_rate(c, part, now, keep_count=True)
    if c.death:
        return
    if c.lost >= full:
        wounds.die(play, c, Death("bled_out", c.now))
        return
    c.expander = min(c.expander, full // 2)
    share = c.missing * 100 // full
    if share > 50 and not c.deadline("shock"):
        c.deadlines.append(Deadline("shock", c.now + SHOCK_ROUNDS))
        c.relief = 0
    if share > 60 and not c.deadline("collapse"):
        c.deadlines.append(Deadline("collapse", c.now + COLLAPSE_ROUNDS))
    if share <= 60 and c.deadlines:
        drop(c, "collapse")
    if share <= 50 and c.stabilised:
        drop(c, "shock")


def _grave(play: Play, c: Character, location: Location, wound: Wound) -> None:
    """M7. These outlast the wound, so they are recorded and not derived."""
    maimed_by = c.parts[location].maimed_by
    if location == "head":
        if not c.death:
            wounds.die(play, c, Death("head", c.now, location, wound.number))
    elif location in TORSO:
        if not any(deadline.wound == wound.number for deadline in c.deadlines):
            c.deadlines.append(Deadline("torso", c.now + 1, location, wound.number))
    elif wound.kind != "impaling" and wound.number not in maimed_by:
        maimed_by.append(wound.number)


def drop(c: Character, kind: DeadlineKind) -> None:
    c.deadlines = [deadline for deadline in c.deadlines if deadline.kind != kind]
    c.stabilised = c.stabilised and kind != "shock"


def rescue(c: Character) -> None:
    """M13's success at 61% or more."""
    blood.stop_all(c)
    blood.restore(c, max(0, c.missing - frame(c).blood // 2))
    drop(c, "shock")
    drop(c, "collapse")
