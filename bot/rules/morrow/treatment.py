"""M11–M13: First Aid, Medicine, the Med Kit and stabilising."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.rules import blood, wounds
from bot.rules.dice import Check, Grade, Throw, check_face
from bot.rules.events import Treated
from bot.rules.morrow import bleeding, body, skills
from bot.rules.ruleset import Outcome, Play, Procedure, Supply
from bot.rules.state import LIMBS, Character, Location, Part, Treatment, Wound, named

# The d3s to roll, and what to add.
FIRST_AID_HEALS: dict[Grade, tuple[int, int]] = {"success": (1, 0), "special": (2, 0), "critical": (1, 3)}
MEDICINE_HEALS: dict[Grade, tuple[int, int]] = {"success": (2, 0), "special": (1, 3), "critical": (0, 6)}
MED_KIT_SKILL = 75
MED_BERTH_SKILL = 90


def _supply(c: Character, location: Location, wound: Wound) -> Supply:
    if body.is_grave(wound, body.frame(c).points[location]):
        return Supply("trauma_pack")
    return Supply("dressing", int(body.seriousness(c, location, wound.points) == "major"))


def _healing(play: Play, table: dict[Grade, tuple[int, int]], grade: Grade) -> int:
    count, plus = table[grade]
    return play.roll(count, 3, plus) if count else plus


def _stop(part: Part) -> list[str]:
    was_bleeding = bool(part.flow)
    blood.hold(part, "stopped")
    return ["bleeding stopped"] if was_bleeding else []


def _unaided(c: Character, location: Location) -> list[Wound]:
    """The wounds that First Aid can heal."""
    points = body.frame(c).points[location]
    return [w for w in c.parts[location].wounds if not (w.first_aid or w.med_kit or body.is_grave(w, points))]


class FirstAid(Procedure):
    kind = "firstaid"
    label = "First aid"

    def aim(self) -> None:
        c = self.patient
        spent = "has had all that first aid can do"
        location, part = wounds.choose(self, lambda place, part: None if part.flow or _unaided(c, place) else spent)
        treated = part.wounds if part.flow else _unaided(c, location)
        self.supply = max((_supply(c, location, w) for w in treated), key=lambda s: (s.item == "trauma_pack", s.used))

    def check(self, play: Play, medic: Character, modifier: int) -> Check:
        skills.require_fit(medic, self.patient, self.kind)
        assert self.location
        hard = self.location not in LIMBS and self.patient.parts[self.location].flow
        return skills.check(play.game, medic, "First Aid", modifier, f"{self.location} bleeding" if hard else "")

    def start(self, play: Play, throw: Throw | None) -> Outcome:
        assert throw
        assert self.location
        if throw.failed:
            return Outcome("failed")
        return Outcome(
            points=_healing(play, FIRST_AID_HEALS, throw.grade) if _unaided(self.patient, self.location) else 0
        )

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        assert treatment.location
        part = patient.parts[treatment.location]
        healed = wounds.heal(part, treatment.points, _unaided(patient, treatment.location))
        for wound in part.wounds:
            wound.first_aid = True
        return ", ".join(([f"heals {healed}"] if healed else []) + _stop(part))


def _choose_wound(procedure: Procedure, helps: Callable[[Wound], bool], otherwise: str) -> tuple[Location, Wound]:
    """Settle the one wound that a procedure treats: the one named, else the largest that it can help."""
    c, number = procedure.patient, procedure.wound
    if number is not None:
        location, _ = wounds.find(c, number)
        if procedure.location not in (None, location):
            raise Refusal(f"{c.name}'s wound {number} is in the {named(location)}. Name the wound or the location.")
        procedure.location = location

    def candidates(part: Part) -> list[Wound]:
        return [wound for wound in part.wounds if number in (None, wound.number) and helps(wound)]

    location, part = wounds.choose(procedure, lambda _, part: None if candidates(part) else otherwise)
    wound = wounds.by_size(candidates(part))[0]
    procedure.wound = wound.number
    return location, wound


def _target(patient: Character, treatment: Treatment) -> tuple[Location, Part, Wound | None]:
    assert treatment.location
    part = patient.parts[treatment.location]
    return treatment.location, part, next((w for w in part.wounds if w.number == treatment.wound), None)


class Medicine(Procedure):
    kind = "medicine"
    label = "Medicine"
    staunches_at_once = True
    rounds = 75

    def aim(self) -> None:
        c = self.patient
        location, wound = _choose_wound(
            self,
            lambda w: w.medicine_at is None or w.medicine_at + body.DAY <= c.now,
            "wound has had Medicine within the last day",
        )
        self.supply = _supply(c, location, wound)

    def check(self, play: Play, medic: Character, modifier: int) -> Check:
        skills.require_fit(medic, self.patient, self.kind)
        return skills.check(play.game, medic, "Medicine", modifier)

    def start(self, play: Play, throw: Throw | None) -> Outcome:
        assert throw
        assert self.location
        if throw.failed:
            return Outcome("failed")
        points = _healing(play, MEDICINE_HEALS, throw.grade)
        text = ", ".join([*_stop(self.patient.parts[self.location]), f"will heal {points}"])
        return Outcome(rounds=self.rounds, points=points, text=text)

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        location, part, wound = _target(patient, treatment)
        if not wound:
            return "the wound had already closed"
        points = body.frame(patient).points[location]
        was_grave = body.is_grave(wound, points)
        wound.medicine_at = treatment.started
        healed = wounds.heal(part, treatment.points, [wound])
        if wound.kit_in_time and was_grave and not body.is_grave(wound, points):
            body.lift(patient, location, wound.number)
        return f"heals {healed}"


def _flat(face: int, target: int) -> Grade:
    return "success" if face <= target else "failure"


class MedKit(Procedure):
    kind = "medkit"
    label = "Med Kit"
    shares_location = True
    cannot_fail = True
    supply = Supply("med_kit", 0)

    def aim(self) -> None:
        _choose_wound(
            self, lambda wound: not wound.med_kit, "wound has had the Med Kit, and only Medicine heals it now"
        )

    def check(self, play: Play, medic: Character, modifier: int) -> Check:
        skills.require_fit(medic, self.patient, self.kind)
        working = f"the kit's own {MED_KIT_SKILL}" + (f", {modifier:+} modifier" if modifier else "")
        return Check(100, MED_KIT_SKILL + modifier, f"{working}; heals 5, or 4 on a failure", _flat)

    def start(self, play: Play, throw: Throw | None) -> Outcome:
        assert throw
        return Outcome(points=4 if throw.failed else 5)

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        location, part, wound = _target(patient, treatment)
        assert wound
        wound.med_kit = True
        wound.kit_in_time = patient.now - wound.at <= body.DAY
        healed = wounds.heal(part, treatment.points, [wound])
        if wound.kit_in_time and not body.is_grave(wound, body.frame(patient).points[location]):
            body.lift(patient, location, wound.number)
        size = body.seriousness(patient, location, wound.points + healed)
        return ", ".join([f"heals {healed}", *_stop(part)]) + f". The kit calls it a {size} wound, best cleaned first"


class Stabilise(Procedure):
    kind = "stabilize"
    label = "Stabilise"

    def aim(self) -> None:
        c = self.patient
        if not c.deadline("shock"):
            raise Refusal(
                f"{c.name} is not dying of blood loss, so needs no stabilising. /status shows what would help."
            )
        if c.deadline("collapse") and not self.game.in_hospital(c):
            raise Refusal(
                f"{c.name} has lost too much blood to be stabilised in the field. "
                "It takes Surgery in a hospital, or /referee medberth."
            )
        if c.stabilised and not c.deadline("collapse"):
            raise Refusal(f"{c.name} is already stabilised, and needs fluids: /ivdrip.")

    def check(self, play: Play, medic: Character, modifier: int) -> Check:
        skills.require_fit(medic, self.patient, self.kind)
        checks = [skills.check(play.game, medic, "Surgery", modifier)] if medic.sheet.surgery else []
        if not self.patient.deadline("collapse"):
            checks.append(skills.check(play.game, medic, "First Aid", modifier, "stabilising"))
            checks.append(skills.check(play.game, medic, "Medicine", modifier, "stabilising"))
        if not checks:
            raise Refusal(f"Only Surgery can help now, and {medic.name} has none. Find a surgeon, or a med berth.")
        return skills.best(*checks)

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        if patient.deadline("collapse"):
            bleeding.rescue(patient)
            return "bleeding stopped and blood transfused"
        patient.stabilised = True
        return "stabilised"


def med_berth(play: Play, c: Character, roll: int | None) -> None:
    if not c.deadline("shock"):
        raise Refusal(f"{c.name} is not dying of blood loss, so a med berth has nothing to save. See /referee heal.")
    check_face(roll, 100)
    throw = Check(100, MED_BERTH_SKILL, f"the berth's own {MED_BERTH_SKILL}", _flat).throw(play.dice, roll)
    if not throw.failed:
        bleeding.rescue(c)
    text = "" if throw.failed else "bleeding stopped and blood transfused"
    play.events.append(Treated(c.id, None, "Med berth", None, None, throw, (), 0, text))
