"""What autocomplete offers. It is asked at each keystroke and cannot be deferred, so it never makes a forecast."""

import contextlib
from collections.abc import Callable

from bot import names
from bot.errors import Refusal
from bot.game.context import GameContext
from bot.game.groups import SIDES
from bot.game.viewer import Viewer
from bot.rules.model.bodies import BODIES
from bot.rules.model.state import Character
from bot.rules.model.types import Location, named

MOST_SUGGESTIONS = 25


def _urgency(viewer: Viewer, c: Character) -> tuple[int, float]:
    """Sort key: the dying, then the fastest bleeders. A veiled NPC's place depends on their words alone."""
    if c.health.death:
        return (5, 0)
    if not viewer.reads(c):
        seen = viewer.veiled(c)
        return (1 if seen.urgent else 3 if seen.hurt else 4, 0)
    dying = viewer.rules.deadline_in(c)
    if c.frozen or not (dying or c.bleeding):
        return (2 if c.hurt else 4, 0)
    rate = sum(bleed_rate.amount / bleed_rate.every for bleed_rate in c.bleed_rates)
    return (0 if dying else 1, -rate)


def characters(ctx: GameContext, typed: str, among: str) -> list[str]:
    """Names for autocomplete, most urgent first, and those that start with what is typed before the rest."""
    viewer = ctx.viewer()
    filters: dict[str, Callable[[Character], bool]] = {
        "all": lambda _: True,
        "controlled": ctx.controls,
        "claimable": lambda c: ctx.claimable(c),
        "npcs": lambda c: c.npc,
        "targets": lambda c: not c.health.death and (ctx.referee or c.side == "foes"),
        "donors": lambda c: not c.health.death and (ctx.controls(c) or (c.donor and viewer.reads(c))),
    }
    found = [c for c in viewer.characters if names.holds(c.name, typed) and filters[among](c)]
    if among in ("controlled", "donors", "targets"):  # for these, the fittest are the likeliest
        ordered = [c.name for c in sorted(found, key=lambda c: (bool(c.health.death), c.npc, c.hurt))]
    else:
        ordered = [c.name for c in sorted(found, key=lambda c: _urgency(viewer, c))]
    return sorted(ordered, key=lambda name: not names.begins(name, typed))[:MOST_SUGGESTIONS]


def locations(ctx: GameContext, name: str | None, typed: str) -> dict[Location, str]:
    """The locations by their names on this character's card, or on a human's if the name fits no one character."""
    body = BODIES["human"]
    with contextlib.suppress(Refusal):
        if c := ctx.find(name) if name else ctx.default():
            body = c.body
    return {
        location: body.name(location)
        for location in ctx.rules.locations
        if names.holds(f"{body.name(location)}, {named(location)}", named(typed))
    }


def group(ctx: GameContext, typed: str, among: str) -> list[str]:
    """What is typed, with its last name completed. A side is offered once its name has been begun."""
    known = ctx.viewer().characters
    head, comma, last = ("", "", typed) if any(names.begins(c.name, typed) for c in known) else typed.rpartition(",")
    done = {names.key(name) for name in names.split(head, known)}
    sides = [side for side in SIDES if last.strip() and names.begins(side, last) and any(c.side == side for c in known)]
    found = [name for name in dict.fromkeys([*sides, *characters(ctx, last, among)]) if names.key(name) not in done]
    options = [f"{head}{comma and ', '}{name}" for name in found]
    return [option for option in options if len(option) <= 100][:MOST_SUGGESTIONS]


def wounds(ctx: GameContext, name: str | None, typed: str) -> list[int]:
    """The numbers of open wounds, newest first."""
    c = ctx.find(name) if name else ctx.default()
    if not c or not ctx.viewer().reads(c):
        return []
    numbers = [w.number for part in c.health.parts.values() for w in part.wounds if str(w.number).startswith(typed)]
    return sorted(numbers, reverse=True)[:MOST_SUGGESTIONS]
