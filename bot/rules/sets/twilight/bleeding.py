"""T5 and T7: bleeding into the chest, and the deadlines of untreated wounds."""

from bot.rules.dice.expressions import Luck
from bot.rules.injury import blood, wounds
from bot.rules.interface.condition_rule import BoundaryStep, ConditionRule
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import BloodRules, BloodStage, RuleSet
from bot.rules.model.bodies import LIMBS
from bot.rules.model.conditions import ChestLevel, Deadline, Dose, LooseDressing, NamedCondition, OutOfAction
from bot.rules.model.events import Reopened
from bot.rules.model.state import Character, Death, Part, Wound
from bot.rules.model.types import Control, Location, Rate
from bot.rules.sets.twilight import body, consciousness, haemostats, painkillers
from bot.rules.sets.twilight.body import AMPUTATION, CRITICAL, DAY, NONE, SERIOUS, SLIGHT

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
    BloodStage(0, "slight", "has lost some blood"),
    BloodStage(2, "abilities halved", "pale", hampers=True),
    BloodStage(3, "unconscious", "in shock", knocks_out=True),
    BloodStage(4, "dead", "in shock"),
)
INFECTION = 7 * DAY
_MORTAL_WAITS: dict[Luck, int] = {"least": 4 * DAY, "mean": 5 * DAY // 2, "most": DAY}  # 1d4 days, by the harm done


class ChestLevelRule(ConditionRule[ChestLevel]):
    outlasts_death = True


class LooseDressingRule(ConditionRule[LooseDressing]):
    steps = ("treatments",)

    def due(self, ctx: RulesContext, c: Character, condition: LooseDressing) -> int:
        return condition.due

    def run(self, ctx: RulesContext, c: Character, condition: LooseDressing, step: BoundaryStep) -> None:
        c.health.parts[condition.location].control = "open"
        ctx.events.append(Reopened(c.id, condition.location))

    def location(self, condition: LooseDressing) -> Location:
        return condition.location

    def possible(self, rules: RuleSet, c: Character, condition: LooseDressing) -> bool:
        return condition.location in c.health.parts and condition.due <= c.now + 6


def _rate(location: Location, level: int, control: Control, interval: int) -> Rate | None:
    every = ROUNDS_A_POINT.get((level, control))
    return (1, every * interval) if every and location != "body" else None


def note_levels(c: Character) -> list[tuple[Location, int]]:
    """Record each level, and undo what a rise undoes. Returns those that have risen, the chest last."""
    risen: list[tuple[Location, int]] = []
    for location, part in c.health.parts.items():
        damage = part.damage
        cut_damage = part.cut_damage
        level = body.level_of(c, damage)
        bleeding_level = level if cut_damage == damage else body.level_of(c, cut_damage)
        if bleeding_level > part.bleeding_level:
            part.control = "open"
        if level > part.level and part.control == "repaired":  # by a burn
            part.control = "stopped"
        if level > part.level and location != "chest":
            risen.append((location, level))
        part.level = level
        part.bleeding_level = bleeding_level
    noted = c.condition(ChestLevel)
    was = noted.level if noted else NONE
    chest = body.level(c, "chest")
    if chest != was:
        c.lose(noted)
        if chest:
            c.gain(ChestLevel(chest))
    return [*risen, ("chest", chest)] if chest > was else risen


def doomed(c: Character) -> list[Location]:
    """Locations at amputation level that have not had their surgery."""
    floor = body.floors(c)[AMPUTATION]
    return [
        location for location, part in c.health.parts.items() if part.control != "repaired" and part.damage >= floor
    ]


def _deadline(ctx: RulesContext, c: Character, location: Location) -> Deadline:
    if location in LIMBS:
        return Deadline("infection", c.now + INFECTION, location)
    wait = _MORTAL_WAITS[ctx.luck] if ctx.luck and ctx.rules.rolled_harms(c) else ctx.dice(4) * DAY
    return Deadline("mortal", c.now + wait, location)


class TwilightBlood(BloodRules):
    def wounded(self, ctx: RulesContext, c: Character, location: Location, wound: Wound) -> None:
        """A hit does what a rise in level does, so forget the level last seen."""
        c.health.parts[location].level = NONE
        if location == "chest":
            c.lose(c.condition(ChestLevel))
        haemostats.renew(c)

    def settle(self, ctx: RulesContext, c: Character) -> None:
        risen = note_levels(c)
        if fatal := body.fatal_locations(c):
            wounds.die(ctx, c, Death("wounds", c.now, fatal[0]))
            return
        for location, level in risen:
            consciousness.shock(ctx, c, location, level)
        consciousness.update(c)
        painkillers.update(c)
        haemostats.update(ctx, c)
        interval = ctx.rules.house.bleeding_interval
        for location, part in c.health.parts.items():
            if part.bleed_rate or part.bleeding_level >= SERIOUS:
                blood.set_rate(c, part, _rate(location, part.bleeding_level, part.control, interval), keep_count=False)
        running = {}
        for condition in c.health.conditions:
            if type(condition) is Deadline:
                running[condition.location] = condition
            elif (type(condition) is LooseDressing and c.health.parts[condition.location].control != "dressed") or (
                type(condition) is NamedCondition and condition.harm and body.amputated(c, condition.harm.location)
            ):
                c.lose(condition)
        for location in doomed(c):
            if not running.pop(location, None):
                c.gain(_deadline(ctx, c, location))
        if running:
            c.lose(*running.values())

    def unconscious(self, c: Character) -> bool:
        return c.condition(OutOfAction) is not None

    def healing_headroom(self, c: Character, location: Location | None) -> int:
        return body.healing_headroom(c, location)

    def rate(self, c: Character, location: Location, part: Part) -> Rate | None:
        return _rate(location, body.level_of(c, part.cut_damage), part.control, self.house.bleeding_interval)

    def fatal_loss(self, c: Character) -> int:
        return body.floors(c)[AMPUTATION] - c.damage("chest")

    def headroom(self, c: Character) -> int:
        chest = c.damage("chest") + c.health.lost
        return body.floors(c)[body.level_of(c, chest) + 1] - chest

    def stage(self, c: Character) -> BloodStage:
        return STAGES[body.level(c, "chest")]

    def feels_penalties(self, c: Character) -> bool:
        return not c.condition(Dose)

    def thresholds(self, c: Character) -> tuple[tuple[int, str], ...]:
        labels = {level: STAGES[level].label for level in range(SLIGHT, AMPUTATION + 1)}
        if "chest" not in c.body.names:
            labels[SLIGHT] = "chest slight"
        gaps = ((body.floors(c)[level] - c.damage("chest"), label) for level, label in labels.items())
        return tuple(gap for gap in gaps if gap[0] > 0)
