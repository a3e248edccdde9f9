"""The Twilight rules, as the shared core asks for them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from bot.rules.injury.deadlines import DeadlineRule
from bot.rules.interface.condition_rule import ConditionRule, Effect
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Procedure
from bot.rules.interface.ruleset import Aim, RuleSet
from bot.rules.model import conditions as kinds
from bot.rules.model.bodies import LIMBS
from bot.rules.model.state import Character, Game, Part, Sheet, Wound
from bot.rules.model.types import Cause, DeadlineKind, Location, Rate
from bot.rules.referee.custom_conditions import NamedConditionRule
from bot.rules.sets.twilight import (
    bleeding,
    body,
    consciousness,
    dressing,
    fluids,
    haemostats,
    looks,
    painkillers,
    skill_checks,
    status,
    surgery,
    tasks,
)
from bot.rules.treatment.treating import TreatmentsBegunRule

_PROCEDURES: tuple[type[Procedure], ...] = (
    dressing.Dressing,
    surgery.Minor,
    surgery.Amputate,
    surgery.Restore,
    surgery.Mortal,
    surgery.Revive,
    fluids.PlaceLine,
    painkillers.Painkiller,
    painkillers.Rest,
)
_DEADLINES: dict[DeadlineKind, Effect] = {
    "mortal": Effect("mortal", "mortally wounded", "needs major surgery"),
    "infection": Effect("infection", "infected", "the limb must be amputated or restored"),
}


class Twilight(RuleSet):
    title = short_title = "Twilight: 2000"
    round_seconds = body.ROUND_SECONDS
    turn = body.TURN
    die = 20
    locations = body.LOCATIONS
    average = Sheet(con=5)
    sheet_hint = "name con agl edu first_aid"
    strength = fluids.STRENGTH
    unused_items = ("med_kit",)
    unused_dials = ("kit_heals", "kit_used_up", "shock_rounds")
    procedures: ClassVar[Mapping[str, type[Procedure]]] = {procedure.kind: procedure for procedure in _PROCEDURES}
    choosers: ClassVar[Mapping[str, Aim]] = {"surgery": surgery.most_urgent}
    condition_rules: ClassVar[Mapping[type, ConditionRule[Any]]] = {
        kinds.Deadline: DeadlineRule(_DEADLINES, rolled=("mortal",)),
        kinds.TreatmentsBegun: TreatmentsBegunRule(),
        kinds.NamedCondition: NamedConditionRule(body.ROUND_SECONDS, "assets"),
        kinds.BloodReplaced: fluids.BloodReplacedRule(),
        kinds.ChestLevel: bleeding.ChestLevelRule(),
        kinds.LooseDressing: bleeding.LooseDressingRule(),
        kinds.OutOfAction: consciousness.OutOfActionRule(),
        kinds.SurgerySetup: haemostats.SurgerySetupRule(),
        kinds.Haemostats: haemostats.HaemostatsRule(),
        kinds.Dose: painkillers.DoseRule(),
        kinds.Exertion: painkillers.ExertionRule(),
    }
    causes: ClassVar[Mapping[Cause, str]] = {
        "wounds": "their wounds",
        "mortal": "a mortal wound",
        "infection": "infection",
        "referee": "the referee's ruling",
    }
    instead: ClassVar[Mapping[str, str]] = {
        "medkit": "/medkit. Use /firstaid to dress a wound.",
        "medicine": "/medicine. Use /firstaid to dress a wound, or /surgery.",
        "stabilize": "/stabilize. Use /firstaid to stop the bleeding, and /ivdrip to replace the blood.",
        "medberth": "med berth. Use /surgery in a hospital, or /referee revive.",
    }

    # The body

    locate = staticmethod(body.locate)
    seriousness = staticmethod(body.seriousness)
    healing_headroom = staticmethod(body.healing_headroom)
    largest_growth = staticmethod(body.largest_growth)
    settle = staticmethod(bleeding.settle)
    unconscious = staticmethod(consciousness.unconscious)

    def wounded(self, ctx: RulesContext, c: Character, location: Location, wound: Wound) -> None:
        bleeding.wounded(c, location)

    def healing_period(self, game: Game, c: Character, location: Location) -> int | None:
        """T10 and T7: at amputation level only after surgery, and a restored limb slowly."""
        part = c.health.parts[location]
        if part.damage >= body.floors(c)[body.AMPUTATION]:
            if part.control != "repaired":
                return None
            if location in LIMBS:
                return 7 * body.DAY
        return super().healing_period(game, c, location)

    # Blood and fluids

    fatal_loss = staticmethod(bleeding.fatal_loss)
    headroom = staticmethod(bleeding.headroom)
    fatal_headroom = staticmethod(bleeding.fatal_headroom)
    stage = staticmethod(bleeding.stage)
    thresholds = staticmethod(bleeding.thresholds)
    room = staticmethod(fluids.room)
    infuse = staticmethod(fluids.infuse)
    check_donor = staticmethod(fluids.check_donor)

    def rate(self, c: Character, location: Location, part: Part) -> Rate | None:
        return bleeding.rate(c, location, part, self.house.bleeding_interval)

    def feels_penalties(self, c: Character) -> bool:
        return not c.condition(kinds.Dose)

    def regain(self, c: Character, amount: int) -> None:
        fluids.put_back(c, amount, steadily=True)

    # The referee's last word

    wake = staticmethod(consciousness.wake)
    revive = staticmethod(surgery.revive)
    set_activity = staticmethod(painkillers.set_activity)

    def struck(self, c: Character, location: Location, wound: Wound) -> None:
        """Deadlines here follow the wounds, so only an amputation or a death is left to undo."""
        part = c.health.parts[location]
        if part.amputated and body.level_of(c, sum(other.hit for other in part.closed)) < body.AMPUTATION:
            part.amputated = False
        if not c.health.lost:
            self.blood_set(c)
        if c.health.death and c.health.death.cause == "wounds" and not body.fatal_locations(c):
            c.health.death = None
        if c.health.death and c.health.death.cause in _DEADLINES and c.health.death.location not in bleeding.doomed(c):
            c.health.death = None

    def blood_set(self, c: Character) -> None:
        c.lose(c.condition(kinds.BloodReplaced))

    # Status

    effects = staticmethod(status.effects)
    ability = staticmethod(status.ability)
    skill_check = staticmethod(skill_checks.check)
    wound_look = staticmethod(looks.wound_look)
    look_at = staticmethod(looks.look_at)
    bearing = staticmethod(looks.bearing)
    spot = staticmethod(status.spot)
    sheet_lines = staticmethod(status.sheet_lines)
    impairment = staticmethod(status.impairment)
    medical_skills = staticmethod(tasks.medical_skills)
    revival_window = staticmethod(surgery.revival_window)
    status = staticmethod(status.status)
