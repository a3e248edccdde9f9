"""Read the armour in a stat block's text: for the whole body, by piece, in a line of hit points, or in a table."""

import contextlib
import re

from bot.errors import Refusal, quote
from bot.readers import creatures
from bot.readers.creatures import HUMAN, LOCATION
from bot.readers.entries import Entry, Reading
from bot.rules.dice import expressions
from bot.rules.model.bodies import ARMS, LEGS, TORSO

DICE = r"\(?[0-9]{0,2}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3}(?:d[0-9]{1,3})?){0,3}\)?(?: ?[x×] ?[0-9]{1,2}\)?)?"
_COVERS = {
    **{f"{side} {limb}": (f"{side}_{limb}",) for side in ("right", "left") for limb in ("arm", "leg")},
    **dict.fromkeys(("head", "helm", "helmet", "cap", "coif", "hood"), ("head",)),
    **dict.fromkeys(("torso", "vest", "cuirass", "hauberk", "flak jacket"), TORSO),
    **dict.fromkeys(("chest", "breastplate"), ("chest",)),
    **dict.fromkeys(("abdomen", "skirt", "skirts"), ("abdomen",)),
    **dict.fromkeys(("arms", "vambraces", "bracers", "sleeves"), ARMS),
    **dict.fromkeys(("legs", "greaves", "trews"), LEGS),
    "limbs": ARMS + LEGS,
    "body": TORSO,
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
_OTHER_ROW = re.compile(r"(?!.*(?:%|[0-9]d[0-9]))(?:.*\b[0-9]+-[0-9]+\b.*|[^:]*[a-z)] (?:[0-9]+ )?[0-9-]+ ?/ ?[0-9]+)")
_COLUMNS = re.compile(r"(\bap|\bav|armou?r)\b|\b(?:hp|hit points)\b")


def mean(dice: str) -> str:
    """Rounded up."""
    low, high = expressions.parse(dice if dice.count("(") == dice.count(")") else dice.strip("()")).bounds()
    return str(max(0, low + high + 1) // 2)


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


def _table(entry: Entry, text: str, reading: Reading) -> dict[str, str]:
    columns = _columns(text)
    found: dict[str, str] = {}
    unread = []
    for line in text.split("\n"):
        rows = {name: _in_table_row(rest, columns) for name, rest in _TABLE_ROW.findall(line)}
        found = {name: str(int(points)) for name, points in rows.items() if points} | found
        if not any(rows.values()) and (rows or _OTHER_ROW.fullmatch(line[:100])):
            unread.append(f"the row {quote(line)} of {quote(entry.name)}")
    is_table = len(found) >= (1 if columns else 3)
    reading.left_out += unread if is_table or len(unread) >= 5 else []
    return creatures.located(entry, found, reading) if is_table else {}


def _hit_point_line(entry: Entry, text: str, reading: Reading) -> dict[str, str]:
    if not (line := _HP_LINE.search(text)):
        return {}
    places = [before or after for before, after in re.findall(_PLACE_POINTS, line[1])]
    if len(places) == len(HUMAN):
        return {location: points for location, points in zip(HUMAN, places, strict=True) if points}
    reading.left_out.append(f"the armour in {quote(line[1])} of {quote(entry.name)}, which is not seven locations")
    return {}


def _pieces(clause: str) -> dict[str, str]:
    """Of “leather 2, helmet (4 pts)”. Nothing, if it gives two figures for one place."""
    clause = _NEXT_LABEL.split(clause)[0]
    everywhere: dict[str, str] = {}
    placed: dict[str, str] = {location: "0" for place in _BARE.findall(clause) for location in _COVERS[place]}
    covered: list[str] = []  # places wait for their figure, as in “arms, legs 2”
    for index, part in enumerate(re.split(r"[,;](?![^()]*\))", _BARE.sub("", clause))):
        several = len(_POINTS.findall(part)) > 1
        for piece in re.split(r"[,;(]|\b(?:and|plus|with)\b|(?<=\))", part) if several else [part]:
            covered += [location for place in _PLACE.findall(piece) for location in _COVERS[place]]
            points = _POINTS.findall(piece)
            unplaced = points and not covered and (not index or re.search(r"elsewhere|[0-9][ -]?p(?:oin)?ts?\b", piece))
            if (len(points) > 1 and (covered or not piece.startswith(points[0]))) or (unplaced and everywhere):
                return {}
            if points:
                everywhere = dict.fromkeys(HUMAN, points[0]) if unplaced else everywhere
                placed |= dict.fromkeys(covered, points[0])
                covered = []
    return everywhere | placed if everywhere or set(placed.values()) - {"0"} else {}


def _worn(entry: Entry, text: str) -> tuple[dict[str, str], str]:
    """What the block's words give, or else the words that could not be read."""
    unread = ""
    for label in _LABEL.finditer(text):
        colon, clause = label.groups()
        stands_out = colon or text[label.start() - 1 : label.start()] in ("", "\n")
        if _OF_A_WEAPON.search(text[max(0, label.start() - 60) : label.start()]):
            continue
        if re.match(r"\(?(?:none|nil|no\b|-(?![ 0-9]))", clause) and stands_out:
            return dict.fromkeys(HUMAN, "0"), ""
        if stands_out or re.match(r"\(?d?[0-9]", clause):
            with contextlib.suppress(Refusal):  # of dice that cannot be rolled
                if found := _pieces(re.sub(rf"(?<!\w){DICE}", lambda dice: f" {mean(dice[0])} ", clause).strip()):
                    entry.supplied |= {"armor"} if found != _pieces(clause) else set()
                    return found, ""
            unread = unread or clause
    before = _BEFORE_LABEL.search(text)
    return (_pieces(before[0]), "") if before else ({}, unread)


def read(entry: Entry, text: str, reading: Reading) -> None:
    """The text is in lower case. If it gives no armour, or a table leaves locations out, the 0 is marked as ours."""
    found = _table(entry, text, reading)
    complete = len(found) == len(HUMAN)
    if not found:
        by_location = _hit_point_line(entry, text, reading)
        worn, unread = _worn(entry, text)
        if unread and not by_location:
            reading.left_out.append(f"the armour {quote(unread)} of {quote(entry.name)}")
        found = worn | by_location
        complete = bool(found)
    creatures.put_armor(entry, found)
    if not complete:
        zeros = {key for key in HUMAN if entry.values.get(key) == 0 and key not in found}
        entry.supplied |= zeros or ({"helmet"} if entry.values["armor"] else {"armor"})
