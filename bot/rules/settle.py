"""C4: after any change to a character, everything that follows from it."""

from bot.rules import blood, recovery, supplies
from bot.rules.events import DripEnded, Interrupted
from bot.rules.ruleset import Play
from bot.rules.state import Character, Treatment


def settle(play: Play, c: Character) -> None:
    """Safe to repeat: it changes nothing, and rolls nothing, for a character who is already settled."""
    if not c.death:
        play.rules.settle(play, c)
    if c.death:
        _lay_out(play, c)
    if c.death or play.rules.unconscious(c):
        stop_work(play, c, "the medic died" if c.death else "the medic is unconscious")
    recovery.set_counts(play, c)


def _lay_out(play: Play, c: Character) -> None:
    for part in c.parts.values():
        blood.set_rate(c, part, None, keep_count=False)
        part.reopens_at = None
    c.deadlines, c.stabilised = [], False
    c.out_until, c.must_rouse, c.clamped_until = None, False, 0
    c.dosed_until, c.activity, c.exertion, c.exertion_left = None, "resting", None, {}
    for treatment in [t for t in c.treatments if not play.rules.procedures[t.kind].on_the_dead]:
        _drop(play, c, treatment, "the patient died")
    end_drip(play, c, "the patient died")
    stop_donating(play, c, "the donor died")


def _drop(play: Play, patient: Character, treatment: Treatment, reason: str) -> None:
    patient.treatments.remove(treatment)
    label = play.rules.procedures[treatment.kind].label
    play.events.append(Interrupted(patient.id, treatment.medic, label, treatment.location, reason))
    if treatment.kind == "line":
        end_drip(play, patient, "the line was not placed")


def interrupt(play: Play, patient: Character, treatments: list[Treatment], reason: str) -> None:
    """C5: treatments under way are lost."""
    for treatment in list(treatments):
        _drop(play, patient, treatment, reason)
    settle(play, patient)


def stop_work(play: Play, medic: Character, reason: str) -> None:
    for patient, treatment in play.game.work_of(medic):
        interrupt(play, patient, [treatment], reason)


def end_drip(play: Play, c: Character, reason: str) -> None:
    """C6: unused units go back to the supplies."""
    if drip := c.drip:
        returned = drip.units if drip.stocked else 0
        if returned:
            item = supplies.key(drip.fluid, drip.blood_type)
            play.game.supplies[item] = play.game.supplies.get(item, 0) + returned
        c.drip = None
        c.treatments = [treatment for treatment in c.treatments if treatment.kind != "line"]
        play.events.append(DripEnded(c.id, reason, returned))


def stop_donating(play: Play, donor: Character, reason: str) -> None:
    for patient in play.game.drawing_from(donor):
        end_drip(play, patient, reason)


def withdraw(play: Play, c: Character, reason: str) -> None:
    """End whatever a character is doing for anyone."""
    stop_work(play, c, reason)
    stop_donating(play, c, reason)
