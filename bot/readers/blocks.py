"""Find where each creature begins and ends in a text of stat blocks, and what it is called."""

import re
from dataclasses import dataclass, field

from bot import limits, pacing
from bot.errors import Refusal, quote
from bot.readers import block_figures, block_text, creatures
from bot.readers.block_figures import PAIR
from bot.readers.block_text import Line
from bot.readers.creatures import LOCATION
from bot.readers.entries import Reading, split_count

_LONGEST_BLOCK = 20_000  # characters that are read for one creature
_FIGURES = r"(?:(?:primary|secondary|derived|base|basic) )?(?:characteristics?|attributes?|stat(?:istic)?s?|abilities)"
_SECTIONS = (
    r"(?:(?:combat|special|magic|spirit|rune|other|standard|melee|missile|ranged|natural|hit) )?"
    r"(?:skills?|weapons?|attacks?|armou?r|spells?|magic|notes?|equipment|gear|traits?|powers|passions|languages"
    r"|description|tactics|combat|styles?|locations?|strike ranks?|sr|poison|venom|treasures?|damage|requires|none)"
)
_HEADING = re.compile(
    rf"(?:(?:{_FIGURES}|{_SECTIONS}|rolls?|averages?|avg?|char|value|score|name|1?d20|ap|hp|and|base|half|fifth"
    r"|special|range|reach|size|effects?|type)\b|\W)++|.*\b(?:npcs|chapter|appendix|page [0-9]+|stat blocks)\b.*",
    re.IGNORECASE,
)
_ASIDE = re.compile(rf"{_SECTIONS} ?:", re.IGNORECASE)
# Where a name that is followed by other figures or fields ends.
_OTHER_FIELD = re.compile(
    r"^(?:(?:cult )?rank|race|species|culture|gender|sex|occupation|profession|homeland|nationality)\b:? \w"
    r"|\b(?:(?:hp|mp|san(?=[ :]*[0-9][0-9])|fp|sr|db|av|ap|arm|armou?r|move?|movement|age|build|luck|mass|weight|height"
    rf"|fitness|initiative|bonus|modifier|rate|points|{LOCATION}|aid|medicine|surgery)\b[ :=(]*[-+]?[0-9]|\bfirst aid"
    rf"|[0-9]+ ?(?:hp|fp)\b|{_FIGURES}\b|(?:hit|magic|action|fatigue) points|damage (?:bonus|mod)|strike rank)",
    re.IGNORECASE,
)
_NOT_IN_A_NAME = re.compile(r"[0-9] ?%|[0-9][dD][0-9]|[0-9]/[0-9]|=|: ?[^A-Z ]|^\W*$|^[0-9 -]+$|[,;]$")
_SMALL_WORDS = ("of", "the", "de", "von", "van", "la", "le", "and", "a", "an", "in", "with")
_SENTENCE = re.compile(
    r"^(?:S?[Hh]e|It|They|His|Her|Its|Their|If|When|Each) [a-z]|\b(?:is|are|has|have|rides?|can|may)\b"
    r"|\b(?:vs|versus|against|with|of|to|an?|from|except|than|at|or|and|by|if|needs?|requires?|min"
    r"|his|her|its|their|for|as|under|over|roll|loses?|drains?)[ .(]*$"
)
_HIT_POINTS = re.compile(r"^(?:(?![0-9]d[0-9])[^%\n])*[0-9] hp\b", re.MULTILINE)
_NUMBERED = re.compile(r"([^\W0-9][^0-9]*) ([0-9]+)")


@dataclass(slots=True)
class _Block:
    start: int  # an index into the lines
    name: str
    pairs: dict[str, re.Match[str]] = field(default_factory=dict)  # by the label's first three letters
    last: int = 0  # the last line that gave a pair


def _is_titled(text: str) -> bool:
    words = re.findall(r"(?<!\w)[^\W0-9][\w'’]*", re.split("[,(]", split_count(text)[0])[0])
    return bool(words) and not words[0][0].islower() and all(not w[0].islower() or w in _SMALL_WORDS for w in words)


def _could_be_a_pair(name: str, block: _Block | None) -> bool:
    """“Morale 8” or “Mood: Grim” could be, but not the first of a series, or the next."""
    numbered = _NUMBERED.fullmatch(name)
    return ":" in name or bool(numbered and numbered[2] != "1" and not (block and block.name.startswith(numbered[1])))


def _tidy(name: str) -> str:
    name = re.sub(r"^[0-9]{1,2}[.)] ", "", name)
    name = re.split(r", (?:aged? )?[0-9]{1,3}(?:,|$| years)|[ ,(]+aged?[ :]+[0-9]", name, flags=re.IGNORECASE)[0]
    name = re.split(rf" {_FIGURES}\b", name, flags=re.IGNORECASE)[0]  # a table's header may open with the name
    return name.strip(" :;,-([").removesuffix(".")


def _name_alone(text: str, emphasis: int) -> str:
    """The name, if this line could be nothing but one."""
    name = _tidy(text) if len(text) < 200 else ""
    if emphasis == block_text.LABELLED and not PAIR.search(name):
        return _tidy(_OTHER_FIELD.split(f" {name}")[0])
    titled = _is_titled(name)
    if len(name.split()) > (14 if titled else 6) or text.endswith(",") or _HEADING.fullmatch(text[:200]):
        return ""
    sentence = not titled and (text.endswith((".", "!", "?")) or _SENTENCE.search(name))
    unfit = (_NOT_IN_A_NAME.search, _HEADING.fullmatch, _ASIDE.match, _OTHER_FIELD.search, PAIR.search)
    return "" if sentence or any(test(name) for test in unfit) else name


