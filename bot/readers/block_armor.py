"""The armour in a stat block's text: for the whole body, by piece, in a line of hit points, or in a table."""

import re

from bot.errors import quote
from bot.readers import creatures
from bot.readers.creatures import HUMAN, LOCATION
from bot.readers.rows import Row

_ARMS = ("right_arm", "left_arm")
_LEGS = ("right_leg", "left_leg")
_TORSO = ("chest", "abdomen")
_COVERS = {
    **{f"{side} {limb}": (f"{side}_{limb}",) for side in ("right", "left") for limb in ("arm", "leg")},
    **dict.fromkeys(("head", "helm", "helmet", "cap", "coif", "hood"), ("head",)),
    **dict.fromkeys(("torso", "vest", "cuirass", "hauberk", "flak jacket"), _TORSO),
    **dict.fromkeys(("chest", "breastplate"), ("chest",)),
    **dict.fromkeys(("abdomen", "skirt", "skirts"), ("abdomen",)),
    **dict.fromkeys(("arms", "vambraces", "bracers", "sleeves"), _ARMS),
    **dict.fromkeys(("legs", "greaves", "trews"), _LEGS),
    "limbs": _ARMS + _LEGS,
    "body": _TORSO,
}
_PLACE = re.compile(rf"\b({'|'.join(_COVERS)})\b(?<!body(?= armo))")
_BARE = re.compile(rf"\b(?:no|except|but|not|without|bare)(?: on| for)?(?: the| a)? {_PLACE.pattern}")
_LABEL = re.compile(
    r"(?<![\w/])(?<!\b[rl] )(?<!\b[rl]\. )(?<!right )(?<!left )(?<!ignores )"
    r"(?:armou?r(?: points| value| pts)?|av|arm)\b(?! (?:class|pierc|pen))[ .]*([:=]?)"
    r"(?:(?<=:)\n|\n(?=[0-9]))? *([^\n]{0,200})"
)
_BEFORE_LABEL = re.compile(
    r"(?<![\w+/-])([0-9]{1,3})[ -]?(?:points?|pts?\.?) (?:of )?(?:[a-z]+ ){0,2}armou?r\b[^\n.;]*"
)
_OF_A_WEAPON = re.compile(r"(?:% ?\([^)\n]*|\b(?:shield|buckler)\b[^.;%\n]*|\bshield [0-9]+% )\Z")
_POINTS = re.compile(r"(?<![\w+/.-])([0-9]{1,4})(?![0-9]| ?(?:%|d[0-9]|kg|lb|enc)|[./+-][0-9])")
_NEXT_LABEL = re.compile(
    r"(?<!pts)(?<!pt)\.(?: |$)|\.(?= [a-z])|\b(?:hp|hit points|move|mov|sr|db|skills|weapons?|str|con|siz|dex)\b"
)
_PLACE_POINTS = r"(?:\( ?([0-9]{1,3}) ?\) ?)?[0-9]{1,3}(?: ?\( ?([0-9]{1,3}) ?\))?"
_HP_LINE = re.compile(rf"\b(?:hp|hit points)[ :]*((?:{_PLACE_POINTS}\s?/\s?){{4,20}}{_PLACE_POINTS})")
_TABLE_ROW = re.compile(rf"\b({LOCATION})\b((?:[-0-9():=./ ]|\b(?:ap|hp|armou?r|pts)\b){{1,60}}+)(?!d[0-9])")
_COLUMNS = re.compile(r"(\bap|\bav|armou?r)\b|\b(?:hp|hit points)\b")


def _columns(text: str) -> list[bool]:
    """From a table's header: for each of its last columns, whether it is the armour."""
    header = re.search(r"^.*(?:location|\b1?d20\b).*$", text, re.MULTILINE)
    return [bool(armor) for armor in _COLUMNS.findall(header[0])][-2:] if header else []


