"""Read other tools' JSON: the Mythras Encounter Generator's parties, and Foundry's actors."""

import json
from typing import Any

from bot import limits, pacing
from bot.errors import Refusal, quote
from bot.readers import cells, creatures, headers
from bot.readers.entries import ATTRIBUTES, SKILLS, Entry, Reading

_MOST_PARTS = 250_000  # in a file: parsing cannot pause, and each part takes memory
_MOST_PIECES = 1_000  # objects and keys, in the stats, skills or locations of one creature
# By Foundry system: where an actor keeps CON and SIZ, and the parts that add up to each.
_FOUNDRY = {
    "CoC7": ("characteristics", "con", "siz", ["value"]),
    "rqg": ("characteristics", "constitution", "size", ["value"]),
    "mythras": ("characteristics", "con", "siz", ["value", "mod"]),
    "brp": ("stats", "con", "siz", ["base", "redist", "culture", "exp", "effects", "age"]),
}


def _at(found: object, *path: str) -> Any:
    for key in path:
        found = found.get(key) if isinstance(found, dict) else None
    return found


def _objects(creature: dict[str, Any], key: str, place: str) -> list[dict[str, Any]]:
    found = creature.get(key) or []
    found = [found] if isinstance(found, dict) else found
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise Refusal(f"{place} has {key} that are not a list of objects.")
    if len(found) + sum(map(len, found)) > _MOST_PIECES:
        raise Refusal(f"{place} has {key} with more than {_MOST_PIECES:,} parts.")
    pacing.pause()
    return found


def _generated(entry: Entry, creature: dict[str, Any], reading: Reading) -> None:
    for key, fields in (("stats", ATTRIBUTES), ("skills", SKILLS)):
        for label, value in (pair for each in _objects(creature, key, entry.place) for pair in each.items()):
            if (field := headers.column(label).field) in fields and value is not None:
                cells.put(entry, cells.Cell(field, label[:20], str(value)))
            else:
                reading.unused.append(label[:20] if key == "stats" else "other skills")
    locations = _objects(creature, "hit_locations", entry.place)
    armor = {str(each.get("name"))[:100]: str(each.get("ap") or 0) for each in locations}
    creatures.put_armor(entry, creatures.located(entry, armor, reading))
    reading.unused += ["hit points"] if armor else []


def _foundry_system(actor: object) -> str | None:
    system = _at(actor, "_stats", "systemId") or _at(actor, "flags", "exportSource", "system")  # or in an old file
    return system if isinstance(system, str) and system in _FOUNDRY else None


def _actor(entry: Entry, actor: dict[str, Any], system: str, reading: Reading) -> None:
    group, con, siz, parts = _FOUNDRY[system]
    for field, key in (("con", con), ("siz", siz)):
        texts = (str(_at(actor.get("system") or actor.get("data"), group, key, part) or 0) for part in parts)
        total = sum(cells.value_of(entry.place, cells.Cell(field, field.upper(), text)) for text in texts)
        entry.values[field] = total // 5 if system == "CoC7" else total
    creatures.put_armor(entry, {})
    entry.supplied.add("armor")
    divided = " CON and SIZ are divided by five." if system == "CoC7" else ""
    reading.doubt(f"Skills and armour were not read from Foundry.{divided}")


def read(text: str) -> Reading | None:
    """None if it is some other JSON."""
    if sum(map(text.count, ",[{")) > _MOST_PARTS:
        raise Refusal(f"That JSON has more than {_MOST_PARTS:,} parts. If it is a whole game, /game import takes it.")
    try:
        found = json.loads(text, strict=False, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That JSON is broken or cut short, at {where}. Attach the whole file to /game roster.") from None
    except RecursionError:
        return None
    if isinstance(found, dict) and {"format", "rules"} <= found.keys():
        raise Refusal("That is a whole game, from /game export. /game import restores it.")
    found = found if isinstance(found, list) else [found]
    if not any(isinstance(_at(each, "stats"), list) or _foundry_system(each) for each in found[: limits.CHARACTERS]):
        return None
    if len(found) > limits.CHARACTERS:
        raise Refusal(f"A game holds at most {limits.CHARACTERS} characters, and that is {len(found):,} creatures.")
    reading = Reading(stat_blocks=True, certain=True)
    for number, creature in enumerate(found, 1):
        if not isinstance(_at(creature, "name"), str):
            raise Refusal(f"Creature {number} has no name: {quote(creature)}.")
        entry = creatures.named(f"Creature {number}", creature["name"])
        if system := _foundry_system(creature):
            _actor(entry, creature, system, reading)
        else:
            _generated(entry, creature, reading)
        creatures.add(reading, entry)
    return reading
