"""The Twilight rules, as the shared core asks for them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from bot.rules.injury.deadlines import DeadlineRule
from bot.rules.interface.condition_rule import ConditionRule, Effect
from bot.rules.interface.procedure import Procedure
from bot.rules.interface.ruleset import Aim, RuleSet
from bot.rules.model import conditions as kinds
from bot.rules.model.house import HouseRules, Preset
from bot.rules.model.state import Sheet
from bot.rules.model.types import Cause, DeadlineKind
from bot.rules.referee.custom_conditions import NamedConditionRule
from bot.rules.sets.twilight import (
    attacks,
    bleeding,
    body,
    consciousness,
    dressing,
    fluids,
    haemostats,
    painkillers,
    rulings,
    status,
    surgery,
    tasks,
)
from bot.rules.treatment.cure import Cure
from bot.rules.treatment.treating import ActedRule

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
    Cure,
)
_DEADLINES: dict[DeadlineKind, Effect] = {
    "mortal": Effect("mortal", "mortally wounded", "needs major surgery"),
    "infection": Effect("infection", "infected", "the limb must be amputated or restored"),
}


class Twilight(
    body.TwilightBody,
    bleeding.TwilightBlood,
    fluids.TwilightFluids,
    attacks.TwilightAttacks,
    tasks.TwilightSkills,
    rulings.TwilightRulings,
    status.TwilightStatus,
    RuleSet,
):
    title = short_title = "Twilight: 2000"
    round_seconds = body.ROUND_SECONDS
    turn = body.TURN
    die = 20
    locations = body.LOCATIONS
    average = Sheet(con=5)
    sheet_hint = "name:Sam con:6 agl:5 edu:5 first_aid:1"
    unused_items = ("med_kit",)
    unused_dials = ("kit_heals", "kit_used_up", "shock_rounds")
    presets: ClassVar[Mapping[Preset, HouseRules]] = {
        "standard": HouseRules(drip_rounds=6, healing_hours=24, hospital_healing_hours=24, blood_hours=24),
        "gritty": HouseRules(
            treatments_per_round=1,
            drip_rounds=6,
            healing_hours=48,
            hospital_healing_hours=24,
            blood_hours=48,
            con_roll="difficult",
            surgery_setup_rounds=12,
        ),
        "forgiving": HouseRules(
            bleeding_interval=2,
            drip_rounds=6,
            healing_hours=12,
            hospital_healing_hours=6,
            blood_hours=12,
            con_roll="easy",
        ),
    }
    first_aid = dressing.Dressing
    line = fluids.PlaceLine
    procedures: ClassVar[Mapping[str, type[Procedure]]] = {procedure.kind: procedure for procedure in _PROCEDURES}
    choosers: ClassVar[Mapping[str, Aim]] = {"surgery": surgery.most_urgent}
    condition_rules: ClassVar[Mapping[type, ConditionRule[Any]]] = {
        kinds.Deadline: DeadlineRule(_DEADLINES, rolled=("mortal",)),
        kinds.Acted: ActedRule(),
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
