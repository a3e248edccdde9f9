"""A file's characters, without a game."""

from bot.readers import formats, workbook
from bot.readers.creatures import HUMAN


def reading(data):
    data = data.encode() if isinstance(data, str) else data
    return formats.of_workbook(workbook.unpack(data)) if workbook.is_workbook(data) else formats.of_file(data)


def entries(data):
    return reading(data).entries


def summarised(entries):
    """For each character, the name and whatever else was given. Armour is one figure, or seven in the books' order."""
    found = []
    for entry in entries:
        given = {field: value for field, value in entry.values.items() if field not in ("armor", "helmet", *HUMAN)}
        armor = [entry.plates.get(each, entry.values.get("helmet" if each == "head" else "armor", 0)) for each in HUMAN]
        if any(armor):
            given["armor"] = armor if len(set(armor)) > 1 else armor[0]
        found.append((entry.name, given))
    return found


def summary(data):
    return summarised(entries(data))
