"""T7: the five kinds of surgery, and coming back from the dead."""

from typing import ClassVar

from bot.errors import Refusal
from bot.rules import blood, wounds
from bot.rules.dice import Check, Throw
from bot.rules.ruleset import Outcome, Play, Procedure
from bot.rules.state import LIMBS, Character, Game, Location, Part, Treatment
from bot.rules.twilight import bleeding, body, consciousness, tasks
from bot.rules.twilight.body import AMPUTATION, HOUR, MINUTE

REVIVAL_WINDOW = 60


class Surgery(Procedure):
    surgical = True
    difficulty: ClassVar[tasks.Difficulty] = "Average"
    rounds = 30 * MINUTE

    def require_hospital(self) -> None:
        if not self.game.in_hospital(self.patient):
            raise Refusal(f"{self.label} needs a hospital. The referee sets that with /game settings facility.")

    def require_surgeon(self, medic: Character) -> None:
        if medic is self.patient:
            raise Refusal(f"{medic.name} cannot operate on themself. Another surgeon must do it.")
        if not medic.sheet.surgery:
            raise Refusal(f"Surgery needs a skill of at least 1, and {medic.name} has none. /triage shows who can.")

    def check(self, play: Play, medic: Character, modifier: int) -> Check | None:
        self.require_surgeon(medic)
        return tasks.surgery(medic, self.difficulty, modifier)

    def start(self, play: Play, throw: Throw | None) -> Outcome:
        assert throw
        return (
            Outcome("failed", self.rounds, text="the time is wasted") if throw.failed else Outcome("done", self.rounds)
        )


def _part(patient: Character, treatment: Treatment) -> Part:
    assert treatment.location
    return patient.parts[treatment.location]


class Minor(Surgery):
    kind = "minor"
    label = "Minor surgery"

    def aim(self) -> None:
        wounds.choose(self, self._useless)

    def _useless(self, location: Location, part: Part) -> str | None:
        if location in LIMBS and body.level(self.patient, location) == AMPUTATION and part.flow:
            return "must be amputated or restored"
        return None if part.flow else "is not bleeding"

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        blood.hold(_part(patient, treatment), "stopped")
        return "bleeding stopped"


class Amputate(Surgery):
    kind = "amputate"
    label = "Amputation"

    def aim(self) -> None:
        ruined = [location for location in bleeding.doomed(self.patient) if location in LIMBS]
        wounds.choose(self, lambda location, _: None if location in ruined else "is not a limb beyond healing")

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        part = _part(patient, treatment)
        if treatment.location not in bleeding.doomed(patient):  # the referee has healed it since, or struck a wound
            blood.hold(part, "stopped")
            return "the limb no longer had to come off, and is not bleeding"
        wounds.heal(part, part.damage)
        blood.hold(part, "stopped")
        part.amputated = True
        return "the limb is gone, and the bleeding and infection with it"


class Restore(Amputate):
    kind = "restore"
    label = "Limb restoration"
    difficulty = "Formidable"
    rounds = 2 * HOUR

    def aim(self) -> None:
        super().aim()
        self.require_hospital()

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        blood.hold(_part(patient, treatment), "repaired")
        return "the limb is saved, and will heal slowly"


class Mortal(Surgery):
    kind = "mortal"
    label = "Major surgery"
    difficulty = "Difficult"
    rounds = 2 * HOUR

    def aim(self) -> None:
        mortal = "abdomen" in bleeding.doomed(self.patient)
        wounds.choose(self, lambda location, _: None if mortal and location == "abdomen" else "has no mortal wound")

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        blood.hold(_part(patient, treatment), "repaired")
        return "the mortal wound is repaired"


class Revive(Surgery):
    kind = "revive"
    label = "Revival"
    on_the_dead = True
    rounds = 2 * HOUR

    def aim(self) -> None:
        c, self.location = self.patient, None
        if not c.death:
            raise Refusal(f"{c.name} is not dead. Leave procedure out, and the most urgent surgery is chosen.")
        if c.death.cause != "wounds":
            why = "surgery revives only those who died of a wound's level"
        elif c.death.revival_tried:
            why = "it may be tried only once"
        elif c.now - c.death.at > REVIVAL_WINDOW:
            why = f"it must begin within {REVIVAL_WINDOW} rounds of death"
        else:
            self.require_hospital()
            return
        raise Refusal(f"{c.name} cannot be revived: {why}. The referee has the last word, with /referee revive.")

    def check(self, play: Play, medic: Character, modifier: int) -> Check | None:
        self.require_surgeon(medic)
        extent = play.roll(1, 10)
        return None if extent >= 9 else tasks.surgery(medic, "Formidable" if extent <= 4 else "Impossible", modifier)

    def start(self, play: Play, throw: Throw | None) -> Outcome:
        assert self.patient.death
        self.patient.death.revival_tried = True
        return super().start(play, throw) if throw else Outcome("failed", text="the damage leaves no chance")

    @staticmethod
    def land(play: Play, patient: Character, treatment: Treatment) -> str:
        revive(play, patient)
        return "alive, and unconscious"


def revive(play: Play, c: Character) -> None:
    for location in body.fatal_locations(c):
        excess = c.damage(location) - (body.floors(c)[body.FATAL[location]] - 1)
        if location == "chest":
            blood.restore(c, c.lost + excess)
        if excess > 0:
            wounds.heal(c.parts[location], excess)
    c.death = None
    bleeding.note_levels(c)
    blood.stop_all(c)
    consciousness.put_out(play, c, must_rouse=True)


def most_urgent(game: Game, c: Character, location: Location | None, _wound: int | None) -> Procedure:
    """The surgery to do when none is named: for what bleeds fastest, then for what kills soonest."""
    if c.death:
        return Revive(game, c)
    doomed = [deadline.location for deadline in sorted(c.deadlines, key=lambda deadline: deadline.due)]
    places = [place for place in wounds.by_urgency(c) if c.parts[place].flow] + doomed
    free = [place for place in places if place and location in (None, place) and not wounds.occupied(c, place, Minor)]
    if free and free[0] in doomed:
        return (Amputate if free[0] in LIMBS else Mortal)(game, c, free[0])
    return Minor(game, c, free[0] if free else location)
