"""Events as lines of text."""

from collections import Counter
from typing import assert_never

from bot.game.audience.scenes import GameHeader
from bot.game.messages import Line
from bot.game.notices import AnyEvent, NameList, Note, SkillRolled, Undone, VeiledHit, WeaponChanged
from bot.game.viewer import BlindThrow
from bot.rules.dice.durations import counted
from bot.rules.dice.expressions import Roll, Throw
from bot.rules.model import events as e
from bot.rules.model.types import named
from bot.rules.treatment.drips import FLUID_NAMES
from bot.views.attacks import described
from bot.views.patients import at, joined, who
from bot.views.text import escape, sentence, shared, some

MISSES_A_LINE = 6
GRADES = {"critical": "critical success", "special": "special success", "fumble": "critical failure"}


def _against(throws: list[Throw]) -> str:
    """Rolls against one number, and how that number was reached."""
    check = throws[0].check
    text = f"d{check.sides} {', '.join(str(throw.face) for throw in throws)}"
    text += " (rolled at the table)" if throws[0].given else ""
    if isinstance(throws[0], BlindThrow):
        return text
    return f"{text} vs {check.target}" + (f" ({check.working})" if check.working else "")


def working(throw: Throw | None, rolls: tuple[Roll, ...] = (), *, worked: bool = False) -> str:
    """A roll that fell short is no failure if its treatment `worked` all the same."""
    pieces = [f"{roll.expression} = {roll.total}" for roll in rolls]
    if throw:
        grade = "missed" if worked and throw.grade == "failure" else GRADES.get(throw.grade, throw.grade)
        pieces.insert(0, f"{_against([throw])} → {grade}")
    return f"`{' · '.join(pieces)}`" if pieces else ""


def _shots(header: GameHeader, target: str, shots: list[e.Shot]) -> str:
    """The row above the hits of one attack, with the rolls that made them."""
    throws = [shot.throw for shot in shots if shot.throw]
    special = [GRADES[throw.grade] for throw in throws if throw.grade in GRADES]
    rolls = f"`{_against(throws)}{' → ' if special else ''}{', '.join(special)}`" if throws else ""
    lead = f"🎯 {who(header, shots[0].attacker)} hits {who(header, target)}" + (f" ×{len(shots)}" if shots[1:] else "")
    return joined(lead, escape(shots[0].weapon), rolls)


def _missed(header: GameHeader, alike: list[e.Missed]) -> str:
    attackers = [who(header, each) for each in dict.fromkeys(event.shot.attacker for event in alike)]
    throws = [event.shot.throw for event in alike if event.shot.throw]
    text = f"{some(attackers)} {'miss' if attackers[1:] else 'misses'} {escape(header.names[alike[0].who])}"
    return joined(text, escape(alike[0].shot.weapon), f"`{_against(throws)}`" if throws else "")


def misses(header: GameHeader, events: list[AnyEvent]) -> list[Line]:
    """Misses share a line. Attackers with no rolls to show are named together if their target and weapon are alike."""
    grouped: dict[tuple[str, ...], list[e.Missed]] = {}
    for event in events:
        if isinstance(event, e.Missed):
            attacker, weapon, throw = event.shot
            grouped.setdefault((attacker if throw else "", event.who, weapon), []).append(event)
    lines = []
    for start in range(0, len(grouped), MISSES_A_LINE):
        batch = list(grouped.values())[start : start + MISSES_A_LINE]
        about = dict.fromkeys(each for alike in batch for event in alike for each in (event.shot.attacker, event.who))
        lines.append(Line(f"💨 {'; '.join(_missed(header, alike) for alike in batch)}", tuple(about), deed=True))
    return lines


def _hit(name: str, place: str, hit: e.Hit) -> str:
    if hit.wound:
        takes = "" if hit.shot else f"{name} takes "
        text = f"💥 {takes}**{hit.points}** {hit.kind} to the **{place}** · wound {hit.wound}, {hit.seriousness}"
    else:
        text = f"🛡️ {name} is hit in the **{place}**, and {'armour stops it' if hit.amount.total else 'unharmed'}"
    sums = f"{hit.amount.expression} → {hit.amount.total}" if "d" in hit.amount.expression else ""
    if hit.armor:
        sums = f"{sums or hit.amount.total} − armour {hit.armor} = {hit.points}"
    if spot := hit.location_roll:
        sums = joined(f"{spot.expression} {spot.total} → {place}", sums)
    return joined(text, "" if hit.shot else escape(hit.note)) + (f"\n`{sums}`" if sums else "")


