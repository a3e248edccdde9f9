"""The plan in words."""

from textwrap import shorten

from bot.game.audience.scenes import GameHeader
from bot.rules.advice.steps import ABANDON, Advice, Lack, Step, Wait, label
from bot.rules.dice.durations import counted
from bot.rules.model.types import named
from bot.views.patients import at, who
from bot.views.text import escape

_LONGEST_NAMES = 130
DOUBTFUL = 0.9  # a chance of living below this is worth a line


def _what(header: GameHeader, step: Step) -> str:
    text = at(header, step.patient, label(header.rules, step), step.location)
    text += f", wound {step.wound}" if step.wound and step.location else ""
    text += f", {counted(step.units, 'unit')}" if step.units else ""
    text += f" from {who(header, step.donor)}" if step.donor else ""
    return text + (", improvised" if step.improvised else "")


def line(header: GameHeader, step: Step, lead: str = "") -> str:
    if step.kind == ABANDON:
        patient = escape(header.names[step.patient])
        return f"➜ {who(header, step.medic)} should **abandon** their work, to give {patient} a better chance"
    facts = [
        f"{'by ' if step.chance is None else ''}{who(header, step.medic)}",
        "" if step.chance is None else f"{step.chance}%",
        f"takes {header.rules.span(step.rounds)}" if step.rounds else "",
        header.rules.procedures[step.kind].caveat,
    ]
    return f"➜ {lead}{_what(header, step)}: {', '.join(filter(None, facts))}"


def planned(header: GameHeader, advice: Advice) -> list[str]:
    """The green step, with why it is what it is, and the other side of a choice about a limb."""
    if not advice.step:
        return []
    in_vain = advice.life == 0 and not any(lack.kind == "referee" for lack in advice.lacks)
    text = line(header, advice.step, "Only to gain time: " if in_vain else "")
    if advice.kept:
        whom = escape(header.names[advice.kept_for]) if advice.kept_for else "a better medic's try"
        text += f". The {escape(named(advice.kept))} stock is kept for {whom}"
    return [text, *([line(header, advice.instead, "or ")] if advice.instead else [])]


def _wait(header: GameHeader, patient: str, wait: Wait) -> str:
    when = "next round" if wait.rounds == 1 else f"in {header.rules.span(wait.rounds)}" if wait.rounds else "later"
    why = f", after seeing to {escape(header.names[wait.behind])}" if wait.behind and wait.behind != patient else ""
    return f"➜ Next: {_what(header, wait.step)} by {who(header, wait.step.medic)}, {when}{why}"


def _lack(lack: Lack) -> str:
    match lack.kind:
        case "item":
            return "a Med Kit" if lack.what == "med_kit" else escape(named(lack.what))
        case "carried":
            return (
                f"{escape(named(lack.what))} from someone else's pack (its player or the referee uses `/supplies give`)"
            )
        case "referee":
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


def any_of(lacks: list[Lack]) -> str:
    items = " or ".join(_lack(lack) for lack in lacks if lack.kind == "item")
    others = [_lack(lack) for lack in lacks if lack.kind != "item"]
    return " or ".join([f"{items} (none in stock)", *others] if items else others)


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.005 else f"about {chance:.0%}"


def warning(advice: Advice) -> str:
    """What a patient with a countdown needs to have said, beyond the steps."""
    lacks = any_of(advice.lacks)
    if not advice.urgent:
        return ""
    if any(lack.kind == "referee" for lack in advice.lacks):
        return f"⚠️ **No treatment will do:** what saves them is {lacks}"
    if advice.hopeless:
        return "⚠️ **Cannot be saved** with what is here" + (f": it would take {lacks}" if lacks else "")
    if lacks:
        return f"⚠️ Saving them would take {lacks}"
    if advice.life == 0:
        return "⚠️ No rescue was found that would not cost another life"
    if advice.life and advice.life < DOUBTFUL:
        return f"⚠️ With the best care here, their chance of living is {_percent(advice.life)}"
    return ""


def _wanting(advice: Advice) -> str:
    return f"➜ More could be done with {any_of(advice.lacks)}" if advice.lacks and not advice.urgent else ""


def lines(header: GameHeader, advice: Advice) -> list[str]:
    """For a card, or a row of the triage."""
    found = [warning(advice), *planned(header, advice)]
    found += [_wait(header, advice.patient, advice.wait)] if advice.wait else []
    found += [line(header, step, "Could help: ") for step in advice.others if step.medic]
    return list(filter(None, [*found, "" if advice.step else _wanting(advice)]))


def beside_buttons(header: GameHeader, advice: Advice) -> list[str]:
    """For a reply, whose buttons say the rest: a warning, and a step that its button alone would misstate."""
    abandons = advice.step is not None and advice.step.kind == ABANDON
    spelt_out = abandons or advice.instead or advice.kept or advice.hopeless or advice.life == 0
    return [*filter(None, [warning(advice)]), *(planned(header, advice) if spelt_out else [])]


def mentioned(advice: Advice) -> tuple[str, ...]:
    """Whom the lines of a reply about this advice may name."""
    helpers = [each for step in (advice.step, advice.instead) if step for each in (step.medic, step.donor)]
    return tuple(dict.fromkeys(filter(None, [advice.patient, *helpers, advice.kept_for])))
