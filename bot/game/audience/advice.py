"""The party's plan as one audience may see it. A veiled NPC's numbers may decide it, and never show in it."""

from itertools import islice

from msgspec.structs import replace

from bot.game.viewer import Viewer
from bot.rules.advice import steps, team
from bot.rules.advice.plan import AT_ONCE, Planner, could_be_helped
from bot.rules.advice.steps import Advice, Lack, Step
from bot.rules.care import last_chance
from bot.rules.care.last_chance import Stake
from bot.rules.model.state import Character
from bot.rules.treatment import supplies

MOST_STEPS = 3  # on a reply or a board
_MOST_OTHERS = 2
Stakes = dict[Stake, list[str]]  # the players' characters from whom the next round would take something


def _step(viewer: Viewer, step: Step) -> Step:
    def reads(*ids: str | None) -> bool:
        return all(viewer.reads(viewer.character(each)) for each in ids if each)

    if not reads(step.patient, step.donor):  # the public stock would show a count that came from a secret
        step = step._replace(units=min(1, step.units))
    if not reads(step.patient):  # where a treatment goes would tell which wound is the worse
        return step._replace(location=None, wound=None if step.location else step.wound, chance=None, rounds=0)
    return step if reads(step.medic) else step._replace(chance=None)


def _lack(viewer: Viewer, lack: Lack) -> Lack:
    """An item that is not at hand may be in the pack of someone else of the party."""
    items = supplies.BLOOD if lack.what == "blood" else (lack.what,)
    packs = [c.supplies for c in viewer.characters if c.side == "party" and viewer.reads(c)]
    carried = lack.kind == "item" and any(pack.get(item) for pack in packs for item in items)
    return Lack("carried", lack.what) if carried else lack


def _seen(viewer: Viewer, advice: Advice) -> Advice:
    step = advice.step and _step(viewer, advice.step)
    instead = advice.instead and _step(viewer, advice.instead)
    others = [_step(viewer, each) for each in advice.others]
    c = viewer.character(advice.patient)
    if not viewer.reads(c):
        return Advice(c.id, viewer.veiled(c).urgent, step, instead=instead, others=others)
    seen = replace(advice, step=step, instead=instead, others=others, lacks=[_lack(viewer, x) for x in advice.lacks])
    if any(not viewer.get(treatment.medic) for treatment in c.health.treatments):  # a hidden medic's state is a secret
        seen.lacks = [lack for lack in seen.lacks if lack.kind != "staunch"]
    if wait := advice.wait:
        seen.wait = wait._replace(step=_step(viewer, wait.step), behind=viewer.named(wait.behind))
    if not all(viewer.reads(each) for each in viewer.characters if each.side != "foes"):  # they bear on both figures
        seen.life = None if advice.life else advice.life
        seen.wait = seen.wait and seen.wait._replace(rounds=0)
    return seen


def _with_others(viewer: Viewer, planner: Planner, advice: Advice, *, comforts: bool) -> Advice:
    c = viewer.character(advice.patient)
    if all(each is not c for each in planner.patients):  # one of a crowd, whom the plan has not come to
        planner = Planner(planner.ctx, viewer.forecaster, planner.helpers, [c])
    found = planner.others(c, advice)
    wanted = (step for step in found if comforts or not viewer.rules.procedures[step.kind].only_comforts)
    return _seen(viewer, replace(advice, others=list(islice(wanted, _MOST_OTHERS))))


def for_card(viewer: Viewer, c: Character, own_medic: Character | None = None) -> Advice:
    """If `own_medic` has a step that is as good as the plan's, it takes its place."""
    planner = viewer.planner
    if c.side != "foes":
        advice = viewer.plan.get(c.id, Advice(c.id))
        if own_medic and advice.life and (not advice.step or advice.step.medic != own_medic.id):
            own = planner.plan((c.id, own_medic.id))[c.id]
            advice = own if own.step and own.step.medic == own_medic.id else advice
        return _with_others(viewer, planner, advice, comforts=True)
    if not viewer.reads(c):  # what else they need would tell more than their plain words do
        kind = viewer.rules.first_aid.kind
        treatable = any(step.kind == kind for step in steps.treatments(planner.ctx, c))
        return Advice(c.id, others=[Step(c.id, kind)] if treatable else [])
    # A foe has no part in the party's plan, so nothing for them is green.
    patients = [c] if could_be_helped(planner.ctx, c) else []
    planner = Planner(planner.ctx, viewer.forecaster, planner.helpers, patients)
    advice = _with_others(viewer, planner, planner.plan().get(c.id, Advice(c.id)), comforts=True)
    return replace(advice, step=None, wait=None, others=[*filter(None, [advice.step]), *advice.others])


def whole(viewer: Viewer) -> dict[str, Advice]:
    """By patient, most urgent first."""
    return {patient: _seen(viewer, advice) for patient, advice in viewer.plan.items()}


def for_reply(viewer: Viewer, about: list[str], most: int = MOST_STEPS) -> list[Advice]:
    """The party's urgent steps, and the advice for those whom a message is about. A lone casualty gets greys too."""
    about = [each for each in about if viewer.character(each).side != "foes"]
    found: list[Advice] = []
    for advice in whole(viewer).values():
        wanted = advice.patient in about or (advice.urgent and advice.step)
        if wanted and (sum([bool(each.step) for each in found]) < most or about == [advice.patient]):
            found.append(advice)
    if len(about) == 1 and most > 1 and not any(each.step and each.patient not in about for each in found):
        advice = viewer.plan.get(about[0], Advice(about[0]))
        return [_with_others(viewer, viewer.planner, advice, comforts=False)]
    return found


def to_begin_again(viewer: Viewer, lost: tuple[Step, ...], given: list[Advice]) -> list[Advice]:
    """Grey steps for what a struck hit broke off, where the advice that is `given` does not have them already."""
    advised = {(step.patient, step.aimed, step.fluid) for each in given for step in (each.step, *each.others) if step}
    wanted = [step for step in lost if (step.patient, step.aimed, step.fluid) not in advised]
    known = [step for step in wanted if viewer.get(step.patient) and (not step.donor or viewer.get(step.donor))]
    return [Advice(step.patient, others=[step]) for step in known if viewer.reads(viewer.character(step.patient))]


def stakes(viewer: Viewer) -> Stakes:
    """The same for every audience, as the clock's pause is."""
    ctx = viewer.planner.ctx
    party = [c for c in viewer.characters if c.side == "party" and not c.hidden]
    found: Stakes = {}
    forecasts = [(c, viewer.forecaster.of(c)) for c in viewer.characters if not c.npc]
    dying = sorted([each for each in forecasts if each[1].soonest], key=lambda each: each[1].soonest or 0)
    # A small party is asked about whole, as the clock asks, so that the two share their answers.
    useful = {c.id for c in (team.worth_trying(ctx, party) if len(dying) > AT_ONCE else party)}
    for place, (c, forecast) in enumerate(dying):
        # In a crowd, a last chance is looked for only where it is likely: nearest to death, or to a deadline.
        deadline_in = viewer.rules.deadline_in(c) or viewer.rules.day
        likely = place < AT_ONCE or forecast.soonest == 1 or deadline_in < viewer.rules.day // 4
        if not likely:
            continue
        helpers = [each for each in party if each.id in useful or each.donor or each is c]
        if stake := last_chance.at_stake(ctx, helpers, c, forecast):
            found.setdefault(stake, []).append(c.id)
    return found
