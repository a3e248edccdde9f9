"""C4: after any change to a character, everything that follows from it."""

from bot.rules.injury import blood, recovery
from bot.rules.interface.context import RulesContext
from bot.rules.model.events import DripEnded, EndReason, Interrupted
from bot.rules.model.state import Character, Treatment
from bot.rules.treatment import supplies


def settle(ctx: RulesContext, c: Character) -> None:
    """Safe to repeat: it changes nothing, and rolls nothing, for a character who is already settled."""
    if not c.health.death:
        ctx.rules.settle(ctx, c)
    if c.health.death:
        _lay_out(ctx, c)
    for treatment in c.health.treatments:
        if not ctx.rules.procedure(treatment).has_purpose(ctx, c, treatment):
            interrupt(ctx, c, [treatment], EndReason("there is nothing left for it to do"))
            return
    if c.health.death or ctx.rules.unconscious(c):
        stop_work(ctx, c, "the medic died" if c.health.death else "the medic is unconscious")
    recovery.set_counts(ctx, c)


def _lay_out(ctx: RulesContext, c: Character) -> None:
    for part in c.health.parts.values():
        blood.set_rate(c, part, None, keep_count=False)
    c.health.conditions = [each for each in c.health.conditions if ctx.rules.condition_rules[type(each)].outlasts_death]
    for treatment in [t for t in c.health.treatments if not ctx.rules.procedure(t).on_the_dead]:
        _drop(ctx, c, treatment, EndReason("the patient died"))
    end_drip(ctx, c, EndReason("the patient died"))
    stop_donating(ctx, c, "the donor died")


def _drop(ctx: RulesContext, patient: Character, treatment: Treatment, loss: EndReason) -> None:
    patient.health.treatments.remove(treatment)
    label = ctx.rules.procedure(treatment).label
    ctx.events.append(Interrupted(patient.id, treatment.medic, label, treatment.location, loss))
    if ctx.rules.procedure(treatment) is ctx.rules.line:
        end_drip(ctx, patient, EndReason("the line was not placed"), began=False)


def interrupt(ctx: RulesContext, patient: Character, treatments: list[Treatment], loss: EndReason) -> None:
    """C5: treatments under way are lost."""
    for treatment in list(treatments):
        _drop(ctx, patient, treatment, loss)
    settle(ctx, patient)


def stop_work(ctx: RulesContext, medic: Character, reason: str) -> None:
    """A medic's treatments are lost, for a reason that lies with the medic."""
    for patient, treatment in ctx.game.work_of(medic):
        if treatment in patient.health.treatments:
            interrupt(ctx, patient, [treatment], EndReason(reason, medic.id))


def end_drip(ctx: RulesContext, c: Character, loss: EndReason, *, began: bool = True) -> None:
    """C6: unused units go back where they came from."""
    if drip := c.health.drip:
        item = supplies.key(drip.fluid, drip.blood_type)
        supplies.put_back(ctx.game, item, drip.sources)
        c.health.drip = None
        if placing := ctx.rules.placing(c):
            c.health.treatments.remove(placing)
        ctx.events.append(DripEnded(c.id, loss, len(drip.sources), item, began))


def stop_donating(ctx: RulesContext, donor: Character, reason: str) -> None:
    for patient in ctx.game.drawing_from(donor):
        end_drip(ctx, patient, EndReason(reason, donor.id))


def withdraw(ctx: RulesContext, c: Character, reason: str) -> None:
    """End whatever a character is doing for anyone."""
    stop_work(ctx, c, reason)
    stop_donating(ctx, c, reason)