def _in_table_row(rest: str, columns: list[bool]) -> str | None:
    if labelled := re.search(r"\b(?:ap|armou?r)[ :=]*([0-9]+)\b(?! ?/)", rest):
        return labelled[1]
    if pair := re.search(r"(?<![0-9-])([0-9]+|-) ?/ ?([0-9]+|-)(?![0-9]*-[0-9])", rest):
        return pair[2 if columns == [False, True] else 1].replace("-", "0")
    numbers = re.findall(r"[0-9]+|(?<= )-(?= )", re.sub(r"[0-9]+-[0-9]+", "", rest))[-len(columns) :]
    return numbers[columns.index(True)].replace("-", "0") if True in columns and len(numbers) == len(columns) else None


def _table(text: str, row: Row) -> dict[str, str]:
    columns = _columns(text)
    found = {name: _in_table_row(rest, columns) for name, rest in reversed(_TABLE_ROW.findall(text))}
    read = {name: str(int(points)) for name, points in found.items() if points is not None}
    if len(read) >= 3:
        return creatures.located(row, read)
    if len(found) >= 5:
        row.passed_over.append("the table of hit locations")
    return {}


def _hit_point_line(text: str, row: Row) -> dict[str, str]:
    if not (line := _HP_LINE.search(text)):
        return {}
    places = [before or after for before, after in re.findall(_PLACE_POINTS, line[1])]
    if len(places) == len(HUMAN):
        return {location: points for location, points in zip(HUMAN, places, strict=True) if points}
    if len(set(places)) == 1:
        return dict.fromkeys(HUMAN, places[0]) if places[0] else {}
    row.passed_over.append(f"the armour in {quote(line[1])}, which is not seven locations")
    return {}


def _pieces(clause: str) -> dict[str, str]:
    """Of “leather 2, helmet (4 pts)”. Nothing, if it gives two figures for one place."""
    clause = _NEXT_LABEL.split(clause)[0]
    bare = [location for place in _BARE.findall(clause) for location in _COVERS[place]]
    everywhere: dict[str, str] = {}
    placed: dict[str, str] = {}
    waiting: list[str] = []
    for index, part in enumerate(re.split(r"[,;](?![^()]*\))", _BARE.sub("", clause))):
        several = len(_POINTS.findall(part)) > 1
        for piece in re.split(r"[,;(]|\b(?:and|plus|with)\b|(?<=\))", part) if several else [part]:
            covered = [location for place in _PLACE.findall(piece) for location in _COVERS[place]]
            points = _POINTS.findall(piece)
            if len(points) > 1 and (covered or not piece.startswith(points[0])):
                return {}
            if not points:
                waiting += covered  # “arms, legs 2”
            elif covered or waiting:
                placed |= dict.fromkeys(waiting + covered, points[0])
                waiting = []
            elif not index or re.search(r"\b(?:elsewhere|others?|rest)\b|[0-9][ -]?(?:points?|pts?)\b", piece):
                if everywhere:
                    return {}
                everywhere = dict.fromkeys(HUMAN, points[0])
    return everywhere | placed | dict.fromkeys(bare if everywhere else [], "0")


def _worn(text: str) -> tuple[dict[str, str], str]:
    """What the block's words give, or else the words that could not be read."""
    unread = ""
    for label in _LABEL.finditer(text):
        colon, clause = label.groups()
        opens_line = text[label.start() - 1 : label.start()] in ("", "\n")
        if _OF_A_WEAPON.search(text[max(0, label.start() - 60) : label.start()]):
            continue
        if re.match(r"\(?(?:none|nil|no\b|-(?![ 0-9]))", clause) and (colon or opens_line):
            return {}, ""
        if colon or opens_line or re.match(r"\(?[0-9]", clause):
            if found := _pieces(clause):
                return found, ""
            unread = unread or clause
    if before := _BEFORE_LABEL.search(text):
        return _pieces(before[0]), ""
    return {}, unread


def read(text: str, row: Row) -> dict[str, str]:
    """Points by location. The text is in lower case."""
    if table := _table(text, row):
        return table
    by_location = _hit_point_line(text, row)
    worn, unread = _worn(text)
    if unread and not by_location:
        row.passed_over.append(f"the armour {quote(unread)}")
    return worn | by_location