def _treated(header: GameHeader, name: str, event: e.Treated) -> str:
    what = at(header, event.who, event.label, event.location) + (f", wound {event.wound}" if event.wound else "")
    medic = "themself" if event.medic == event.who else who(header, event.medic) if event.medic else ""
    failed = event.failed or (event.throw is not None and event.throw.grade == "fumble")
    result = joined(
        event.outcome or ("no effect" if failed and not event.rounds else ""),
        f"ends in {header.rules.span(event.rounds)}" if event.rounds else "",
    )
    head = f"{'⚠️' if failed else '⛑️'} {what} for {name}{f' by {medic}' if medic else ''}"
    rolls = working(event.throw, event.rolls, worked=not failed)
    return "\n".join(filter(None, [f"{head}: {result}" if result else head, rolls]))


def _con_roll(name: str, event: e.ConRoll) -> str:
    if event.out_for is None:
        result = "does not wake" if event.throw.failed else "wakes"
    else:
        result = f"is out of action for {counted(event.out_for, 'round')}" if event.out_for else "keeps going"
    return f"🎲 {name} {result} {working(event.throw)}"


def _text(header: GameHeader, event: AnyEvent) -> str:
    name = who(header, event.who) if event.who else ""
    match event:
        case e.Hit():
            return _hit(name, header.place(event.who, event.location), event)
        case VeiledHit(look=""):
            return f"🛡️ {name} is hit in the **{header.place(event.who, event.location)}**, and seems unharmed"
        case VeiledHit():
            wound = sentence(event.look) if event.shot else f"{name} takes {event.look}"
            return f"💥 {wound} to the **{header.place(event.who, event.location)}**"
        case SkillRolled() if event.against:
            result = "fails to resist" if event.throw.failed else "resists"
            return f"🎲 {name} {result} **{escape(event.against)}**\n{working(event.throw, event.rolls)}"
        case SkillRolled():
            return f"🎲 {name} {'fails' if event.throw.failed else 'succeeds'}\n{working(event.throw)}"
        case WeaponChanged():
            return f"Weapon {event.change}: {described(event.weapon)}"
        case e.Treated():
            return _treated(header, name, event)
        case e.Finished():
            what = at(header, event.who, event.label, event.location)
            return f"⛑️ {what} for {name} is over" + (event.outcome and f": {event.outcome}")
        case e.Interrupted():
            what = at(header, event.who, event.label, event.location)
            return f"⚠️ {what} for {name} is lost: {event.loss.reason}"
        case e.BagHung():
            source = f" from {who(header, event.donor)}" if event.donor else ""
            units = f"{counted(event.units, 'unit')} of " if event.units else ""
            bag = f"{units}{FLUID_NAMES[event.fluid]}{source}"
            return f"💧 {name} is to get {bag}, starting in {header.rules.span(event.first_in)}"
        case e.DripEnded():
            back = f"{counted(event.returned, 'unit')} back in the supplies" if event.returned else ""
            if not event.began:
                return back and f"-# {back}"
            return joined(f"💧 The drip for {name} ends: {event.loss.reason}", back)
        case e.Supplied():
            pack = f" from {escape(header.names[event.holder])}'s pack" if event.holder else ""
            return f"-# Used {event.used} × {escape(named(event.item))}{pack}, {event.left} left"
        case e.Caution():
            return f"⚠️ {name}: {event.text}"
        case e.ConRoll():
            return _con_roll(name, event)
        case e.Reopened():
            return (
                f"⚠️ The dressing on {name} gives way: bleeding again from the {header.place(event.who, event.location)}"
            )
        case Note():
            return f"{name} {event.text.replace('{}', escape(event.quoted))}".strip()
        case e.UnitRanIn() | e.Healed() | e.Strained() | e.Harmed():
            return ""  # added up in _totals
        case e.Missed():
            return ""  # they share a line, from `misses`
        case e.Died():
            return ""  # the patient's own line tells it
        case NameList() | Undone():
            return ""  # several lines, from event_lines
        case _:
            assert_never(event)


