"""T5 and T7: bleeding into the chest, haemostats, and the deadlines of untreated wounds."""

from bot.rules import blood, wounds
from bot.rules.events import Reopened
from bot.rules.ruleset import BloodStage, Play, Rate
from bot.rules.settle import settle as settle_all
from bot.rules.state import LIMBS, Character, Control, Deadline, Death, Location, Part, Wound
from bot.rules.twilight import body, consciousness
from bot.rules.twilight.body import AMPUTATION, CRITICAL, DAY, HOUR, NONE, SERIOUS, SLIGHT

ROUNDS_A_POINT: dict[tuple[int, Control], int] = {
    (SERIOUS, "open"): 6,
    (CRITICAL, "open"): 3,
    (CRITICAL, "dressed"): 36,
    (AMPUTATION, "open"): 1,
    (AMPUTATION, "dressed"): 6,
}
STAGES = (  # by the chest's level
    BloodStage(0, "no effect", "has lost some blood"),
    BloodStage(0, "no effect", "has lost some blood"),
    BloodStage(0, "chest slight", "has lost some blood"),
    BloodStage(2, "abilities halved", "pale"),
    BloodStage(3, "unconscious", "in shock"),
    BloodStage(4, "dead", "in shock"),
)
HAEMOSTATS = 4 * HOUR
INFECTION = 7 * DAY


def rate(c: Character, location: Location, part: Part) -> Rate | None:
    every = ROUNDS_A_POINT.get((body.level_of(c, part.damage), part.control))
    return (1, every) if every and location != "body" else None


def stage(c: Character) -> BloodStage:
    return STAGES[body.level(c, "chest")]


def fatal_loss(c: Character) -> int:
    return body.floors(c)[AMPUTATION] - c.damage("chest")


def headroom(c: Character) -> int:
    chest = c.damage("chest") + c.lost
    return body.floors(c)[body.level_of(c, chest) + 1] - chest


def thresholds(c: Character) -> tuple[tuple[int, str], ...]:
    gaps = ((body.floors(c)[level] - c.damage("chest"), STAGES[level].label) for level in range(SLIGHT, AMPUTATION + 1))
    return tuple(gap for gap in gaps if gap[0] > 0)


def wounded(_play: Play, c: Character, location: Location, _wound: Wound) -> None:
    """A hit does what a rise in level does, so forget the level last seen."""
    c.parts[location].level = NONE
    if location == "chest":
        c.chest_level = NONE
    c.clamp_spent = max(0, c.clamped_until - c.now)


def note_levels(c: Character) -> list[tuple[Location, int]]:
    """Record each level. Returns those that have risen, the chest's by its own wounds alone."""
    risen = []
    for location, part in c.parts.items():
        level = body.level_of(c, part.damage)
        if level > part.level:
            risen.append((location, level))
        part.level = level
    c.chest_level = body.level(c, "chest")
    return risen


def settle(play: Play, c: Character) -> None:
    chest_was = c.chest_level
    risen = note_levels(c)
    for location, _ in risen:
        blood.reopen(c.parts[location])
    if fatal := body.fatal_locations(c):
        wounds.die(play, c, Death("wounds", c.now, fatal[0]))
        return
    for location, level in risen:
        if location != "chest":
            consciousness.shock(play, c, location, level)
    if c.chest_level > chest_was:
        consciousness.shock(play, c, "chest", c.chest_level)
    consciousness.update(c)
    _clamp(play, c)
    for location, part in c.parts.items():
        blood.set_rate(c, part, rate(c, location, part), keep_count=False)
    _deadlines(play, c)


def _clamp(play: Play, c: Character) -> None:
    """Haemostats pause the counts by putting them off for as long as the surgery is expected to last."""
    planned = max(0, c.clamped_until - c.now)
    wanted = max([t.due - c.now for t in c.treatments if play.rules.procedures[t.kind].surgical], default=0)
    if change := max(0, min(wanted, HAEMOSTATS - c.clamp_spent + planned)) - planned:
        blood.mark(c)
        c.clamp_spent = max(0, c.clamp_spent + change)
        c.clamped_until = c.now + planned + change
        for flow in c.flows:
            flow.due = max(c.now, flow.due + change)


def doomed(c: Character) -> list[Location]:
    """Locations at amputation level that have not had their surgery."""
    return [
        location
        for location, part in c.parts.items()
        if part.control != "repaired" and body.level_of(c, part.damage) == AMPUTATION
    ]


def _deadlines(play: Play, c: Character) -> None:
    running = {deadline.location: deadline for deadline in c.deadlines}
    c.deadlines = [running.get(location) or _deadline(play, c, location) for location in doomed(c)]


def _deadline(play: Play, c: Character, location: Location) -> Deadline:
    if location in LIMBS:
        return Deadline("infection", c.now + INFECTION, location)
    return Deadline("mortal", c.now + play.dice(4) * DAY, location)


def reopen_due(play: Play, c: Character) -> None:
    for location, part in c.parts.items():
        if part.reopens_at is not None and part.reopens_at <= c.now:
            blood.reopen(part)
            play.events.append(Reopened(c.id, location))
            settle_all(play, c)


def dues(c: Character) -> list[int]:
    found = [c.out_until, c.dosed_until, c.exertion.due if c.exertion else None]
    return [due for due in found + [part.reopens_at for part in c.parts.values()] if due is not None]
