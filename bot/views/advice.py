"""The advice in words."""

from textwrap import shorten

from bot.game.audience.advice import Counsel, Offer
from bot.game.audience.scenes import GameHeader
from bot.rules.advice.moves import ABANDON
from bot.rules.advice.steps import Lack
from bot.rules.dice.durations import counted
from bot.rules.model.types import named
from bot.views.patients import at, who
from bot.views.text import escape

_LONGEST_NAMES = 130
DOUBTFUL = 0.9  # a chance of living below this is worth a line


def what(header: GameHeader, offer: Offer) -> str:
    move = offer.move
    text = at(header, offer.patient, offer.label, move.location)
    text += f", wound {move.wound}" if move.wound else ""
    text += f", {counted(offer.units, 'unit')}" if offer.units else ""
    text += f" from {who(header, move.donor)}" if move.donor else ""
    return text + (", improvised" if move.improvised else "")


def step(header: GameHeader, offer: Offer) -> str:
    if offer.move.kind == ABANDON:
        if offer.own_patient:
            return f"➜ {who(header, offer.medic)} should **abandon** this treatment: a fresh try has the better chance"
        return f"➜ {who(header, offer.medic)} should **abandon** their other patient, who can wait, for this one"
    facts = [
        f"{'by ' if offer.chance is None else ''}{who(header, offer.medic)}" if offer.medic else "",
        "" if offer.chance is None else f"{offer.chance}%",
        f"takes {header.rules.span(offer.busy_for)}" if offer.busy_for else "",
        header.rules.procedures[offer.move.kind].caveat,
    ]
    text = f"➜ {'or ' if offer.alternative else ''}{what(header, offer)}: {', '.join(filter(None, facts))}"
    return text + (
        f". **First stop {escape(header.names[offer.medic])}'s own bleeding**"
        if offer.medic and offer.medic_first
        else ""
    )


def _lack(lack: Lack) -> str:
    match lack.kind:
        case "item":
            return "a Med Kit" if lack.what == "med_kit" else named(lack.what)
        case "carried":
            return f"{named(lack.what)} from someone else's pack (`/supplies show`, then `/supplies give`)"
        case "reprieve":
            names = shorten(lack.what, _LONGEST_NAMES, placeholder=" and more")
            return f"an end to {escape(names)} (the referee's `/condition remove`)"
        case "hospital":
            return "a hospital (`/game settings facility:hospital`)"
        case "donor":
            return "a donor (`/character edit` with `donor:True`)"
        case "medic":
            return f"a medic who is free, fit and skilled enough for {lack.what}"
        case "staunch":
            return "an end to their medic's own bleeding, which will cut the work short"
        case "last_resort":
            return lack.what


def _any_of(lacks: list[Lack]) -> str:
    items = " or ".join(_lack(lack) for lack in lacks if lack.kind == "item")
    others = [_lack(lack) for lack in lacks if lack.kind != "item"]
    return " or ".join([f"{items} (none in stock)", *others] if items else others)


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.005 else f"about {chance:.0%}"


def warning(counsel: Counsel) -> str:
    """What a patient with a countdown needs to have said, beyond the steps."""
    lacks = _any_of(counsel.lacks)
    if not counsel.urgent:
        return ""
    if any(lack.kind == "reprieve" for lack in counsel.lacks):
        return f"⚠️ **No treatment will do:** what saves them is {lacks}"
    if counsel.hopeless:
        return "⚠️ **Cannot be saved** with what is here" + (f": it would take {lacks}" if lacks else "")
    if lacks:
        return f"⚠️ Saving them would take {lacks}"
    if counsel.life and counsel.life < DOUBTFUL:
        return f"⚠️ With the best care here, their chance of living is {_percent(counsel.life)}"
    return ""


def lines(header: GameHeader, counsel: Counsel) -> list[str]:
    """For a card, or a row of the triage."""
    found = [step(header, offer) for offer in counsel.offers]
    if counsel.urgent and not found and not counsel.hopeless and not counsel.lacks:
        found.append("➜ Must wait: any medic who could help is busy, is needed for someone else, or has just tried")
    if not counsel.urgent and counsel.lacks:
        found.append(f"➜ More could be done with {_any_of(counsel.lacks)}")
    return [*filter(None, [warning(counsel)]), *found]


def beside_buttons(header: GameHeader, counsel: Counsel) -> list[str]:
    """For a reply, whose buttons say the rest: a warning, and a step that its button alone would misstate."""
    pairs = zip(counsel.offers, counsel.offers[1:], strict=False)
    choice = next((pair for pair in pairs if pair[1].alternative), ())
    spelt_out = choice or [offer for offer in counsel.offers[:1] if offer.medic_first or offer.move.kind == ABANDON]
    return [*(step(header, offer) for offer in spelt_out), *filter(None, [warning(counsel)])]
