"""C5: giving a treatment, whichever it is."""

from bot import limits
from bot.errors import Refusal
from bot.rules.dice.durations import counted
from bot.rules.dice.expressions import Check, check_face
from bot.rules.interface.condition_rule import BoundaryStep, ConditionRule
from bot.rules.interface.context import RulesContext
from bot.rules.interface.procedure import ANYWHERE, Procedure, Target
from bot.rules.interface.ruleset import Aim, RuleSet
from bot.rules.model.conditions import Acted
from bot.rules.model.events import EndReason, Finished, Treated
from bot.rules.model.state import BLOCKS_KEPT, Character, Game, RetryBlock, Treatment
from bot.rules.model.types import Location, named
from bot.rules.treatment import supplies
from bot.rules.treatment.settle import end_drip, interrupt, settle, stop_work


class ActedRule(ConditionRule[Acted]):
    steps = ("expiry",)
    imposed = True

    def due(self, ctx: RulesContext, c: Character, condition: Acted) -> int:
        return condition.at + 1

    def run(self, ctx: RulesContext, c: Character, condition: Acted, step: BoundaryStep) -> None:
        c.lose(condition)

    def worsens(self, ctx: RulesContext, c: Character, condition: Acted) -> bool:
        return False

    def possible(self, rules: RuleSet, c: Character, condition: Acted) -> bool:
        return condition.at <= c.now


class AlreadyActed(Refusal):
    def __init__(self, c: Character) -> None:
        super().__init__(f"{c.name} has had this round's action.")


def treatments_per_round(ctx: RulesContext) -> int:
    """How many a medic may begin in a round, or 0 for any number. In a fight it is their one action (C14)."""
    return 1 if ctx.game.fight else ctx.rules.house.treatments_per_round


def round_is_spent(ctx: RulesContext, medic: Character) -> bool:
    """Whether a medic must wait for the next round to begin a treatment."""
    most = treatments_per_round(ctx)
    begun = medic.condition(Acted)
    return bool(most and begun and begun.count >= most)


def anyone_has_begun(game: Game) -> bool:
    """Whether the next round frees a medic from the limit on treatments in a round."""
    return any(c.condition(Acted) and not c.frozen for c in game.characters)


def require_location(rules: RuleSet, location: Location | None) -> None:
    if location and location not in rules.locations:
        choices = ", ".join(map(named, rules.locations))
        raise Refusal(f"{rules.title} has no location “{location}”. Choose one of: {choices}.")


def finder(rules: RuleSet, kind: str) -> Aim:
    """What aims this kind of treatment, if the rule set has it."""
    if found := rules.choosers.get(kind) or rules.procedures.get(kind):
        return found
    raise rules.lacks(kind)


def aim(
    ctx: RulesContext, kind: str, patient: Character, target: Target = ANYWHERE, *, improvise: bool = False
) -> Procedure:
    find = finder(ctx.rules, kind)
    require_location(ctx.rules, target.location)
    if patient.health.death and kind not in ctx.rules.choosers and not ctx.rules.procedures[kind].on_the_dead:
        raise Refusal(f"{patient.name} is dead, and no longer heals or takes fluids. See /referee revive.")
    procedure = find(ctx, patient, target)
    if patient.frozen and procedure.rounds and not ctx.game.settings.instant_treatment:
        raise Refusal(f"{patient.name} is frozen, so a treatment that takes time would never end. Unfreeze them first.")
    if improvise and procedure.can_improvise:
        procedure.improvised = True
        procedure.supply = None
    return procedure


def _replaced(procedure: Procedure) -> list[Treatment]:
    """The dressing whose place a surgery takes."""
    if not procedure.surgical:
        return []
    rules = procedure.ctx.rules
    return [
        t
        for t in procedure.patient.health.treatments
        if t.location == procedure.target.location and rules.procedure(t) is rules.first_aid
    ]


def inability(rules: RuleSet, c: Character) -> str | None:
    """What keeps a character from doing anything at all."""
    if c.health.death:
        return "dead"
    if rules.unconscious(c):
        return "unconscious"
    if c.frozen:
        return "frozen"
    return "under surgery" if any(rules.procedure(t).surgical for t in c.health.treatments) else None


def require_able(ctx: RulesContext, medic: Character) -> None:
    if state := inability(ctx.rules, medic):
        raise Refusal(f"{medic.name} is {state} and can treat nobody. Another medic must do it.")
    if not medic.body.holding:
        raise Refusal(f"{medic.name} is a {medic.body.kind} and can treat nobody. Another medic must do it.")


def require_surgeon(medic: Character, patient: Character) -> None:
    if medic is patient:
        raise Refusal(f"{medic.name} cannot operate on themself. Another surgeon must do it.")
    if not medic.sheet.surgery:
        raise Refusal(f"Surgery needs a skill of at least 1, and {medic.name} has none. /triage shows who can.")


def _require_free(ctx: RulesContext, procedure: Procedure, medic: Character) -> None:
    patient = procedure.patient
    for other, treatment in ctx.game.work_of(medic):
        if other is not patient or treatment not in _replaced(procedure):
            left = ctx.rules.span(treatment.due - other.now)
            raise Refusal(f"{medic.name} is busy with another treatment for {left}. Wait, or give it up with /abandon.")
    attempt = (procedure.kind, medic.id, *procedure.target)
    for block in patient.health.blocks:
        if block.until > patient.now and (block.kind, block.medic, block.location, block.wound) == attempt:
            raise Refusal(
                f"{medic.name} has just tried that on {patient.name}, and may try again in "
                f"{ctx.rules.span(block.until - patient.now)}. Another medic may try now."
            )
    if round_is_spent(ctx, medic):
        if ctx.game.fight:
            raise AlreadyActed(medic)
        most = counted(treatments_per_round(ctx), "treatment")
        raise Refusal(
            f"In this game a medic begins {most} a round, and {medic.name} has. "
            "Wait for the next round; another medic may act now."
        )


