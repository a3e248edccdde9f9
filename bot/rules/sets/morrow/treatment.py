"""M11–M13: First Aid, Medicine, the Med Kit and stabilising."""

from bot.errors import Refusal
from bot.rules.dice.expressions import Check, Grade, Throw
from bot.rules.injury import blood, wounds
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import ANYWHERE, Outcome, Procedure, Supply, Target
from bot.rules.model.bodies import LIMBS
from bot.rules.model.conditions import Stabilised
from bot.rules.model.state import Character, Part, Treatment, Wound
from bot.rules.model.types import Location
from bot.rules.sets.morrow import bleeding, body, skills
from bot.rules.treatment.aiming import AtLocation, AtWound

# The d3s to roll, and what to add.
FIRST_AID_HEALS: dict[Grade, tuple[int, int]] = {"success": (1, 0), "special": (2, 0), "critical": (1, 3)}
MEDICINE_HEALS: dict[Grade, tuple[int, int]] = {"success": (2, 0), "special": (1, 3), "critical": (0, 6)}
MED_KIT_SKILL = 75


def _supply(ctx: RulesContext, c: Character, location: Location, wound: Wound) -> Supply:
    if body.is_grave(wound, body.frame(c).points[location]):
        return Supply("trauma_pack")
    return Supply("dressing", int(ctx.rules.seriousness(c, location, wound.points) == "major"))


def _healing(ctx: RulesContext, table: dict[Grade, tuple[int, int]], grade: Grade) -> int:
    count, plus = table[grade]
    return ctx.roll(count, 3, plus) if count else plus


def _stop(part: Part) -> list[str]:
    was_bleeding = part.bleed_rate or part.control == "held"
    blood.hold(part, "stopped")
    return ["bleeding stopped"] if was_bleeding else []


def _unaided(c: Character, location: Location) -> list[Wound]:
    """The wounds that First Aid can heal."""
    points = body.frame(c).points[location]
    return [w for w in c.health.parts[location].wounds if not (w.first_aid or w.med_kit or body.is_grave(w, points))]


class FirstAid(AtLocation):
    kind = "firstaid"
    label = "First aid"
    can_improvise = True

    @classmethod
    def useless_at(cls, ctx: RulesContext, patient: Character, location: Location) -> str | None:
        if patient.health.parts[location].bleed_rate or _unaided(patient, location):
            return None
        return "has had all that first aid can do"

    def prepare(self) -> None:
        treated = self.part.wounds if self.part.bleed_rate else _unaided(self.patient, self.location)
        needed = [_supply(self.ctx, self.patient, self.location, wound) for wound in treated]
        self.supply = max(needed, key=lambda supply: (supply.item == "trauma_pack", supply.used))

    def check(self, medic: Character, modifier: int) -> Check:
        skills.require_fit(medic, self.patient, skills.Effort.FIRST_AID)
        hard = self.location not in LIMBS and self.part.bleed_rate
        bleeds = f"{self.patient.body.name(self.location)} bleeding" if hard else ""
        return skills.check(self.ctx, medic, "First Aid", modifier, bleeds, "improvised" if self.improvised else "")

    def start(self, throw: Throw | None) -> Outcome:
        assert throw
        if throw.failed:
            return Outcome("failed")
        if not _unaided(self.patient, self.location):
            return Outcome()
        return Outcome(points=_healing(self.ctx, FIRST_AID_HEALS, throw.grade))

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        assert treatment.location
        part = patient.health.parts[treatment.location]
        healed = wounds.heal(part, treatment.points, _unaided(patient, treatment.location))
        for wound in part.wounds:
            wound.first_aid = True
        return ", ".join(([f"heals {healed}"] if healed else []) + _stop(part))


def _treated(patient: Character, treatment: Treatment) -> tuple[Location, Part, Wound | None]:
    assert treatment.location
    part = patient.health.parts[treatment.location]
    return treatment.location, part, next((w for w in part.wounds if w.number == treatment.wound), None)


