"""Adding the characters of a file or a paste, all or none, and telling the referee what was read."""

import asyncio
import itertools
import re
from collections.abc import Callable

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game.actions import characters
from bot.game.audience import sheets
from bot.game.context import Caller, GameContext
from bot.game.messages import Answer
from bot.game.notices import NameList, RefereeNote
from bot.game.result import Result
from bot.game.service import GameService
from bot.readers import cells, creatures, formats, workbook
from bot.readers.cells import Entry
from bot.readers.rows import Reading
from bot.rules.model.figures import RANGES
from bot.rules.model.state import Character

_LABELS = {
    "con": "CON",
    "siz": "SIZ",
    "strength": "STR",
    "agl": "AGL",
    "edu": "EDU",
    "mass": "kg",
    "first_aid": "First Aid",
    "medicine": "Medicine",
    "surgery": "Surgery",
    "blood_type": "blood type",
    "body": "a",
}


def _numbered(entries: list[Entry], cast: list[Character]) -> list[Entry]:
    """A name that is taken gets the next number that neither the game nor the file has."""
    taken = {names.key(c.name) for c in cast}
    wanted = {names.key(entry.name) for entry in entries}
    found = []
    for entry in entries:
        name = entry.name
        if names.key(name) in taken:
            base = re.sub(r" #?[0-9]+$", "", name)
            spares = (f"{creatures.fitted(base, limits.NAME - len(f' {n}'))} {n}" for n in itertools.count(2))
            name = next(spare for spare in spares if names.key(spare) not in taken and names.key(spare) not in wanted)
        taken.add(names.key(name))
        found.append(entry._replace(name=name))
    return found


def _is_fivefold(entry: Entry) -> bool:
    """As Call of Cthulhu 7 writes them. A bear is that large, but not that hardy too."""
    given = [figure for figure in (entry.figures.con, entry.figures.siz) if figure]
    if not entry.figures.con:
        return False
    return min(given) >= 35 or (min(given) >= 25 and not any(figure % 5 for figure in given))


def _create(ctx: GameContext, entry: Entry) -> Character:
    try:
        c = characters.create(ctx, entry.name, entry.figures, entry.visibility)
        for location, points in entry.plates.items():
            limits.within("armour", points, *RANGES["armor"])
            c.sheet.plates[location] = points
    except Refusal as refusal:
        hint = " If these are Call of Cthulhu 7's figures, divide them by 5." if _is_fivefold(entry) else ""
        raise Refusal(f"{entry.row.place}, {quote(entry.name)}: {refusal}{hint}") from None
    return c


def _what_was_read(ctx: GameContext, entry: Entry, c: Character) -> RefereeNote:
    given = entry.figures._asdict()
    facts = [
        f"{given[field]:g} kg" if field == "mass" else f"{label} {given[field]}"
        for field, label in _LABELS.items()
        if given[field] is not None
    ]
    facts += [
        f"no {_LABELS[field]}, so {average}"
        for field in ("con", "siz")
        if given[field] is None and (average := getattr(ctx.rules.average, field))
    ]
    facts.append(sheets.armor_of(ctx, c) or "no armour")
    passed_over = names.listed(list(dict.fromkeys(entry.row.passed_over)))
    return RefereeNote(c.id, " · ".join(facts) + ("\n-# Passed over: {}" if passed_over else ""), quoted=passed_over)


def _warnings(ctx: GameContext, entries: list[Entry]) -> list[tuple[str, list[str]]]:
    fivefold = [entry.name for entry in entries if _is_fivefold(entry)]
    foreign = [
        entry.name
        for entry in entries
        if entry.figures.siz and not ctx.rules.average.siz and (entry.figures.con or 0) > 2 * ctx.rules.average.con
    ]
    mend = "They were added as written: `/undo` takes them back, and `/character edit` changes one."
    return [
        (f"⚠️ The figures of {{}} look five times too large, as Call of Cthulhu 7 writes them. {mend}", fivefold),
        (
            f"⚠️ The figures of {{}} look like another game's: an average CON here is {ctx.rules.average.con}. {mend}",
            [name for name in foreign if name not in fivefold],
        ),
    ]


def _tell(ctx: GameContext, reading: Reading, entries: list[Entry], added: list[Character]) -> None:
    events = ctx.events
    if players := tuple(c.id for c in added if not c.npc):
        events.append(NameList("", "Waiting for `/character claim`", players))
    if npcs := tuple(c.id for c in added if c.npc):
        events.append(NameList("", "New NPCs", npcs))
    notes = _warnings(ctx, entries)
    if reading.stat_blocks:
        notes.append(("Not added: {}.", reading.passed_over))
        events.append(
            RefereeNote("", "-# Veiled: players see names and plain words. Hit points follow this game's rules.")
        )
        events.append(RefereeNote("", "-# For an ally or an animal, `/character edit` sets `side` and `body`."))
        events += [_what_was_read(ctx, entry, c) for entry, c in zip(entries, added, strict=True)]
    else:
        notes.append(("Hidden from the players: {}.", [c.name for c in added if c.visibility == "hidden"]))
        notes.append(("Columns not used: {}.", [quote(title) for title in reading.passed_over]))
    events += [RefereeNote("", text, quoted=names.listed(about)) for text, about in notes if about]


def _add(ctx: GameContext, read: Callable[[], Reading]) -> Result:
    try:
        reading = read()
        entries = [cells.entry(row) for row in reading.rows]
        if reading.stat_blocks:
            entries = _numbered(entries, ctx.game.characters)
        added = [_create(ctx, entry) for entry in entries]
    except Refusal as refusal:
        raise Refusal(f"{refusal} Nobody was added.") from None
    _tell(ctx, reading, entries, added)
    return Result(secret_options=True)


async def upload(service: GameService, caller: Caller, data: bytes) -> Answer:
    def require_referee(ctx: GameContext) -> None:
        ctx.require_referee("load a roster")

    def load(ctx: GameContext) -> Result:
        require_referee(ctx)
        return _add(ctx, lambda: formats.of_workbook(book) if book else formats.of_file(data))

    book = None
    if workbook.is_workbook(data):
        await service.glance(caller, require_referee)
        book = await asyncio.to_thread(workbook.unpack, data)  # it only waits, so it takes no turn among the workers
    return await service.act(caller, load)


def paste(ctx: GameContext, text: str) -> Result:
    ctx.require_referee("add NPCs")
    return _add(ctx, lambda: formats.of_text(text, unmarked="npc"))
