"""The advice as one audience may see it. A veiled NPC's numbers may decide it, and never show in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from bot.game.viewer import Patient, Viewer
from bot.rules.advice import moves
from bot.rules.advice.advisor import Advisor
from bot.rules.advice.moves import Move
from bot.rules.advice.sharing import share
from bot.rules.advice.steps import Advice, Lack, Step, different
from bot.rules.care import last_chance
from bot.rules.model.state import Character
from bot.rules.time import rounds
from bot.rules.treatment import supplies

MOST_TREATMENTS = 3  # for one casualty, and of casualties on one reply


class Offer(NamedTuple):
    """A step of the advice, for a line and its button. A figure is 0 or None where it is a secret."""

    patient: str
    move: Move
    label: str
    medic: str | None = None
    units: int = 0
    chance: int | None = None
    busy_for: int = 0
    needs_decision: bool = False
    alternative: bool = False
    anothers_turn: bool = False  # a medic has just failed at it, and could not press its button
    medic_first: bool = False  # it is long work, and the medic's own bleeding must be stopped before it
    own_patient: bool = False  # the medic is at work on this patient


@dataclass(frozen=True, slots=True)
class Counsel:
    """All the advice for one patient."""

    patient: str
    offers: list[Offer] = field(default_factory=list)
    urgent: bool = False
    life: float | None = None
    hopeless: bool = False
    lacks: list[Lack] = field(default_factory=list)
    beforehand: list[Offer] = field(default_factory=list)  # for the medic's own bleeding


class Stakes(NamedTuple):
    """The players' characters whom the next round would kill, and those whose last chance it would take."""

    deaths: list[str]
    last_chances: list[str]


def _offer(viewer: Viewer, c: Character, step: Step) -> Offer:
    offer = Offer(c.id, step.move, step.label, step.medic, step.units, step.chance, step.busy_for)
    offer = offer._replace(needs_decision=step.needs_decision, alternative=step.alternative)
    failed = [block for block in c.health.blocks if block.until > c.now and viewer.get(block.medic)]
    offer = offer._replace(anothers_turn=any((b.kind, b.location) == step.move[:2] for b in failed))
    medic = viewer.character(step.medic)
    offer = offer._replace(medic_first=medic is not c and medic.bleeding and step.is_long(viewer.rules))
    offer = offer._replace(own_patient=any(t.medic == step.medic for t in c.health.treatments))
    if not viewer.reads(c):  # where a treatment goes would tell which wound is the worse
        return offer._replace(move=step.move._replace(location=None, wound=None), units=0, chance=None, busy_for=0)
    if not viewer.reads(medic):
        return offer._replace(units=0, chance=None)
    return offer._replace(units=0) if step.move.donor and not viewer.reads(viewer.character(step.move.donor)) else offer


def _in_a_pack(viewer: Viewer, lack: Lack) -> bool:
    """Whether an item that is not at hand is carried by someone else of the party."""
    items = supplies.BLOOD if lack.what == "blood" else (lack.what,)
    packs = [c.supplies for c in viewer.characters if c.side == "party" and viewer.reads(c)]
    return lack.kind == "item" and any(pack.get(item) for pack in packs for item in items)


def _beforehand(viewer: Viewer, medics: list[Character], shares: Mapping[str, Advice]) -> list[Offer]:
    found = [(medic, shares.get(medic.id) or viewer.advisor.first_step(medic)) for medic in medics]
    return [_offer(viewer, medic, step) for medic, advice in found for step in advice.steps]


def _counsel(viewer: Viewer, c: Character, advice: Advice, shares: Mapping[str, Advice] = {}) -> Counsel:
    offers = [_offer(viewer, c, step) for step in advice.steps]
    if not viewer.reads(c):
        return Counsel(c.id, offers)
    lacks = [Lack("carried", lack.what) if _in_a_pack(viewer, lack) else lack for lack in advice.lacks]
    bleeding = [viewer.character(offer.medic) for offer in offers[:1] if offer.medic and offer.medic_first]
    if Lack("staunch") in lacks:
        bleeding = [medic for each in rounds.helpers(c) if (medic := viewer.get(each)) and medic.bleed_rates]
        lacks = lacks if bleeding else []  # the medic is hidden
    life = advice.life if all(viewer.reads(medic) for medic in viewer.advisor.team(c, {})) else None
    return Counsel(c.id, offers, advice.urgent, life, advice.hopeless, lacks, _beforehand(viewer, bleeding, shares))


def for_card(viewer: Viewer, c: Character, own_medic: Character | None = None) -> Counsel:
    """The best step for `own_medic` comes first."""
    if c.side == "foes" and not viewer.reads(c):  # what else they need would tell more than their plain words do
        treatable = any(move.kind == "firstaid" for move in moves.treatments(viewer.advisor.ctx, c))
        label = viewer.rules.procedures["firstaid"].label
        return Counsel(c.id, [Offer(c.id, Move("firstaid"), label)] if treatable else [])
    advice = viewer.advisor.advise(c, most=MOST_TREATMENTS)
    if own_medic and advice.steps and advice.steps[0].medic != own_medic.id:
        own = viewer.advisor.advise(c, most=1, medic=own_medic).steps
        # Not if it would throw away a better medic's rescue.
        if own and (own[0].life is None or own[0].life >= (advice.life or 0) / 2):
            advice.steps = different(own + advice.steps, MOST_TREATMENTS)
    return _counsel(viewer, c, advice)


def _advisable(viewer: Viewer, patients: list[Patient]) -> list[Character]:
    party = [viewer.character(patient.id) for patient in patients if not patient.foe]
    return [c for c in party if not c.frozen and viewer.advisor.could_be_helped(c)]


def for_reply(
    viewer: Viewer,
    patients: list[Patient],
    most: int = MOST_TREATMENTS,
    *,
    several: bool = True,
    medic: str | None = None,
) -> list[Counsel]:
    """For one casualty of the party, several treatments. For more, the first step for each of the most urgent.

    `medic` has just given a treatment, and is likeliest to press the next button.
    """
    party = _advisable(viewer, patients)
    if len(party) == 1 and several and most > 1:
        return [for_card(viewer, party[0], viewer.get(medic))]
    found = (_counsel(viewer, c, viewer.advisor.first_step(c)) for c in party[: 2 * MOST_TREATMENTS])
    return list(islice((each for each in found if each.offers or each.urgent), most))


def for_triage(viewer: Viewer, patients: list[Patient]) -> dict[str, Counsel]:
    """The first step for each of the party, with the medics shared out."""
    party = _advisable(viewer, patients)
    shares = share(viewer.advisor, party)
    return {c.id: _counsel(viewer, c, shares[c.id], shares) for c in party}


def offers_of(counsels: list[Counsel]) -> list[Offer]:
    offers = [offer for counsel in counsels for offer in counsel.beforehand + counsel.offers]
    return list({(offer.patient, offer.move): offer for offer in offers}.values())


def stakes(viewer: Viewer) -> Stakes:
    """The same for every audience, as the clock's pause is."""
    public = [c for c in viewer.characters if c.visibility != "hidden"]
    sees_more = len(viewer.characters) > len(public)
    advisor = Advisor(viewer.game, viewer.rules, public) if sees_more else viewer.advisor.afresh()
    found = {c.id: last_chance.at_stake(advisor, c) for c in public if not c.npc}
    return Stakes(*([who for who in found if found[who] == stake] for stake in ("death", "last_chance")))
