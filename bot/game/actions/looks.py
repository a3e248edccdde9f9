"""Reading a game: whose version is shown, and to whom."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.game import names
from bot.game.actions.characters import claimable
from bot.game.audience import cards
from bot.game.audience.cards import Card, Triage, VeiledCard
from bot.game.audience.sight import Sight, is_secret
from bot.game.context import GameContext
from bot.rules.state import Character, named

MOST_SUGGESTIONS = 25


@dataclass(frozen=True, slots=True)
class Look:
    shown: Card | VeiledCard | Triage
    private: bool
    aside: Triage | None = None  # the referee's version, to follow privately
    hint: str = ""


def _table_sight(ctx: GameContext) -> Sight:
    return Sight(ctx.game, ctx.rules, referee=False)


def _card(ctx: GameContext, c: Character, private: bool) -> Look:
    private |= ctx.referee and is_secret(c) and not ctx.record.private
    return Look(cards.card(ctx, ctx.sight() if private or ctx.record.private else _table_sight(ctx), c), private)


def status(ctx: GameContext, name: str | None, private: bool) -> Look:
    c = ctx.default() if name is None else ctx.find(name)
    if c:
        return _card(ctx, c, private)
    hint = "" if ctx.referee else "You have no character: `/character add` makes one, and `/character claim` takes one."
    return replace(triage(ctx, private), hint=hint)


def card_by_button(ctx: GameContext, character_id: str) -> Look:
    return _card(ctx, ctx.pressed(character_id), private=True)


def triage(ctx: GameContext, private: bool = False) -> Look:
    if private or ctx.record.private:
        return Look(cards.board(ctx, ctx.sight()), private)
    secrets = ctx.referee and any(map(is_secret, ctx.game.characters))
    return Look(cards.board(ctx, _table_sight(ctx)), False, cards.board(ctx, ctx.sight()) if secrets else None)


def triage_by_button(ctx: GameContext, full: bool, start: int) -> Look:
    if full:
        ctx.require_referee("open the referee's view")
    return Look(cards.board(ctx, ctx.sight() if full else _table_sight(ctx), start), private=True)


def _matching(characters: list[Character], typed: str) -> list[Character]:
    wanted = names.key(typed)
    return [c for c in characters if wanted in names.key(c.name)]


def suggest(ctx: GameContext, typed: str, among: str) -> list[str]:
    """Names for autocomplete, most urgent first, and those that start with what is typed before the rest."""
    sight = ctx.sight()
    filters: dict[str, Callable[[Character], bool]] = {
        "all": lambda _: True,
        "controlled": ctx.controls,
        "claimable": lambda c: claimable(ctx, c),
        "npcs": lambda c: c.npc,
        "donors": lambda c: not c.death and (ctx.controls(c) or (c.donor and sight.reads(c))),
    }
    found = _matching([c for c in sight.characters if filters[among](c)], typed)
    if among in ("controlled", "donors"):  # for these, the fittest are the likeliest
        ordered = [c.name for c in sorted(found, key=lambda c: (bool(c.death), c.npc, c.hurt))]
    else:
        by_id = sight.names()
        ordered = [by_id[patient.id] for patient in sight.by_urgency(found)]
    return sorted(ordered, key=lambda name: not names.key(name).startswith(names.key(typed)))[:MOST_SUGGESTIONS]


def suggest_more(ctx: GameContext, typed: str) -> list[str]:
    """For a list of names: what is typed, with its last name completed."""
    head, comma, last = typed.rpartition(",")
    done = {names.key(name) for name in names.split(head, ctx.sight().characters)}
    options = (f"{head}{comma and ', '}{name}" for name in suggest(ctx, last, "all") if names.key(name) not in done)
    return [option for option in options if len(option) <= 100]


def suggest_wounds(ctx: GameContext, name: str | None, typed: str) -> list[tuple[str, int]]:
    c = ctx.find(name) if name else ctx.default()
    if not c or not ctx.sight().reads(c):
        return []
    wounds = [(place, w) for place, part in c.parts.items() for w in part.wounds if str(w.number).startswith(typed)]
    wounds.sort(key=lambda each: -each[1].number)
    return [
        (f"{w.number}: {named(place)}, {w.points} {w.kind}, round {w.round}", w.number)
        for place, w in wounds[:MOST_SUGGESTIONS]
    ]
