"""The Morrow rules, as the shared core asks for them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from bot.errors import Refusal
from bot.rules.dice.expressions import Roll
from bot.rules.injury import blood
from bot.rules.injury.deadlines import DeadlineRule
from bot.rules.interface.condition_rule import ConditionRule, Effect
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import Procedure
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.bodies import LOCATIONS
from bot.rules.model.conditions import Deadline, NamedCondition, ShockRelief, Stabilised, TreatmentsBegun
from bot.rules.model.state import Character, Part, Sheet, Wound
from bot.rules.model.types import Cause, DamageType, Fluid, Location, Rate
from bot.rules.referee.custom_conditions import NamedConditionRule
from bot.rules.sets.morrow import bleeding, body, fluids, looks, rulings, skill_checks, skills, status, treatment
from bot.rules.treatment.treating import TreatmentsBegunRule

_PROCEDURES: tuple[type[Procedure], ...] = (
    treatment.FirstAid,
    treatment.MedKit,
    treatment.Medicine,
    treatment.Stabilise,
    fluids.PlaceLine,
)
_MORTALLY_WOUNDED = Effect("torso", "mortally wounded", "one last action, and only the Med Kit can help")
_NO_SURGERY = "/surgery. Surgery is rolled with /stabilize, and wounds are treated with /medicine."


class Morrow(RuleSet):
    title = "The Morrow Project"
    short_title = "Morrow Project"
    round_seconds = body.ROUND_SECONDS
    turn = body.TURN
    die = 100
    locations = LOCATIONS
    average = Sheet(con=11, siz=13)
    sheet_hint = "name con siz first_aid"
    strength = fluids.STRENGTH
    plasma_period = body.DAY
    unused_items = ("painkiller",)
    unused_dials = ("con_roll", "surgery_setup_rounds")
    procedures: ClassVar[Mapping[str, type[Procedure]]] = {procedure.kind: procedure for procedure in _PROCEDURES}
    condition_rules: ClassVar[Mapping[type, ConditionRule[Any]]] = {
        Deadline: DeadlineRule({"torso": _MORTALLY_WOUNDED}),
        TreatmentsBegun: TreatmentsBegunRule(),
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

    # The body

    seriousness = staticmethod(body.seriousness)
    grown = staticmethod(bleeding.grown)
    largest_growth = staticmethod(bleeding.largest_growth)
    settle = staticmethod(bleeding.settle)
    unconscious = staticmethod(bleeding.unconscious)

    def check_sheet(self, sheet: Sheet) -> None:
        if sheet.siz is None:
            raise Refusal("A Morrow Project character needs siz as well as con: hit points come from both.")

    def locate(
        self, ctx: RulesContext, c: Character, location: Location | None, kind: DamageType
    ) -> tuple[Location, Roll | None]:
        if location:
            return location, None
        face = ctx.dice(20)
        return c.body.hit_location(20, face), Roll("d20", face)

    def wounded(self, ctx: RulesContext, c: Character, location: Location, wound: Wound) -> None:
        bleeding.wounded(ctx, c, wound)

    def regain(self, c: Character, amount: int) -> None:
        blood.restore(c, amount, steadily=True)

    def healing_headroom(self, c: Character, location: Location | None) -> int:
        return body.healing_headroom(c, location) if location else bleeding.regain_headroom(c)

    # Blood and fluids

    blood_max = staticmethod(bleeding.blood_max)
    fatal_loss = staticmethod(bleeding.blood_max)
    headroom = staticmethod(bleeding.headroom)
    fatal_headroom = staticmethod(bleeding.fatal_headroom)
    stage = staticmethod(bleeding.stage)
    thresholds = staticmethod(bleeding.thresholds)
    room = staticmethod(fluids.room)
    check_fluid = staticmethod(fluids.check_fluid)
    check_donor = staticmethod(fluids.check_donor)

    def rate(self, c: Character, location: Location, part: Part) -> Rate | None:
        return bleeding.rate(c, location, part, self.house.bleeding_interval)

    def infuse(self, c: Character, fluid: Fluid) -> None:
        fluids.infuse(c, fluid, self.house.shock_rounds)

    # The referee's last word

    struck = staticmethod(rulings.struck)
    healed = staticmethod(rulings.healed)
    blood_set = staticmethod(rulings.blood_set)
    wake = staticmethod(rulings.wake)
    med_berth = staticmethod(treatment.med_berth)
    revive = staticmethod(rulings.revive)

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
    medical_skills = staticmethod(skills.medical_skills)
    last_resort = staticmethod(status.last_resort)
    status = staticmethod(status.status)
