"""Stat blocks as text: where each creature begins and ends, and what it is called."""

import re
from dataclasses import dataclass, field

from bot import limits, pacing
from bot.errors import Refusal, quote
from bot.readers import block_figures, block_text, creatures
from bot.readers.block_figures import PAIR
from bot.readers.block_text import Line
from bot.readers.creatures import LOCATION
from bot.readers.rows import Reading

_LONGEST_BLOCK = 20_000  # characters that are read for one creature
_OF_FIGURES = (
    r"(?:(?:primary|secondary|derived|base|basic) )?(?:characteristics?|attributes?|stat(?:istic)?s?|abilities)"
)
_OF_OTHERS = (
    r"(?:(?:combat|special|magic|spirit|rune|other|notable|standard|melee|missile|ranged|natural|likely|hit) )?"
    r"(?:skills?|weapons?|attacks?|armou?r|spells?|magic|notes?|equipment|gear|possessions|traits?|powers|passions"
    r"|languages|description|tactics|background|combat|styles?|locations?|strike ranks?|sr|poison|venom|treasures?"
    r"|runes|damage|sanity loss|personality|motivations?|requires|requirements?|minimum|mount|none)"
)
_HEADING = re.compile(
    rf"(?:(?:{_OF_FIGURES}|{_OF_OTHERS}|rolls?|averages?|avg?|char|value|score|name|1?d20|ap|hp|and)\b|\W)++",
    re.IGNORECASE,
)
_ASIDE = re.compile(rf"{_OF_OTHERS} ?:", re.IGNORECASE)
_TITLE = re.compile(r"\b(?:npcs|chapter|appendix|page [0-9]+|stat blocks)\b", re.IGNORECASE)
# Where a name that is followed by other figures ends.
_OTHER_FIGURE = re.compile(
    rf"\b(?:(?:hp|mp|san(?=[ :]*[0-9][0-9])|fp|sr|db|av|ap|arm|armou?r|move?|movement|age"
    r"|build|luck|mass|weight|height|initiative|bonus"
    rf"|modifier|rate|points|{LOCATION}|first aid|trauma aid|medicine|surgery)\b[ :=(]*[-+]?[0-9]|[0-9]+ ?(?:hp|fp)\b"
    rf"|{_OF_FIGURES}\b|(?:hit|magic|action|fatigue) points|damage (?:bonus|mod)|strike rank)",
    re.IGNORECASE,
)
_NOT_IN_A_NAME = re.compile(r"[0-9] ?%|[0-9]d[0-9]|[0-9]/[0-9]|[:=] ?\S|^\W*$|^[0-9 -]+$|[,;]$", re.IGNORECASE)
_SMALL_WORDS = ("of", "the", "de", "von", "van", "la", "le", "and", "a", "an", "in", "with")
_JOINING = re.compile(
    r"\b(?:vs|versus|against|ha(?:s|ve)|with|of|to|an?|is|are|from|except|than|at|or|and|by|if|needs?|requires?|min"
    r"|his|her|its|their|for|as|under|over|roll|loses?|drains?)[ .(]*$"
)
_SENTENCE = re.compile(
    r"^(?:S?[Hh]e|It|They|His|Her|Its|Their|If|When|Each) [a-z]|\b(?:is|are|has|have|rides?|can|may)\b"
)
_NO_LAST_RESORT = re.compile(rf"[0-9]|\b{_OF_FIGURES}\b", re.IGNORECASE)
_OWN_HIT_POINTS = re.compile(r"^(?:hp|hit points)[ :]*[0-9]|[0-9] hp\b", re.IGNORECASE)


@dataclass(slots=True)
class _Block:
    start: int  # an index into the lines
    name: str
    pairs: dict[str, re.Match[str]] = field(default_factory=dict)
    last: int = 0  # the last line that gave a pair


def _is_titled(text: str) -> bool:
    words = re.findall(r"[^\W0-9][\w'’]*", re.split("[,(]", text)[0])
    return bool(words) and words[0][0].isupper() and all(not w[0].islower() or w in _SMALL_WORDS for w in words)


def _tidy(name: str) -> str:
    name = re.sub(r"^(?:name(?:: ?| )|[0-9]{1,2}[.)] )", "", name, flags=re.IGNORECASE)
    name = re.split(r", (?:aged? )?[0-9]{1,3}(?:,|$| years)|[ ,(]+aged?[ :]+[0-9]", name, flags=re.IGNORECASE)[0]
    name = re.split(rf" {_OF_FIGURES}\b", name, flags=re.IGNORECASE)[0]  # a table's header may open with the name
    return name.strip(" :;,-([").removesuffix(".")


def _name_alone(line: Line) -> str:
    """The name, if this line could be nothing but one."""
    name = _tidy(line.text) if len(line.text) < 200 else ""
    sentence = (line.text.endswith((".", "!", "?")) or _SENTENCE.search(name)) and not _is_titled(name)
    if sentence or line.text.endswith(",") or len(name.split()) > (14 if _is_titled(name) else 6):
        return ""
    unfit = (_NOT_IN_A_NAME.search, _HEADING.fullmatch, _TITLE.search, _OTHER_FIGURE.search, PAIR.search)
    return "" if _HEADING.fullmatch(line.text) or any(test(name) for test in unfit) else name


