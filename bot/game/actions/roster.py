"""Add the characters of a file or a paste, all or none, and tell the referee what was read."""

import itertools
import re
from collections.abc import Iterator

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game.actions import characters, fights, npcs, weapons
from bot.game.context import GameContext
from bot.game.notices import NameList, RefereeNote
from bot.game.result import Result
from bot.readers import lines
from bot.readers.entries import Entry, Reading
from bot.rules.model.figures import RANGES
from bot.rules.model.state import Character


def _names(ctx: GameContext, entry: Entry, reading: Reading) -> Iterator[str]:
    """A count makes a series. A stat block whose name is taken gets a number that neither game nor file has."""
    stem = entry.name if entry.count > 1 else re.sub(r" #?[0-9]+$", "", entry.name)
    holders = ctx.game.characters if stem == entry.name else npcs.rivals(ctx, entry.visibility)
    if entry.count == 1 and not (reading.stat_blocks and names.exactly(entry.name, holders)):
        return iter([entry.name])
    base = names.fitted(stem, limits.NAME - 4)
    wanted = {names.key(each.name) for each in reading.entries if each.count == 1}
    free = npcs.free_names(ctx, base, entry.visibility, first=1 if entry.count > 1 else 2)
    return itertools.islice((name for name in free if names.key(name) not in wanted), entry.count)


def _create(ctx: GameContext, entry: Entry, name: str, warnings: list[str]) -> Character:
    c = characters.create(ctx, name, entry.figures, entry.visibility)
    for location, points in entry.plates.items():
        limits.within("armour", points, *RANGES["armor"])
        c.sheet.plates[location] = points
    if "initiative" in entry.values:
        fights.give_initiative(ctx, c, entry.values["initiative"])
    skill = entry.values.get("skill")
    if wanted := entry.values.get("weapon"):
        weapon = names.exactly(wanted, ctx.game.weapons)
        if weapon and (skill, weapon.skill) != (None, None):
            weapons.arm(c, weapon, skill)
        else:
            why = "it needs a skill" if weapon else "this game has no such weapon"
            warnings.append(f"{quote(wanted)} is passed over, since {why}.")
    elif skill is not None:
        warnings.append("A skill with no weapon is passed over.")
    return c


def create_all(ctx: GameContext, reading: Reading) -> tuple[list[Character], list[str]]:
    """The new characters, and warnings about how they fit this game."""
    added = []
    warnings: list[str] = []
    average = ctx.rules.average
    for entry in reading.entries:
        try:
            for name in _names(ctx, entry, reading):
                if (reading.stat_blocks or entry.count > 1) and names.exactly(name, ctx.game.characters):
                    warnings.append(f"A hidden NPC is called {quote(name)}, and is renamed to leave no gap.")
                    characters.free_hidden_name(ctx, name)
                added.append(_create(ctx, entry, name, warnings))
        except Refusal as refusal:
            raise Refusal(f"{entry.place}, {quote(entry.name)}: {refusal.text}") from None
        if entry.count == 1 and added[-1].name != entry.name:
            warnings.append(f"{quote(entry.name)} is taken, so the new one is {quote(added[-1].name)}.")
        if entry.figures.siz and not average.siz and (entry.figures.con or 0) > 2 * average.con:
            warnings.append(f"These figures look like another game's: an average CON here is {average.con}.")
    return added, list(dict.fromkeys(warnings))


def add(ctx: GameContext, reading: Reading) -> Result:
    """The referee is told what was read, unless they have seen it as a draft."""
    added, warnings = create_all(ctx, reading)
    if players := tuple(c.id for c in added if not c.npc):
        ctx.events.append(NameList("", "Waiting for `/character claim`", players))
    if others := tuple(c.id for c in added if c.npc):
        ctx.events.append(NameList("", "New NPCs", others))
    if reading.certain and reading.stat_blocks:
        pairs = zip(added, reading.entries, strict=True)
        ctx.events += [RefereeNote(c.id, "{}", quoted=lines.items(entry)) for c, entry in pairs]
    notes = {
        "Hidden from the players: {}.": names.listed([c.name for c in added if c.hidden]),
        "⚠️ {}": " ".join([*reading.doubts, *warnings][:10]),
        "Passed over: {}.": names.listed(reading.left_out),
        "-# Not used: {}.": names.listed(list(dict.fromkeys(reading.unused))),
    }
    ctx.events += [RefereeNote("", text, quoted=about) for text, about in notes.items() if about]
    return Result(secret_options=True)
