"""The JSON of the Mythras Encounter Generator."""

import json
from typing import Any

from bot import limits, pacing
from bot.errors import Refusal, quote
from bot.readers import creatures, headers
from bot.readers.cells import SKILLS
from bot.readers.rows import Cell, Reading, Row

_ATTRIBUTES = ("con", "siz", "strength", "agl", "edu")
_MOST_PIECES = 1_000  # objects and keys, in the stats, skills or locations of one creature


def _objects(creature: dict[str, Any], key: str, place: str) -> list[dict[str, Any]]:
    found = creature.get(key) or []
    found = [found] if isinstance(found, dict) else found
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise Refusal(f"{place} has {key} that are not a list of objects.")
    if len(found) + sum(map(len, found)) > _MOST_PIECES:
        raise Refusal(f"{place} has {key} with more than {_MOST_PIECES:,} parts.")
    pacing.pause()
    return found


def _row(place: str, creature: dict[str, Any]) -> Row:
    if not isinstance(creature.get("name"), str):
        raise Refusal(f"{place} has no name.")
    row = creatures.row_for(place, creature["name"])
    for key, fields in (("stats", _ATTRIBUTES), ("skills", SKILLS)):
        for label, value in (pair for each in _objects(creature, key, place) for pair in each.items()):
            field = headers.column(label).field
            if field in fields and value is not None:
                if any(cell.field == field and cell.text != str(value) for cell in row.cells):
                    raise Refusal(f"{place} has two figures for {quote(label)}. Keep one.")
                row.cells.append(Cell(field, label[:20], str(value)))
            else:
                row.passed_over.append(label[:20] if key == "stats" else "other skills")
    armor = {str(each.get("name")): str(each.get("ap") or 0) for each in _objects(creature, "hit_locations", place)}
    row.cells += creatures.armor_cells(creatures.located(row, armor))
    row.passed_over += ["hit points"] if armor else []
    return row


def read(text: str) -> Reading | None:
    """None if it is some other JSON."""
    try:
        found = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That JSON is broken or cut short, at {where}. Attach the whole file to /game roster.") from None
    except (ValueError, RecursionError):
        return None
    if isinstance(found, dict) and {"format", "rules"} <= found.keys():
        raise Refusal("That is a whole game, from /game export. /game import restores it.")
    found = found if isinstance(found, list) else [found]
    if not all(isinstance(each, dict) for each in found) or not any(isinstance(c.get("stats"), list) for c in found):
        return None
    if len(found) > limits.CHARACTERS:
        raise Refusal(f"A game holds at most {limits.CHARACTERS} characters, and that is {len(found):,} creatures.")
    reading = Reading(stat_blocks=True)
    for number, creature in enumerate(found, 1):
        creatures.add(reading, _row(f"Creature {number}", creature))
    return reading