def _name_above(lines: list[Line], index: int, floor: int) -> tuple[int, str] | None:
    """Of the lines that could be a name, those of the nearest paragraph; of these, the likeliest."""
    found: list[tuple[int, str]] = []
    opens_paragraph = not floor
    for above in range(index - 1, max(floor, index - 40) - 1, -1):
        if name := _name_alone(lines[above]):
            found.append((above, name))
        elif found and not lines[above].text:
            opens_paragraph = True
            break
    marked = [each for each in found if lines[each[0]].marked]
    titled = [each for each in found if _is_titled(each[1])] or found
    return marked[0] if marked else titled[-1 if opens_paragraph else 0] if found else None


def _name_before(lead: str) -> str | None:
    """The name that opens a line of figures. Empty if it has none, and None if the figures are part of a sentence."""
    if _ASIDE.match(lead):
        return None
    name = _tidy(_OTHER_FIGURE.split(lead)[0])
    if not name or _HEADING.fullmatch(name) or _NOT_IN_A_NAME.search(name.replace(":", "")):
        return ""
    if _JOINING.search(lead) and not re.search(r"\bA[ (]*$", lead):
        return None
    if _is_titled(name) or (len(name.split()) <= 5 and not _SENTENCE.search(name)):
        return name if len(name) <= limits.NAME else re.split(r"(?<=\w{4})\. |: | - ", name)[0]
    opening = re.split(r"[,:(]|\. | - ", name)[0]
    return opening.strip() if _is_titled(opening) else None


def _key(pair: re.Match[str]) -> str:
    return pair["label"][:3].lower().replace("agi", "agl")


def _opened(lines: list[Line], index: int, name: str, keys: set[str], block: _Block | None) -> _Block | None:
    """The creature that this line of figures begins, if it begins one."""
    above = _name_above(lines, index, block.last + 1 if block else 0)
    close_above = above and not any(line.text for line in lines[above[0] + 1 : index])
    if name and (_is_titled(name) or not close_above) and not (above and close_above and lines[above[0]].marked):
        return _Block(index, name)
    repeats = not block or keys & block.pairs.keys()
    if above and (repeats or close_above):
        return _Block(*above)
    if repeats and ("con" in keys or len(keys) > 2):
        previous = lines[index - 1].text if index else ""
        if _is_titled(previous) and len(previous) <= limits.NAME and not _NO_LAST_RESORT.search(previous):
            return _Block(index - 1, _tidy(previous))  # a name that could have been a heading, such as Mount
        raise Refusal(
            f"Line {lines[index].number} has figures with no name: {quote(lines[index].text)}. Put one above."
        )
    return None


def _without_figures(lines: list[Line], index: int) -> str:
    """The name of a creature that has hit points and nothing more that we know, whose armour is not its neighbour's."""
    if lines[index - 1].text or not any(_OWN_HIT_POINTS.search(line.text) for line in lines[index : index + 2]):
        return ""
    shouted = re.match(r"[A-Z][A-Z' ]{3,}(?= [A-Z][a-z]| [a-z0-9])", lines[index].text)
    name = shouted[0] if shouted else _name_alone(lines[index])
    return "" if _HEADING.fullmatch(name) or _OTHER_FIGURE.match(lines[index].text) else name


def _blocks(lines: list[Line], passed_over: list[str]) -> list[_Block]:
    blocks: list[_Block] = []
    for index, line in enumerate(lines):
        pacing.pause()
        block = blocks[-1] if blocks else None
        pairs = list(PAIR.finditer(line.text))
        keys = set(map(_key, pairs))
        name = _name_before(line.text[: pairs[0].start()]) if pairs else None
        if name is None and len(keys) > 2 and index and _name_alone(lines[index - 1]):
            name = ""
        if name is None:
            if bodiless := block and _without_figures(lines, index):
                blocks.append(_Block(index, bodiless, last=index))
            elif "con" in keys and len(keys) > 1:
                passed_over.append(f"line {line.number}, {quote(line.text)}")
            continue
        if block and not block.pairs and not name and index - block.last < 5:
            opened = None
        elif opened := _opened(lines, index, name, keys, block):
            blocks.append(opened)
        if len(blocks) > 2 * limits.CHARACTERS:
            raise Refusal(f"A game holds at most {limits.CHARACTERS} characters, and that has more.")
        if blocks:
            _take(blocks[-1], pairs, line)
            blocks[-1].last = index
    return blocks


def _take(block: _Block, pairs: list[re.Match[str]], line: Line) -> None:
    for pair in pairs:
        first = block.pairs.setdefault(_key(pair), pair)
        bracketed = line.text.count("(", 0, pair.start()) > line.text.count(")", 0, pair.start())
        if _key(pair) == "con" and first["figure"] != pair["figure"] and not bracketed:
            both = f"{quote(first[0])} and {quote(pair[0])}"
            raise Refusal(
                f"Line {line.number} leaves {quote(block.name)} with {both}. Start each creature on a new line."
            )


def read(text: str) -> Reading | None:
    """None if it has no figures at all."""
    lines = block_text.lines(text)
    reading = Reading(stat_blocks=True)
    blocks = _blocks(lines, reading.passed_over)
    for block, end in zip(blocks, [*(block.start for block in blocks[1:]), len(lines)], strict=False):
        pacing.pause()
        own = "\n".join(line.text for line in lines[block.start : end]).replace(block.name, "", 1).lstrip(" ")
        place = f"Line {lines[block.start].number}"
        row = block_figures.row(place, block.name, list(block.pairs.values()), own[:_LONGEST_BLOCK].lower())
        if len(own) > _LONGEST_BLOCK:
            row.passed_over.insert(0, f"all after its first {_LONGEST_BLOCK:,} characters")
        creatures.add(reading, row)
    return reading if blocks or reading.passed_over else None
