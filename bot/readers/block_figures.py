"""Read the figures in one creature's stat block."""

import re

from bot.errors import Refusal, quote
from bot.readers import block_armor, cells, headers
from bot.readers.block_armor import DICE, mean
from bot.readers.cells import Cell
from bot.readers.entries import Entry, Reading

LABEL = (
    r"(?:str(?:ength)?|con(?:stitution)?|size?|dex(?:terity)?|int(?:elligence)?|pow(?:er)?|cha(?:risma)?|chr"
    r"|app(?:earance)?|edu(?:cation)?|agl|agi(?:lity)?|wis)"
)
PAIR = re.compile(
    rf"(?<![^\W0-9])(?<![+/])(?P<label>{LABEL})\.?(?: ?\({LABEL}\))? ?(?:[:=]|-(?= ))? ?(?=\(?[0-9]|d[0-9])"
    rf"(?P<dice>{DICE})?(?: ?=? ?\(?(?P<figure>[0-9]{{1,6}}(?:[-.][0-9]{{1,2}}\b)?)(?![0-9]|d[0-9]| ?%|m\b))?"
    r"(?(dice)|(?(figure)|(?!)))",
    re.IGNORECASE,
)
_MORE_FIGURES = re.compile(r"(?:/[0-9]{1,3}\b(?!%))+|(?: [0-9]{1,3}\b(?![-%/]| ?[a-z])){2,}", re.IGNORECASE)
_SKILL = re.compile(
    r"(?<!veterinary )(?<!forensic )\b(first[\s-]*aid|trauma\s*aid|medicine|surgery)\)?"
    r"(?:\s?\((?:[a-z ]{1,30}|[0-9]{1,2}%?(?=\) ?[0-9]))\))?[\s:=.]*(?:- ?)?\(?"
    r"([0-9]{1,4})(?![0-9]|d[0-9]|\.[0-9]| ?kits?)( ?%)?"
)
# A weapon has a weight too, so only one that opens a line, or follows the creature's own figures.
_MASS = re.compile(
    rf"(?m)^(?:(?:{LABEL}|height|ht|age)\b.{{0,200}}?\b)?(?:mass|weight|wt)\b[ :=.]*([0-9][0-9.,]*(?<![.,])"
    rf" ?(?:st(?:one)? ?[0-9]+|(?!(?:{LABEL}|hp|age|height|move?)\b)[a-z]+)?)"
)
_BLOOD = re.compile(r"\bblood (?:type|group)[ :=]*((?:ab|a|b|o) ?(?:[+-]|pos[a-z]*|neg[a-z]*))")


def _attribute(entry: Entry, field: str, pair: re.Match[str]) -> None:
    """A species has dice and an average, which may be a range. We take the average, or work it out."""
    label = pair["label"].upper()
    text = pair["figure"]
    if more := _MORE_FIGURES.match(pair.string, pair.end()):
        base, *others = map(float, re.findall("[0-9]+", f"{text or 0} {more[0]}"))
        if len(others) != 2 or abs(base / 2 - others[0]) >= 1 or abs(base / 5 - others[1]) >= 1:  # base, half, fifth
            raise Refusal(f"{entry.place} has several figures for {label}: {quote(pair[0] + more[0])}. Keep one.")
    if not text or not text.isdigit():
        entry.supplied.add(field)
        low, *high = map(float, (text or mean(pair["dice"])).split("-"))
        text = str(int((low + max([low, *high]) + 1) // 2))
    cells.put(entry, Cell(field, label, text))


def _skills(text: str) -> list[Cell]:
    """The first of each, and one with a percent sign before one without."""
    found = sorted(_SKILL.findall(text), key=lambda each: not each[2])
    by_field = {headers.column(label).field: Cell("", label.title(), number) for label, number, _ in reversed(found)}
    return [cell._replace(field=field) for field, cell in by_field.items()]


def read(entry: Entry, pairs: list[re.Match[str]], text: str, reading: Reading) -> None:
    """The text is the whole block but its name, in lower case."""
    for pair in pairs:
        if field := headers.column(pair["label"]).field:
            _attribute(entry, field, pair)
        else:
            reading.unused.append(pair["label"].upper())
    skills = _skills(text)
    blood = [Cell("blood_type", "blood type", each) for each in _BLOOD.findall(text)[:1]]
    for cell in skills + blood + [Cell("mass", "weight", each) for each in _MASS.findall(text)[:1]]:
        cells.put(entry, cell)
    block_armor.read(entry, text, reading)
    reading.unused += ["hit points"] if re.search(r"\b(?:hp|hit points)\b", text) else []
    reading.unused += ["other skills"] if text.count("%") > len(skills) else []
