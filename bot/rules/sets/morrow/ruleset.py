"""The Morrow rules, as the shared core asks for them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from bot.rules.injury.deadlines import DeadlineRule
from bot.rules.interface.condition_rule import ConditionRule, Effect
from bot.rules.interface.procedure import Procedure
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.bodies import LOCATIONS
from bot.rules.model.conditions import Acted, Deadline, NamedCondition, ShockRelief, Stabilised
from bot.rules.model.house import HouseRules, Preset
from bot.rules.model.state import Sheet
from bot.rules.model.types import Cause
from bot.rules.referee.custom_conditions import NamedConditionRule
from bot.rules.sets.morrow import attacks, bleeding, body, fluids, rulings, skills, status, treatment
from bot.rules.treatment.cure import Cure
from bot.rules.treatment.treating import ActedRule

_PROCEDURES: tuple[type[Procedure], ...] = (
    treatment.FirstAid,
    treatment.MedKit,
    treatment.Medicine,
    treatment.Stabilise,
    fluids.PlaceLine,
    Cure,
)
_MORTALLY_WOUNDED = Effect("torso", "mortally wounded", "one last action, and only the Med Kit can help")
_NO_SURGERY = "/surgery. Surgery is rolled with /stabilize, and wounds are treated with /medicine."


class Morrow(
    body.MorrowBody,
    bleeding.MorrowBlood,
    fluids.MorrowFluids,
    attacks.MorrowAttacks,
    skills.MorrowSkills,
    rulings.MorrowRulings,
    status.MorrowStatus,
    RuleSet,
):
    title = "The Morrow Project"
    short_title = "Morrow Project"
    round_seconds = body.ROUND_SECONDS
    turn = body.TURN
    die = 100
    locations = LOCATIONS
    average = Sheet(con=11, siz=13)
    sheet_hint = "name:Sam con:12 siz:12 first_aid:30"
    unused_items = ("painkiller",)
    unused_dials = ("con_roll", "surgery_setup_rounds")
    presets: ClassVar[Mapping[Preset, HouseRules]] = {
        "standard": HouseRules(),
        "gritty": HouseRules(treatments_per_round=1, kit_used_up=True, shock_rounds=15),
        "forgiving": HouseRules(
            bleeding_interval=2, healing_hours=24, hospital_healing_hours=12, blood_hours=24, shock_rounds=50
        ),
    }
    first_aid = treatment.FirstAid
    line = fluids.PlaceLine
    procedures: ClassVar[Mapping[str, type[Procedure]]] = {procedure.kind: procedure for procedure in _PROCEDURES}
    condition_rules: ClassVar[Mapping[type, ConditionRule[Any]]] = {
        Deadline: DeadlineRule({"torso": _MORTALLY_WOUNDED}),
        Acted: ActedRule(),
        NamedCondition: NamedConditionRule(body.ROUND_SECONDS, "skills"),
        Stabilised: bleeding.StabilisedRule(),
        ShockRelief: bleeding.ShockReliefRule(),
    }
    causes: ClassVar[Mapping[Cause, str]] = {
        "head": "a head wound",
        "torso": "a wound to the body",
        "shock": "shock",
        "collapse": "blood loss",
        "bled_out": "blood loss",
        "referee": "the referee's ruling",
    }
    instead: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("surgery", "minor", "amputate", "restore", "mortal"), _NO_SURGERY),
        "revive": "/surgery. The referee brings back the dead with /referee revive.",
        "painkiller": "/painkiller. Penalties lift as wounds heal: use /firstaid, /medkit or /medicine.",
        "activity": "/activity. Exertion costs nothing here; /status shows what a character can do.",
    }
