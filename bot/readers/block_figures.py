"""The figures in one creature's stat block."""

import re

from bot.errors import Refusal, quote
from bot.readers import block_armor, creatures, headers
from bot.readers.rows import Cell, Row
from bot.rules.dice import expressions

LABEL = (
    r"(?:str(?:ength)?|con(?:stitution)?|size?|dex(?:terity)?|int(?:elligence)?|pow(?:er)?|cha(?:risma)?|chr"
    r"|app(?:earance)?|edu(?:cation)?|agl|agi(?:lity)?|wis)"
)
_DICE = r"\(?[0-9]{0,2}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3}(?:d[0-9]{1,3})?){0,3}\)?(?: ?[x×] ?[0-9]{1,2}\)?)?"
PAIR = re.compile(
    rf"(?<![^\W0-9])(?<![+/])(?P<label>{LABEL})\.?(?: ?\({LABEL}\))? ?(?:[:=]|-(?= ))? ?(?=\(?[0-9]|d[0-9])"
    rf"(?P<dice>{_DICE})?(?: ?=? ?\(?(?P<figure>[0-9]{{1,6}}(?:[-.][0-9]{{1,2}}\b)?)(?![0-9]|d[0-9]| ?%))?"
    r"(?(dice)|(?(figure)|(?!)))",
    re.IGNORECASE,
)
_MORE_FIGURES = re.compile(r"(?:/[0-9]{1,3}\b(?!%))+|(?: [0-9]{1,3}\b(?![-%/]| ?[a-z])){2,}", re.IGNORECASE)
_SKILL = re.compile(
    r"(?<!veterinary )(?<!forensic )\b(first[\s-]*aid|trauma\s*aid|medicine|surgery)\)?"
    r"(?:\s?\((?:[a-z ]{1,30}|[0-9]{1,2}%?(?=\) ?[0-9]))\))?[\s:=.]*(?:- ?)?\(?"
    r"([0-9]{1,4})(?![0-9]|d[0-9]|\.[0-9]| ?kits?)( ?%)?"
)
_MASS = re.compile(r"\b(?:mass|weight|wt)\b[ :=.]*([0-9][0-9.,]*(?<![.,]) ?(?:st(?:one)? ?[0-9]+|[a-z]*))")
_BLOOD = re.compile(r"\bblood (?:type|group)[ :=]*((?:ab|a|b|o) ?(?:[+-]|pos[a-z]*|neg[a-z]*))")
_HIT_POINTS = re.compile(r"\b(?:hp|hit points)\b")
_OTHER_SKILL = re.compile(r"[0-9] ?%")


def _attribute(pair: re.Match[str], row: Row) -> str:
    """A species has dice and an average, which may be a range. We take the average, or work it out."""
    label = pair["label"].upper()
    if more := _MORE_FIGURES.match(pair.string, pair.end()):
        raise Refusal(f"{row.place} has {quote(pair[0] + more[0])}, several figures for {label}. Give each a block.")
    if pair["figure"] and not pair["dice"] and not re.search("[-.]", pair["figure"]):
        return pair["figure"]
    if pair["figure"]:
        low, *high = map(float, pair["figure"].split("-"))
        ends = (low, high[0] if high and high[0] > low else low)
    else:
        text = pair["dice"]
        amount = expressions.parse(text if text.count("(") == text.count(")") else text.strip("()"))
        ends = (amount.least, amount.most)
    row.passed_over.append("dice (their averages are used)")
    return str(int((sum(ends) + 1) // 2))


def _skills(text: str) -> list[Cell]:
    """The first of each, and one with a percent sign before one without."""
    found = sorted(_SKILL.findall(text), key=lambda each: not each[2])
    by_field = {headers.column(label).field: Cell("", label.title(), number) for label, number, _ in reversed(found)}
    return [cell._replace(field=field) for field, cell in by_field.items()]


def _mass(lines: list[str]) -> list[Cell]:
    """A weapon has a weight too, so only one that opens a line, or stands among the creature's own figures."""
    for line in lines:
        mass = _MASS.search(line)
        if mass and (not mass.start() or PAIR.search(line) or re.search(r"\b(?:height|ht|age)\b", line)):
            number, _, unit = mass[1].partition(" ")
            text = number if re.fullmatch(rf"{LABEL}|hp|age|height|move|mov", unit) else mass[1]
            return [Cell("mass", "weight", text)]
    return []


def row(place: str, name: str, pairs: list[re.Match[str]], text: str) -> Row:
    """The text is the whole block but its name, in lower case."""
    found = creatures.row_for(place, name)
    armor = block_armor.read(text, found)
    for pair in pairs:
        label = pair["label"].upper()
        if field := headers.column(label).field:
            found.cells.append(Cell(field, label, _attribute(pair, found)))
        else:
            found.passed_over.append(label)
    skills = _skills(text)
    found.cells += skills + _mass(text.split("\n")) + creatures.armor_cells(armor)
    found.cells += [Cell("blood_type", "blood type", each) for each in _BLOOD.findall(text)[:1]]
    if _HIT_POINTS.search(text):
        found.passed_over.append("hit points")
    if len(_OTHER_SKILL.findall(text)) > len(skills):
        found.passed_over.append("other skills")
    return found
