"""A file's characters, without a game."""

from bot.readers import cells, formats, workbook
from bot.readers.creatures import HUMAN


def reading(data):
    data = data.encode() if isinstance(data, str) else data
    return formats.of_workbook(workbook.unpack(data)) if workbook.is_workbook(data) else formats.of_file(data)


def entries(data):
    return [cells.entry(row) for row in reading(data).rows]


def summary(data):
    """For each character, the name and whatever else was given. Armour is one figure, or seven in the books' order."""
    found = []
    for entry in entries(data):
        given = {field: value for field, value in entry.figures._asdict().items() if value is not None}
        if "armor" in given and given["armor"] == given.get("helmet"):
            del given["helmet"]
        if entry.plates:
            given["armor"] = [entry.plates.get(location, 0) for location in HUMAN]
        found.append((entry.name, given))
    return found