def _name_before(lead: str) -> str | None:
    """The name that opens a line of figures. Empty if it has none, and None if the figures are part of a sentence."""
    if _ASIDE.match(lead) or len(lead) > 200:
        return None
    name = _tidy(_OTHER_FIELD.split(lead)[0])
    if not name or _HEADING.fullmatch(name):
        return ""
    if _SENTENCE.search(lead[-12:]) or _NOT_IN_A_NAME.search(name.replace(":", "")):
        return None
    return name if _is_titled(name) or (len(name.split()) <= 5 and not _SENTENCE.search(name)) else None


def _name_above(lines: list[Line], index: int, block: _Block | None, alone: bool) -> _Block | None:
    """A heading, or else the line that opens a paragraph: the nearest, or for a text's only creature, the first."""

    def likelihood(each: _Block) -> tuple[int, ...]:
        emphasis = lines[each.start].emphasis
        opens = not each.start or not lines[each.start - 1].text
        order = (_is_titled(each.name), -each.start) if alone and not emphasis else (True, each.start)
        return emphasis, not _could_be_a_pair(each.name, block), opens, *order

    above = range(max(block.last + 1 if block else 0, index - 25), index)
    return max((_Block(n, lines[n].name) for n in above if lines[n].name), key=likelihood, default=None)


def _owner(lines: list[Line], index: int, block: _Block | None, alone: bool) -> _Block | None:
    """The creature that a line's figures belong to: this one, a new one, or none if they are a weapon's or prose."""
    line = lines[index]
    keys = {pair["label"][:3].lower() for pair in line.pairs}
    repeats = not block or bool(keys & block.pairs.keys())
    name = _name_before(line.text[: line.pairs[0].start()])
    if name is None and len(keys) > 2 and index and lines[index - 1].name:
        name = ""
    runs_on = block and repeats and len(keys) == 1 and re.match(r"\)? [a-z]+ [a-z]", line.text[line.pairs[-1].end() :])
    if name is None or runs_on:
        return None
    above = _name_above(lines, index, block, alone and not block)
    close = above if above and all(each.text for each in lines[above.start : index]) else None
    outranked = close and (lines[close.start].emphasis or not _is_titled(name))
    if name and not outranked and not (_could_be_a_pair(name, block) and (above or not repeats)):
        whole = not block or "con" in keys or len(keys) > 2 or not lines[index - 1].text
        return _Block(index, name) if whole else None
    if above and (repeats or (close and not lines[close.start - 1].text and not _could_be_a_pair(close.name, block))):
        return above
    if repeats and ("con" in keys or len(keys) > 2):
        raise Refusal(f"Line {line.number} has figures with no name: {quote(line.text)}. Put one above.")
    return block


def _blocks(lines: list[Line], reading: Reading) -> list[_Block]:
    blocks: list[_Block] = []
    with_con = [any(pair["label"][:3].lower() == "con" for pair in line.pairs) for line in lines]
    alone = sum(with_con) < 2
    for index, line in enumerate(lines):
        pacing.pause()
        line.name = _name_alone(line.text, line.emphasis)
        if not line.pairs or not (block := _owner(lines, index, blocks[-1] if blocks else None, alone)):
            reading.left_out += [f"line {line.number}, {quote(line.text)}"] if with_con[index] else []
            continue
        blocks += [] if block.pairs else [block]
        block.last = index
        if len(blocks) > 2 * limits.CHARACTERS:
            raise Refusal(f"A game holds at most {limits.CHARACTERS} characters, and that has more.")
        for pair in line.pairs:
            first = block.pairs.setdefault(key := pair["label"][:3].lower(), pair)
            if key == "con" and first["figure"] != pair["figure"] and "(" not in line.text[: pair.start()]:
                both = f"{quote(block.name)} with {quote(first[0])} and {quote(pair[0])}"
                raise Refusal(f"Line {line.number} leaves {both}. Start each creature on a new line.")
    return blocks


def read(text: str) -> Reading | None:
    """None if it has no figures at all."""
    lines = block_text.lines(text)
    reading = Reading(stat_blocks=True)
    blocks = _blocks(lines, reading)
    for block, end in zip(blocks, [*(block.start for block in blocks[1:]), len(lines)], strict=False):
        pacing.pause()
        own = "\n".join(line.text for line in lines[block.start : end]).replace(block.name, "", 1).lower().lstrip(" ")
        entry = creatures.named(f"Line {lines[block.start].number}", block.name)
        # A second paragraph with “12 HP” is another creature's, which has no label that we know.
        starts = {own.rfind("\n\n", 0, each.start()) for each in _HIT_POINTS.finditer(own, 0, _LONGEST_BLOCK)}
        if rest := own[(cut := min([*sorted(starts)[1:], _LONGEST_BLOCK])) :].strip():
            reading.left_out.append(f"what follows {quote(entry.name)}, from {quote(rest)}")
        block_figures.read(entry, list(block.pairs.values()), own[:cut], reading)
        creatures.add(reading, entry)
    return reading if blocks or reading.left_out else None
