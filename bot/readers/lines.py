"""Write and read a draft's lines: `Quarry Dog x2: CON 12, SIZ 7?, First Aid 30, armour 2, head 4, quadruped`."""

import re
from typing import get_args

from bot import limits, names, pacing
from bot.errors import Refusal, quote
from bot.normalize import plain
from bot.readers import cells, headers
from bot.readers.entries import Entry, Reading, split_count
from bot.rules.model.bodies import BODIES, LOCATIONS
from bot.rules.model.types import BodyName, Secrecy, Side

EXAMPLE = "Guard x3: CON 12, SIZ 14, First Aid 30, armour 2, head 4"
_LONGEST = 1_000 * limits.CHARACTERS
_LABELS = {
    "con": "CON",
    "siz": "SIZ",
    "strength": "STR",
    "agl": "AGL",
    "edu": "EDU",
    "mass": "mass",
    "first_aid": "First Aid",
    "medicine": "Medicine",
    "surgery": "Surgery",
    "blood_type": "blood",
    "armor": "armour",
    "vest": "vest",
    "helmet": "head",
}
_PLACES = {body.name(each): each for body in BODIES.values() for each in LOCATIONS} | {"head": "helmet"}
_WORDS = {**dict.fromkeys(get_args(BodyName), "body"), **dict.fromkeys(get_args(Side), "side")}
_VISIBILITIES = ("player", *get_args(Secrecy))
_QUOTED = r'"((?:[^"]|"")*+)"'
_LINE = re.compile(rf"(?:{_QUOTED}( x[0-9]{{1,3}})?|([^:]+)):(.*)")
_ITEM = re.compile(rf"(?:[^,\"]|{_QUOTED}|\")+")
_TEXT = re.compile(rf"(weapon|initiative|blood(?: type)?) (?:{_QUOTED}|(.+))", re.IGNORECASE)
_FIGURE = re.compile(r"([a-z][a-z ]*?)[ :]*(-?[0-9][0-9.e+-]*(?: ?(?:%|kg|lbs?|st))?) ?(\??)")
_OURS = re.compile(rf": CON [0-9].*, (?:{'|'.join(_VISIBILITIES)}) *(?:,|$)", re.MULTILINE | re.IGNORECASE)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def head(entry: Entry) -> str:
    """The name and count. A name that would read as something else is quoted."""
    bare = not re.search(r'^"|:|,$|[xX×] ?[0-9]|[0-9] ?[xX×]', entry.name)
    return (entry.name if bare else _quoted(entry.name)) + (f" x{entry.count}" if entry.count > 1 else "")


def items(entry: Entry) -> str:
    values = dict(entry.values)
    if values.setdefault("helmet", 0) == values.get("armor", 0) and "helmet" not in entry.supplied:
        del values["helmet"]  # a line's armour covers the head, and a sheet's does not
    if "mass" in values:
        values["mass"] = f"{str(values['mass']).removesuffix('.0')} kg"
    for key in values.keys() & {"weapon", "initiative"}:
        values[key] = _quoted(values[key]) if re.search('[,"]', values[key]) else values[key]
    body = BODIES[values.get("body", "human")]
    labels = _LABELS | {each: body.name(each) for each in LOCATIONS} | {k: k for k in ("weapon", "skill", "initiative")}
    found = [f"{label} {values[key]}" + "?" * (key in entry.supplied) for key, label in labels.items() if key in values]
    found += [values[key] for key in ("body", "side") if key in values]
    return ", ".join(found + ([entry.visibility] if entry.visibility != "veiled" else []))


def written(entries: list[Entry]) -> str:
    return "\n".join(f"{head(entry)}: {items(entry)}" for entry in entries)


def _put(entry: Entry, item: str) -> None:
    word = plain(item)
    if word in _VISIBILITIES:
        if (first := entry.values.setdefault("visibility", word)) != word:
            raise Refusal(f"{entry.place} has both {first} and {word}. Keep one.")
    elif word in _WORDS:
        cells.put(entry, cells.Cell(_WORDS[word], _WORDS[word], word))
    elif text := _TEXT.fullmatch(item):
        field = headers.column(text[1]).field or "blood_type"
        cells.put(entry, cells.Cell(field, text[1], text[3] or text[2].replace('""', '"')))
    elif (figure := _FIGURE.fullmatch(word)) and (
        field := _PLACES.get(figure[1]) or headers.column(figure[1]).field
    ) in cells.READERS:
        cells.put(entry, cells.Cell(field, figure[1], figure[2]))
        entry.supplied |= {field} if figure[3] and field not in ("weapon", "initiative") else set()
    else:
        raise Refusal(f"{entry.place} has {quote(item)}, which is not understood. A line reads like “{EXAMPLE}”.")


def _entry(place: str, line: str) -> Entry:
    if len(line) > _LONGEST // limits.CHARACTERS or not (match := _LINE.fullmatch(line)):
        raise Refusal(f"{place} is not a name, a colon and figures. A line reads like “{EXAMPLE}”.")
    name, count = split_count((match[3] or f"-{match[2] or ''}").strip())
    entry = Entry(place, names.name(name if match[3] else match[1].replace('""', '"')), count)
    for item in filter(None, (each[0].strip() for each in _ITEM.finditer(match[4]))):
        _put(entry, item)
    entry.visibility = entry.values.pop("visibility", "veiled")
    if "armor" in entry.values:
        entry.values.setdefault("helmet", entry.values["armor"])
    return entry


def read(text: str) -> Reading:
    reading = Reading(stat_blocks=True)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line:
            pacing.pause()
            reading.add(_entry(f"Line {number}", line))
    if not reading.entries:
        raise Refusal(f"There is no line to read. One reads like “{EXAMPLE}”.")
    return reading


def recognised(text: str) -> Reading | None:
    """None if the text is something else. A slip in a draft's file is refused, since a looser reading loses secrets."""
    try:
        reading = read(text) if len(text) <= _LONGEST else None
    except Refusal:
        if any(_OURS.search(line[:1_000]) for line in text.splitlines()):
            raise
        return None
    return reading if reading and all(each.values.keys() & {"con", "siz"} for each in reading.entries) else None
