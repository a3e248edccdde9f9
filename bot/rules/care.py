"""C5: giving a treatment, whichever it is."""

from bot import limits
from bot.errors import Refusal
from bot.rules import supplies
from bot.rules.condition_rule import ConditionRule, Step
from bot.rules.conditions import TreatmentsBegun
from bot.rules.dice import Check, check_face
from bot.rules.durations import counted
from bot.rules.events import Finished, Loss, Treated
from bot.rules.play import Play
from bot.rules.procedure import ANYWHERE, Procedure, Target
from bot.rules.ruleset import Aim, RuleSet
from bot.rules.settle import end_drip, interrupt, settle, stop_work
from bot.rules.state import BLOCKS_KEPT, Character, Game, RetryBlock, Treatment
from bot.rules.terms import Location, named


class TreatmentsBegunRule(ConditionRule[TreatmentsBegun]):
    steps = ("expiry",)
    imposed = True

    def due(self, play: Play, c: Character, condition: TreatmentsBegun) -> int:
        return condition.at + 1

    def run(self, play: Play, c: Character, condition: TreatmentsBegun, step: Step) -> None:
        c.lose(condition)

    def worsens(self, play: Play, c: Character, condition: TreatmentsBegun) -> bool:
        return False

    def possible(self, rules: RuleSet, c: Character, condition: TreatmentsBegun) -> bool:
        return condition.at <= c.now


def anyone_has_begun(game: Game) -> bool:
    """Whether the next round frees a medic from the limit on treatments in a round."""
    return any(c.condition(TreatmentsBegun) and not c.frozen for c in game.characters)


def require_location(rules: RuleSet, location: Location | None) -> None:
    if location and location not in rules.locations:
        choices = ", ".join(map(named, rules.locations))
        raise Refusal(f"{rules.title} has no location “{location}”. Choose one of: {choices}.")


def finder(rules: RuleSet, kind: str) -> Aim:
    """What aims this kind of treatment, if the rule set has it."""
    if found := rules.choosers.get(kind) or rules.procedures.get(kind):
        return found
    raise rules.lacks(kind)


def aim(play: Play, kind: str, patient: Character, target: Target = ANYWHERE, *, improvise: bool = False) -> Procedure:
    find = finder(play.rules, kind)
    require_location(play.rules, target.location)
    if patient.death and kind not in play.rules.choosers and not play.rules.procedures[kind].on_the_dead:
        raise Refusal(f"{patient.name} is dead, and no longer heals or takes fluids. See /referee revive.")
    procedure = find(play, patient, target)
    if patient.frozen and procedure.rounds and not play.game.settings.instant_treatment:
        raise Refusal(f"{patient.name} is frozen, so a treatment that takes time would never end. Unfreeze them first.")
    if improvise and procedure.can_improvise:
        procedure.improvised = True
        procedure.supply = None
    return procedure


def _replaced(procedure: Procedure) -> list[Treatment]:
    """The dressing whose place a surgery takes."""
    if not procedure.surgical:
        return []
    return [t for t in procedure.patient.treatments if t.location == procedure.target.location and t.kind == "firstaid"]


def inability(rules: RuleSet, c: Character) -> str | None:
    """What keeps a character from doing anything at all."""
    if c.death:
        return "dead"
    if rules.unconscious(c):
        return "unconscious"
    if c.frozen:
        return "frozen"
    return "under surgery" if any(rules.procedures[t.kind].surgical for t in c.treatments) else None


def require_able(play: Play, medic: Character) -> None:
    if state := inability(play.rules, medic):
        raise Refusal(f"{medic.name} is {state} and can treat nobody. Another medic must do it.")
    if not medic.body.holding:
        raise Refusal(f"{medic.name} is a {medic.body.kind} and can treat nobody. Another medic must do it.")


def _require_free(play: Play, procedure: Procedure, medic: Character) -> None:
    patient = procedure.patient
    for other, treatment in play.game.work_of(medic):
        if other is not patient or treatment not in _replaced(procedure):
            left = play.rules.span(treatment.due - other.now)
            raise Refusal(f"{medic.name} is busy with another treatment for {left}. Wait, or give it up with /abandon.")
    attempt = (procedure.kind, medic.id, *procedure.target)
    for block in patient.blocks:
        if block.until > patient.now and (block.kind, block.medic, block.location, block.wound) == attempt:
            raise Refusal(
                f"{medic.name} has just tried that on {patient.name}, and may try again in "
                f"{play.rules.span(block.until - patient.now)}. Another medic may try now."
            )
    most = play.rules.house.treatments_per_round
    if most and (begun := medic.condition(TreatmentsBegun)) and begun.count >= most:
        raise Refusal(
            f"In this game a medic begins {counted(most, 'treatment')} a round, and {medic.name} has. "
            "Wait for the next round; another medic may act now."
        )


