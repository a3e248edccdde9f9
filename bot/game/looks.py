"""Reading a game: whose version is shown, and to whom."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.game import boards, names
from bot.game.boards import Board, Card, Glance
from bot.game.characters import claimable
from bot.game.sight import Sight, is_secret
from bot.game.table import Table
from bot.rules.state import Character, named

MOST_SUGGESTIONS = 25


@dataclass(frozen=True, slots=True)
class Look:
    shown: Card | Glance | Board
    private: bool
    aside: Board | None = None  # the referee's version, to follow privately
    hint: str = ""


def _table_sight(t: Table) -> Sight:
    return Sight(t.game, t.rules, referee=False)


def _card(t: Table, c: Character, private: bool) -> Look:
    private |= t.referee and is_secret(c) and not t.record.private
    return Look(boards.card(t, t.sight() if private or t.record.private else _table_sight(t), c), private)


def status(t: Table, name: str | None, private: bool) -> Look:
    c = t.default() if name is None else t.find(name)
    if c:
        return _card(t, c, private)
    hint = "" if t.referee else "You have no character: `/character add` makes one, and `/character claim` takes one."
    return replace(triage(t, private), hint=hint)


def card_by_button(t: Table, character_id: str) -> Look:
    return _card(t, t.pressed(character_id), private=True)


def triage(t: Table, private: bool = False) -> Look:
    if private or t.record.private:
        return Look(boards.board(t, t.sight()), private)
    secrets = t.referee and any(map(is_secret, t.game.characters))
    return Look(boards.board(t, _table_sight(t)), False, boards.board(t, t.sight()) if secrets else None)


def triage_by_button(t: Table, full: bool, start: int) -> Look:
    if full:
        t.require_referee("open the referee's view")
    return Look(boards.board(t, t.sight() if full else _table_sight(t), start), private=True)


def _matching(characters: list[Character], typed: str) -> list[Character]:
    wanted = names.key(typed)
    return [c for c in characters if wanted in names.key(c.name)]


def suggest(t: Table, typed: str, among: str) -> list[str]:
    """Names for autocomplete, most urgent first, and those that start with what is typed before the rest."""
    sight = t.sight()
    filters: dict[str, Callable[[Character], bool]] = {
        "all": lambda _: True,
        "controlled": t.controls,
        "claimable": lambda c: claimable(t, c),
        "npcs": lambda c: c.npc,
        "donors": lambda c: not c.death and (t.controls(c) or (c.donor and sight.reads(c))),
    }
    found = _matching([c for c in sight.characters if filters[among](c)], typed)
    if among in ("controlled", "donors"):  # for these, the fittest are the likeliest
        ordered = [c.name for c in sorted(found, key=lambda c: (bool(c.death), c.npc, c.hurt))]
    else:
        by_id = sight.names()
        ordered = [by_id[patient.id] for patient in sight.by_urgency(found)]
    return sorted(ordered, key=lambda name: not names.key(name).startswith(names.key(typed)))[:MOST_SUGGESTIONS]


def suggest_more(t: Table, typed: str) -> list[str]:
    """For a list of names: what is typed, with its last name completed."""
    head, comma, last = typed.rpartition(",")
    done = {names.key(name) for name in names.split(head, t.sight().characters)}
    options = (f"{head}{comma and ', '}{name}" for name in suggest(t, last, "all") if names.key(name) not in done)
    return [option for option in options if len(option) <= 100]


def suggest_wounds(t: Table, name: str | None, typed: str) -> list[tuple[str, int]]:
    c = t.find(name) if name else t.default()
    if not c or not t.sight().reads(c):
        return []
    wounds = [(place, w) for place, part in c.parts.items() for w in part.wounds if str(w.number).startswith(typed)]
    wounds.sort(key=lambda each: -each[1].number)
    return [
        (f"{w.number}: {named(place)}, {w.points} {w.kind}, round {w.round}", w.number)
        for place, w in wounds[:MOST_SUGGESTIONS]
    ]
