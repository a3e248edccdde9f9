"""C4: after any change to a character, everything that follows from it."""

from bot.rules import blood, recovery, supplies
from bot.rules.events import DripEnded, Interrupted, Loss
from bot.rules.play import Play
from bot.rules.state import Character, Treatment


def settle(play: Play, c: Character) -> None:
    """Safe to repeat: it changes nothing, and rolls nothing, for a character who is already settled."""
    if not c.death:
        play.rules.settle(play, c)
    if c.death:
        _lay_out(play, c)
    for treatment in c.treatments:
        if not play.rules.procedures[treatment.kind].has_purpose(play, c, treatment):
            interrupt(play, c, [treatment], Loss("there is nothing left for it to do"))
            return
    if c.death or play.rules.unconscious(c):
        stop_work(play, c, "the medic died" if c.death else "the medic is unconscious")
    recovery.set_counts(play, c)


def _lay_out(play: Play, c: Character) -> None:
    for part in c.parts.values():
        blood.set_rate(c, part, None, keep_count=False)
    c.conditions = [each for each in c.conditions if play.rules.condition_rules[type(each)].outlasts_death]
    for treatment in [t for t in c.treatments if not play.rules.procedures[t.kind].on_the_dead]:
        _drop(play, c, treatment, Loss("the patient died"))
    end_drip(play, c, Loss("the patient died"))
    stop_donating(play, c, "the donor died")


def _drop(play: Play, patient: Character, treatment: Treatment, loss: Loss) -> None:
    patient.treatments.remove(treatment)
    label = play.rules.procedures[treatment.kind].label
    play.events.append(Interrupted(patient.id, treatment.medic, label, treatment.location, loss))
    if treatment.kind == "line":
        end_drip(play, patient, Loss("the line was not placed"))


def interrupt(play: Play, patient: Character, treatments: list[Treatment], loss: Loss) -> None:
    """C5: treatments under way are lost."""
    for treatment in list(treatments):
        _drop(play, patient, treatment, loss)
    settle(play, patient)


def stop_work(play: Play, medic: Character, reason: str) -> None:
    """A medic's treatments are lost, for a reason that lies with the medic."""
    for patient, treatment in play.game.work_of(medic):
        if treatment in patient.treatments:
            interrupt(play, patient, [treatment], Loss(reason, medic.id))


def end_drip(play: Play, c: Character, loss: Loss) -> None:
    """C6: unused units go back where they came from."""
    if drip := c.drip:
        item = supplies.key(drip.fluid, drip.blood_type)
        supplies.put_back(play.game, item, drip.sources)
        c.drip = None
        c.treatments = [treatment for treatment in c.treatments if treatment.kind != "line"]
        play.events.append(DripEnded(c.id, loss, len(drip.sources), item))


def stop_donating(play: Play, donor: Character, reason: str) -> None:
    for patient in play.game.drawing_from(donor):
        end_drip(play, patient, Loss(reason, donor.id))


def withdraw(play: Play, c: Character, reason: str) -> None:
    """End whatever a character is doing for anyone."""
    stop_work(play, c, reason)
    stop_donating(play, c, reason)