def prepare(
    play: Play, procedure: Procedure, medic: Character, modifier: int = 0, roll: int | None = None
) -> Check | None:
    """Refuse whatever stands in this medic's way, and return the roll to be made. It changes and rolls nothing."""
    limits.within("modifier", modifier, -limits.SKILL, limits.SKILL)
    check_face(roll, play.rules.die)
    if procedure.by_patient:
        if medic is not procedure.patient:
            raise Refusal(f"That is for {procedure.patient.name} to do.")
        return procedure.check(medic, modifier)
    require_able(play, medic)
    _require_free(play, procedure, medic)
    check = procedure.check(medic, modifier)
    if procedure.supply:
        or_else = "Add improvise:True to do without, at worse odds. " if procedure.can_improvise else ""
        supplies.require(play.game, procedure.patient, medic, procedure.supply, or_else)
    return check


def count_treatment(play: Play, medic: Character) -> None:
    if play.rules.house.treatments_per_round:
        begun = medic.condition(TreatmentsBegun) or medic.gain(TreatmentsBegun(medic.now))
        begun.count += 1


def carry_out(play: Play, procedure: Procedure, medic: Character, check: Check | None, roll: int | None) -> None:
    patient = procedure.patient
    if replaced := _replaced(procedure):
        interrupt(play, patient, replaced, Loss("surgery takes its place"))
    throw = check.throw(play.dice, roll) if check else None
    place = len(play.events)
    outcome = procedure.start(throw)
    rolls = tuple(play.rolls)
    play.rolls.clear()
    rounds = 0 if play.game.settings.instant_treatment else outcome.rounds
    now = patient.now
    location, wound = procedure.target
    treatment = Treatment(procedure.kind, medic.id, now, now + rounds, outcome.result, outcome.points, location, wound)
    if throw and throw.failed and not procedure.cannot_fail:
        block_retry(patient, treatment, now + procedure.retry_after)
    if procedure.supply:
        supplies.spend(play, patient, medic, procedure.supply)
    if not procedure.by_patient:
        count_treatment(play, medic)
    if rounds:
        patient.treatments.append(treatment)
        text = outcome.text
    else:
        text = _land(play, patient, treatment) or outcome.text
    failed = outcome.result == "failed"
    event = Treated(patient.id, medic.id, procedure.label, location, wound, throw, rolls, rounds, text, failed)
    play.events.insert(place, event)
    settle(play, patient)


def treat(play: Play, procedure: Procedure, medic: Character, modifier: int = 0, roll: int | None = None) -> None:
    check = prepare(play, procedure, medic, modifier, roll)
    if procedure.extent_die:
        procedure.extent = play.roll(1, procedure.extent_die)
        check = procedure.check(medic, modifier)
    carry_out(play, procedure, medic, check, roll)


def block_retry(patient: Character, treatment: Treatment, until: int) -> None:
    blocks = [block for block in patient.blocks if block.until > patient.now]
    blocks.append(RetryBlock(treatment.kind, treatment.medic, until, treatment.location, treatment.wound))
    patient.blocks = blocks[-BLOCKS_KEPT:]


def _land(play: Play, patient: Character, treatment: Treatment) -> str:
    if treatment.result != "failed":
        return play.rules.procedures[treatment.kind].land(play, patient, treatment)
    if treatment.kind == "line":
        end_drip(play, patient, Loss("the line was not placed"))
    return ""


def finish_due(play: Play, c: Character) -> None:
    while treatment := next((t for t in c.treatments if t.due <= c.now), None):
        c.treatments.remove(treatment)
        place = len(play.events)
        label = play.rules.procedures[treatment.kind].label
        text = _land(play, c, treatment) or "it did not work"
        play.events.insert(place, Finished(c.id, treatment.medic, label, treatment.location, text))
        settle(play, c)


def abandon(play: Play, medic: Character) -> None:
    work = play.game.work_of(medic)
    if not work:
        raise Refusal(f"{medic.name} has no treatment under way. To end a drip, use /ivdrip fluid:stop.")
    for patient, treatment in work:
        block_retry(patient, treatment, treatment.due)  # giving up is no way to roll again sooner
    stop_work(play, medic, "it was abandoned")