class Medicine(AtWound):
    kind = "medicine"
    label = "Medicine"
    spent = "wound has had Medicine within the last day"
    rounds = retry_after = 75

    @classmethod
    def helps(cls, patient: Character, wound: Wound) -> bool:
        return wound.medicine_at is None or wound.medicine_at + body.DAY <= patient.now

    def prepare(self) -> None:
        self.supply = _supply(self.ctx, self.patient, self.location, self.wound)

    def check(self, medic: Character, modifier: int) -> Check:
        skills.require_fit(medic, self.patient, skills.Effort.SKILLED)
        return skills.check(self.ctx, medic, "Medicine", modifier)

    def start(self, throw: Throw | None) -> Outcome:
        assert throw
        if throw.failed:
            return Outcome("failed", text="no effect, and this medic may not retry the wound for 15 minutes")
        points = _healing(self.ctx, MEDICINE_HEALS, throw.grade)
        if not self.part.bleed_rate:
            return Outcome(rounds=self.rounds, points=points, text=f"will heal {points}")
        blood.hold(self.part, "held")
        return Outcome(rounds=self.rounds, points=points, text=f"bleeding held while they work, will heal {points}")

    @classmethod
    def has_purpose(cls, ctx: RulesContext, patient: Character, treatment: Treatment) -> bool:
        _, part, wound = _treated(patient, treatment)
        return wound is not None or part.control == "held"

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        location, part, wound = _treated(patient, treatment)
        stopped = _stop(part)
        if not wound:
            return ", ".join(stopped)
        points = body.frame(patient).points[location]
        was_grave = body.is_grave(wound, points)
        wound.medicine_at = treatment.started
        healed = wounds.heal(part, treatment.points, [wound])
        if wound.kit_in_time and was_grave and not body.is_grave(wound, points):
            body.lift(patient, location, wound.number)
        return ", ".join([f"heals {healed}", *stopped])


class MedKit(AtWound):
    kind = "medkit"
    label = "Med Kit"
    spent = "wound has had the Med Kit, and only Medicine heals it now"
    shares_location = True
    cannot_fail = True

    @classmethod
    def helps(cls, patient: Character, wound: Wound) -> bool:
        return not wound.med_kit

    def prepare(self) -> None:
        self.supply = Supply("med_kit", int(self.ctx.rules.house.kit_used_up))

    def check(self, medic: Character, modifier: int) -> Check:
        skills.require_fit(medic, self.patient, skills.Effort.BUTTON)
        working = f"the kit's own {MED_KIT_SKILL}" + (f", {modifier:+} modifier" if modifier else "")
        return Check(100, MED_KIT_SKILL + modifier, f"{working}, to heal 1 more", skills.flat)

    def start(self, throw: Throw | None) -> Outcome:
        assert throw
        return Outcome(points=self.ctx.rules.house.kit_heals + (not throw.failed))

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        location, part, wound = _treated(patient, treatment)
        assert wound
        wound.med_kit = True
        wound.kit_in_time = patient.now - wound.at <= body.DAY
        healed = wounds.heal(part, treatment.points, [wound])
        if wound.kit_in_time and not body.is_grave(wound, body.frame(patient).points[location]):
            body.lift(patient, location, wound.number)
        size = ctx.rules.seriousness(patient, location, wound.points + healed)
        return ", ".join([f"heals {healed} of a {size} wound", *_stop(part)])


class Stabilise(Procedure):
    kind = "stabilize"
    label = "Stabilise"

    @classmethod
    def targets(cls, ctx: RulesContext, patient: Character) -> list[Target]:
        return [ANYWHERE] if patient.deadline("shock") else []

    def prepare(self) -> None:
        c = self.patient
        if not c.deadline("shock"):
            raise Refusal(
                f"{c.name} is not dying of blood loss, so needs no stabilising. /status shows what would help."
            )
        if c.deadline("collapse") and not self.ctx.game.in_hospital(c):
            raise Refusal(
                f"{c.name} has lost too much blood to be stabilised in the field. "
                "It takes Surgery in a hospital, or /referee medberth."
            )
        if c.condition(Stabilised) and not c.deadline("collapse"):
            raise Refusal(f"{c.name} is already stabilised, and needs fluids: /ivdrip.")

    def check(self, medic: Character, modifier: int) -> Check:
        skills.require_fit(medic, self.patient, skills.Effort.SKILLED)
        checks = [skills.check(self.ctx, medic, "Surgery", modifier)] if medic.sheet.surgery else []
        if not self.patient.deadline("collapse"):
            checks.append(skills.check(self.ctx, medic, "First Aid", modifier, "stabilising"))
            checks.append(skills.check(self.ctx, medic, "Medicine", modifier, "stabilising"))
        if not checks:
            raise Refusal(f"Only Surgery can help now, and {medic.name} has none. Find a surgeon, or a med berth.")
        return skills.best(*checks)

    @staticmethod
    def land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
        if patient.deadline("collapse"):
            bleeding.rescue(patient)
            return "bleeding stopped and blood transfused"
        patient.gain(Stabilised())
        return "stabilised"
