"""C5: giving a treatment, whichever it is."""

from bot import limits
from bot.errors import Refusal
from bot.rules import supplies
from bot.rules.dice import Check, check_face
from bot.rules.events import Finished, Treated
from bot.rules.hits import require_location
from bot.rules.ruleset import Aim, Play, Procedure, RuleSet
from bot.rules.settle import end_drip, interrupt, settle, stop_work
from bot.rules.state import Character, Location, RetryBlock, Treatment


def not_here(rules: RuleSet, command: str) -> Refusal:
    return Refusal(f"A {rules.title.removeprefix('The ')} game has no {rules.instead[command]}")


def finder(rules: RuleSet, kind: str) -> Aim:
    """What aims this kind of treatment, if the rule set has it."""
    if found := rules.choosers.get(kind) or rules.procedures.get(kind):
        return found
    raise not_here(rules, kind)


def aim(
    play: Play, kind: str, patient: Character, location: Location | None = None, wound: int | None = None
) -> Procedure:
    find = finder(play.rules, kind)
    require_location(play.rules, location)
    if patient.death and kind not in play.rules.choosers and not play.rules.procedures[kind].on_the_dead:
        raise Refusal(f"{patient.name} is dead, and no longer heals or takes fluids. See /referee revive.")
    return find(play.game, patient, location, wound)


def _replaced(procedure: Procedure) -> list[Treatment]:
    """The dressing whose place a surgery takes."""
    here = [t for t in procedure.patient.treatments if t.location == procedure.location and t.kind == "firstaid"]
    return here if procedure.surgical else []


def require_able(play: Play, medic: Character) -> None:
    state = "dead" if medic.death else "unconscious" if play.rules.unconscious(medic) else medic.frozen and "frozen"
    if state:
        raise Refusal(f"{medic.name} is {state} and can treat nobody. Another medic must do it.")


def prepare(
    play: Play, procedure: Procedure, medic: Character, modifier: int = 0, roll: int | None = None
) -> Check | None:
    """Refuse whatever stands in this medic's way, and return the roll to be made."""
    patient = procedure.patient
    limits.within("modifier", modifier, -limits.SKILL, limits.SKILL)
    check_face(roll, play.rules.die)
    require_able(play, medic)
    for other, treatment in play.game.work_of(medic):
        if other is not patient or treatment not in _replaced(procedure):
            left = play.rules.span(treatment.due - other.now)
            raise Refusal(f"{medic.name} is busy with another treatment for {left}. Wait, or give it up with /abandon.")
    attempt = (procedure.kind, medic.id, procedure.location, procedure.wound)
    for bar in patient.bars:
        if bar.until > patient.now and (bar.kind, bar.medic, bar.location, bar.wound) == attempt:
            raise Refusal(
                f"{medic.name} has just tried that on {patient.name}, and may try again in "
                f"{play.rules.span(bar.until - patient.now)}. Another medic may try now."
            )
    if procedure.supply:
        supplies.require(play.game, procedure.supply.item, max(1, procedure.supply.used))
    return procedure.check(play, medic, modifier)


def carry_out(play: Play, procedure: Procedure, medic: Character, check: Check | None, roll: int | None) -> None:
    patient = procedure.patient
    interrupt(play, patient, _replaced(procedure), "surgery takes its place")
    throw = check.throw(play.dice, roll) if check else None
    place = len(play.events)
    outcome = procedure.start(play, throw)
    rolls = tuple(play.rolls)
    play.rolls.clear()
    rounds = 0 if play.game.settings.instant_treatment else outcome.rounds
    treatment = Treatment(
        procedure.kind,
        medic.id,
        patient.now,
        patient.now + rounds,
        outcome.result,
        outcome.points,
        procedure.location,
        procedure.wound,
    )
    if throw and throw.failed and not procedure.cannot_fail:
        _bar(patient, treatment, patient.now + 1)
    if procedure.supply:
        supplies.spend(play, patient, procedure.supply)
    if rounds:
        patient.treatments.append(treatment)
        text = outcome.text
    else:
        text = _land(play, patient, treatment) or outcome.text
    event = Treated(
        patient.id, medic.id, procedure.label, procedure.location, procedure.wound, throw, rolls, rounds, text
    )
    play.events.insert(place, event)
    settle(play, patient)


def treat(play: Play, procedure: Procedure, medic: Character, modifier: int = 0, roll: int | None = None) -> None:
    carry_out(play, procedure, medic, prepare(play, procedure, medic, modifier, roll), roll)


def _bar(patient: Character, treatment: Treatment, until: int) -> None:
    patient.bars = [bar for bar in patient.bars if bar.until > patient.now]
    patient.bars.append(RetryBlock(treatment.kind, treatment.medic, until, treatment.location, treatment.wound))


def bar_until_due(patient: Character, treatment: Treatment) -> None:
    """Giving up is no way to roll again sooner."""
    _bar(patient, treatment, treatment.due)


def _land(play: Play, patient: Character, treatment: Treatment) -> str:
    if treatment.result != "failed":
        return play.rules.procedures[treatment.kind].land(play, patient, treatment)
    if treatment.kind == "line":
        end_drip(play, patient, "the line was not placed")
    return ""


def finish_due(play: Play, c: Character) -> None:
    while treatment := next((t for t in c.treatments if t.due <= c.now), None):
        c.treatments.remove(treatment)
        place, label = len(play.events), play.rules.procedures[treatment.kind].label
        text = _land(play, c, treatment) or "it did not work"
        play.events.insert(place, Finished(c.id, treatment.medic, label, treatment.location, text))
        settle(play, c)


def abandon(play: Play, medic: Character) -> None:
    work = play.game.work_of(medic)
    if not work:
        raise Refusal(f"{medic.name} has no treatment under way. To end a drip, use /ivdrip fluid:stop.")
    for patient, treatment in work:
        bar_until_due(patient, treatment)
    stop_work(play, medic, "it was abandoned")
