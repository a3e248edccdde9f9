"""The referee's characters."""

import itertools

from bot import limits
from bot.errors import Refusal
from bot.game import names
from bot.game.characters import Figures, create, require_room, with_sheet
from bot.game.notices import Listed
from bot.game.table import Table
from bot.rules import rulings
from bot.rules.state import Secrecy


def add(t: Table, name: str, count: int, visibility: Secrecy, figures: Figures) -> None:
    t.require_referee("add NPCs")
    limits.within("count", count, 1, limits.CHARACTERS)
    require_room(t, count)
    t.discreet = visibility != "open"
    if count == 1:
        c = create(t, name, figures, visibility)
        t.say(with_sheet(t, c, f"enters, {visibility}."), c, veiled="enters.")
        return
    # A second wave of guards is numbered on from the first.
    base, taken = names.name(name), {names.key(c.name) for c in t.game.characters}
    free = (f"{base} {n}" for n in itertools.count(1) if names.key(f"{base} {n}") not in taken)
    added = [create(t, each, figures, visibility) for each in itertools.islice(free, count)]
    t.play.events.append(Listed("", "New NPCs", tuple(c.id for c in added)))


def set_visibility(t: Table, character: str, visibility: Secrecy) -> None:
    t.require_referee("change what the table sees of an NPC")
    c = t.find(character)
    if not c.npc:
        raise Refusal(f"{c.name} is a player's character, and those are always open.")
    t.discreet = True
    t.say(f"is now {visibility}.", c, veiled="enters." if c.visibility == "hidden" else None)
    c.visibility = visibility


def clear(t: Table, dead_only: bool) -> None:
    t.require_referee("clear NPCs")
    going = [c for c in t.game.characters if c.npc and (c.death or not dead_only)]
    if not going:
        raise Refusal(f"This game has no {'dead ' if dead_only else ''}NPCs to clear.")
    t.play.events.append(Listed("", "Cleared", tuple(c.id for c in going)))
    for c in going:
        rulings.remove(t.play, c)
