"""What autocomplete offers. It is asked at each keystroke and cannot be deferred, so it never makes a forecast."""

from collections.abc import Callable

from bot.game import names
from bot.game.actions.characters import claimable
from bot.game.audience.sight import Sight
from bot.game.context import GameContext
from bot.rules.state import Character

MOST_SUGGESTIONS = 25


def _urgency(sight: Sight, c: Character) -> tuple[int, float]:
    """Sort key: the dying, then the fastest bleeders. A veiled NPC's place depends on their words alone."""
    if c.death:
        return (5, 0)
    if not sight.reads(c):
        seen = sight.veiled(c)
        return (1 if seen.urgent else 3 if seen.hurt else 4, 0)
    dying = sight.rules.deadline_in(c)
    if c.frozen or not (dying or c.bleeding):
        return (2 if c.hurt else 4, 0)
    rate = sum(flow.amount / flow.every for flow in c.flows)
    return (0 if dying else 1, -rate)


def characters(ctx: GameContext, typed: str, among: str) -> list[str]:
    """Names for autocomplete, most urgent first, and those that start with what is typed before the rest."""
    sight = ctx.sight()
    filters: dict[str, Callable[[Character], bool]] = {
        "all": lambda _: True,
        "controlled": ctx.controls,
        "claimable": lambda c: claimable(ctx, c),
        "npcs": lambda c: c.npc,
        "donors": lambda c: not c.death and (ctx.controls(c) or (c.donor and sight.reads(c))),
    }
    found = [c for c in sight.characters if names.holds(c.name, typed) and filters[among](c)]
    if among in ("controlled", "donors"):  # for these, the fittest are the likeliest
        ordered = [c.name for c in sorted(found, key=lambda c: (bool(c.death), c.npc, c.hurt))]
    else:
        ordered = [c.name for c in sorted(found, key=lambda c: _urgency(sight, c))]
    return sorted(ordered, key=lambda name: not names.begins(name, typed))[:MOST_SUGGESTIONS]


def more_characters(ctx: GameContext, typed: str) -> list[str]:
    """For a list of names: what is typed, with its last name completed."""
    head, comma, last = typed.rpartition(",")
    done = {names.key(name) for name in names.split(head, ctx.sight().characters)}
    options = (f"{head}{comma and ', '}{name}" for name in characters(ctx, last, "all") if names.key(name) not in done)
    return [option for option in options if len(option) <= 100]


def wounds(ctx: GameContext, name: str | None, typed: str) -> list[int]:
    """The numbers of open wounds, newest first."""
    c = ctx.find(name) if name else ctx.default()
    if not c or not ctx.sight().reads(c):
        return []
    numbers = [w.number for part in c.parts.values() for w in part.wounds if str(w.number).startswith(typed)]
    return sorted(numbers, reverse=True)[:MOST_SUGGESTIONS]