def _harms(header: GameHeader, events: list[AnyEvent]) -> list[str]:
    """A line for each condition's damage. A single roll shows its working."""
    by_cause: dict[str, list[e.Harmed]] = {}
    for event in events:
        if isinstance(event, e.Harmed):
            by_cause.setdefault(event.cause, []).append(event)
    lines = []
    for cause, (first, *later) in by_cause.items():
        points = first.points + sum(event.points for event in later)
        blood = first.blood + sum(event.blood for event in later)
        place = header.place(first.who, first.location)
        text = f"⚠️ {escape(cause)} does **{points}** to {who(header, first.who)}'s **{place}**"
        text += ", the most that it can" if [first, *later][-1].largest else ""
        rolled = not later and "d" in first.amount.expression
        lines.append(joined(text, f"{blood} blood" if blood else "", working(None, (first.amount,)) if rolled else ""))
    return lines


def _restored(volume: int, real: int) -> str:
    if real > volume:
        return f"{real} real blood"
    return f"{volume}, {real} of it real blood" if 0 < real < volume else str(volume)


def _totals(header: GameHeader, character_id: str, events: list[AnyEvent]) -> list[str]:
    """What comes again and again in a long stretch, added up."""
    units = Counter[str]()
    restored = Counter[str]()
    real = Counter[str]()
    healed = Counter[str]()
    strained = Counter[str]()
    for event in events:
        if isinstance(event, e.UnitRanIn):
            units[FLUID_NAMES[event.fluid]] += 1
            restored[FLUID_NAMES[event.fluid]] += event.restored
            real[FLUID_NAMES[event.fluid]] += event.real
        elif isinstance(event, e.Healed):
            healed[header.place(event.who, event.location) if event.location else "blood"] += event.points
        elif isinstance(event, e.Strained):
            strained[header.place(event.who, event.location)] += 1
    name = who(header, character_id)
    lines = [
        f"💧 {name} gets {counted(n, 'unit')} of {fluid}, restoring {_restored(restored[fluid], real[fluid])}"
        for fluid, n in units.items()
    ]
    for lead, points in ((f"🌿 {name} heals", healed), (f"⚠️ Exertion harms {name}", strained)):
        if points:
            lines.append(f"{lead}: {', '.join(f'{place} {n}' for place, n in points.items())}")
    return lines + _harms(header, events)


def _helper(event: AnyEvent) -> str | None:
    """Whom an event's line names besides its patient."""
    match event:
        case e.Treated():
            return event.medic
        case e.BagHung():
            return event.donor
        case e.Supplied():
            return event.holder
        case e.Hit() | VeiledHit() if event.shot:
            return event.shot.attacker
    return None


def _recalled(event: Undone) -> list[Line]:
    summary = event.summary
    first = summary.full or summary.public or Line("an action")
    rest = summary.full_rest if summary.full else summary.public_rest
    return [Line(f"{event.lead}: {first.text.splitlines()[0]}", first.about), *rest]


def event_lines(header: GameHeader, character_id: str, events: list[AnyEvent], *, last_roll_only: bool) -> list[Line]:
    """The lines for the events of one character, or with an empty id, of nobody."""
    if not events:
        return []
    found = [Line(text, (character_id,)) for text in _totals(header, character_id, events)] if character_id else []
    rolls = [event for event in events if isinstance(event, e.ConRoll)]
    last_roll = rolls[-1] if rolls and not any(isinstance(event, e.Died) for event in events) else None
    shots: dict[str, list[e.Shot]] = {}  # by attacker
    for event in events:
        if isinstance(event, e.Hit | VeiledHit) and event.shot:
            shots.setdefault(event.shot.attacker, []).append(event.shot)
    for event in events:
        if isinstance(event, NameList):
            listed = shared(f"{sentence(event.lead)}: ", [(each, who(header, each)) for each in event.ids], ", ")
            found += [Line(line.text, line.about, deed=event.deed) for line in listed]
        elif isinstance(event, Undone):
            found += _recalled(event)
        elif last_roll_only and isinstance(event, e.ConRoll) and event is not last_roll:
            continue
        elif text := _text(header, event):
            if isinstance(event, e.Hit | VeiledHit) and event.shot and event.shot.attacker in shots:
                text = f"{_shots(header, event.who, shots.pop(event.shot.attacker))}\n{text}"
            deed = isinstance(event, e.Hit | VeiledHit | e.Treated | SkillRolled | Note)
            found.append(Line(text, tuple(filter(None, (event.who, _helper(event)))), deed=deed))
    return found