def prepare(
    ctx: RulesContext, procedure: Procedure, medic: Character, modifier: int = 0, roll: int | None = None
) -> Check | None:
    """Refuse whatever stands in this medic's way, and return the roll to be made. It changes and rolls nothing."""
    limits.within("modifier", modifier, -limits.SKILL, limits.SKILL)
    check_face(roll, ctx.rules.die)
    if procedure.by_patient:
        if medic is not procedure.patient:
            raise Refusal(f"That is for {procedure.patient.name} to do.")
        return procedure.check(medic, modifier)
    require_able(ctx, medic)
    _require_free(ctx, procedure, medic)
    check = procedure.check(medic, modifier)
    if procedure.supply:
        or_else = "Add improvise:True to do without, at worse odds. " if procedure.can_improvise else ""
        supplies.require(ctx.game, procedure.patient, medic, procedure.supply, or_else)
    return check


def count_treatment(ctx: RulesContext, medic: Character) -> None:
    if treatments_per_round(ctx):
        begun = medic.condition(Acted) or medic.gain(Acted(medic.now))
        begun.count += 1


def carry_out(ctx: RulesContext, procedure: Procedure, medic: Character, check: Check | None, roll: int | None) -> None:
    patient = procedure.patient
    if replaced := _replaced(procedure):
        interrupt(ctx, patient, replaced, EndReason("surgery takes its place"))
    throw = check.throw(ctx.dice, roll) if check else None
    place = len(ctx.events)
    outcome = procedure.start(throw)
    rolls = tuple(ctx.rolls)
    ctx.rolls.clear()
    rounds = 0 if ctx.game.settings.instant_treatment else outcome.rounds
    now = patient.now
    location, wound = procedure.target
    treatment = Treatment(procedure.kind, medic.id, now, now + rounds, outcome.result, outcome.points, location, wound)
    if throw and throw.failed and not procedure.cannot_fail:
        # Until it would have finished, too, so that losing a bad roll brings no fresh one.
        block_retry(patient, treatment, now + max(rounds, procedure.retry_after))
    if procedure.supply:
        supplies.spend(ctx, patient, medic, procedure.supply)
    if not procedure.by_patient:
        count_treatment(ctx, medic)
    if rounds:
        patient.health.treatments.append(treatment)
        text = outcome.text
    else:
        text = _land(ctx, patient, treatment) or outcome.text
    failed = outcome.result == "failed"
    event = Treated(
        patient.id, medic.id, procedure.label, location, wound if location else None, throw, rolls, rounds, text, failed
    )
    ctx.events.insert(place, event)
    settle(ctx, patient)


def treat(
    ctx: RulesContext, procedure: Procedure, medic: Character, modifier: int = 0, roll: int | None = None
) -> None:
    check = prepare(ctx, procedure, medic, modifier, roll)
    if procedure.extent_die:
        procedure.extent = ctx.roll(1, procedure.extent_die)
        check = procedure.check(medic, modifier)
    carry_out(ctx, procedure, medic, check, roll)


def block_retry(patient: Character, treatment: Treatment, until: int) -> None:
    blocks = [block for block in patient.health.blocks if block.until > patient.now]
    blocks.append(RetryBlock(treatment.kind, treatment.medic, until, treatment.location, treatment.wound))
    patient.health.blocks = blocks[-BLOCKS_KEPT:]


def break_off(ctx: RulesContext, patient: Character, treatments: list[Treatment], reason: EndReason) -> None:
    """Interrupt treatments by a new hit there or by the referee, after which even a failed one may be tried again."""
    for t in treatments:
        for block in patient.health.blocks:
            if (block.kind, block.medic, block.location, block.wound) == (t.kind, t.medic, t.location, t.wound):
                block.until = min(block.until, t.started + ctx.rules.procedure(t).retry_after)
    interrupt(ctx, patient, treatments, reason)


def _land(ctx: RulesContext, patient: Character, treatment: Treatment) -> str:
    if treatment.result != "failed":
        return ctx.rules.procedure(treatment).land(ctx, patient, treatment)
    if ctx.rules.procedure(treatment) is ctx.rules.line:
        end_drip(ctx, patient, EndReason("the line was not placed"), began=False)
    return ""


def finish_due(ctx: RulesContext, c: Character) -> None:
    while treatment := next((t for t in c.health.treatments if t.due <= c.now), None):
        c.health.treatments.remove(treatment)
        place = len(ctx.events)
        label = ctx.rules.procedure(treatment).label
        text = _land(ctx, c, treatment) or "it did not work"
        ctx.events.insert(place, Finished(c.id, treatment.medic, label, treatment.location, text))
        settle(ctx, c)


def abandon(ctx: RulesContext, medic: Character) -> None:
    work = ctx.game.work_of(medic)
    if not work:
        raise Refusal(f"{medic.name} has no treatment under way. To end a drip, use /ivdrip with fluid:stop.")
    for patient, treatment in work:
        block_retry(patient, treatment, treatment.due)  # giving up is no way to roll again sooner
    stop_work(ctx, medic, "it was abandoned")
