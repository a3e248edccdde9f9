"""Turn text from books, web pages and Markdown into plain lines, in which each label stands beside its figure."""

import re
from dataclasses import dataclass, replace

from bot import pacing
from bot.errors import Refusal
from bot.normalize import evened
from bot.readers.block_figures import LABEL, PAIR
from bot.readers.entries import MOST_LINES

_LONGEST_TEXT = 1_000_000
_LONGEST_LINE = 4_000
LABELLED = 3  # more emphasis than bold type, which is 1, or a heading
_EMPHASIS = re.compile(r"\s*+(?:(\*\*[^*:]+\*\*\s*$)|(#{1,6} ))")
# “Monster Hunter” is a name, so that label needs a colon or a table's cell to itself.
_NAME_LABEL = re.compile(
    r"(?i)[\s|*#>-]*+(?:(?:npc |creature )?name\b|creature\b(?! of | ?[0-9]|\W*$)"
    r"|(?:npc|monster|character)(?=[ *]*[:|\t]))[\s:|*]*"
)
_MARKUP = re.compile(r"^\s*(?:#{1,6} |[>•·▪●-] |```\w*)|[*`|•·]|\b_+|_+\b|\.{3,}|-{2,}|={2,}|…")
_LABEL = re.compile(rf"(?:{LABEL}|san|hp|mp|db|move?|build|luck|armou?r)[:.]?", re.IGNORECASE)
_FIGURE = re.compile(r"[-+]?[0-9][0-9dD+-]*|-")


@dataclass(slots=True)
class Line:
    number: int
    text: str
    emphasis: int  # how plainly it is set apart as a name
    pairs: list[re.Match[str]]
    name: str = ""  # if it could be nothing but one


def _plain(number: int, raw: str) -> Line:
    text = evened(raw[:_LONGEST_LINE])
    label = _NAME_LABEL.match(text)
    marked = _EMPHASIS.match(text)
    emphasis = LABELLED if label else (marked and marked.lastindex) or 0
    bare = " ".join(_MARKUP.sub(" ", text[label.end() :] if label else text).split())
    bare = bare.replace(" :", ":").replace(" ,", ",")
    return Line(number, bare, emphasis, list(PAIR.finditer(bare)))


def _labels(text: str) -> list[str]:
    """Those of a table's header, such as STR CON SIZ."""
    words = re.sub(r"(?i)^(?:npc|no\.|#) ", "", text).split()
    return words if words and all(map(_LABEL.fullmatch, words)) else []


def _under(labels: list[str], text: str) -> str | None:
    """A table's row, with each figure after its label."""
    words = re.sub(r" ?\([-+]?[0-9]+%?\)", "", text).split()
    figures = words[-len(labels) :]
    name = words[: -len(labels)]
    if len(figures) < len(labels) or not all(map(_FIGURE.fullmatch, figures)) or (name and len(labels) < 2):
        return None
    return " ".join([*name, *(f"{label} {figure}" for label, figure in zip(labels, figures, strict=True))])


def lines(text: str) -> list[Line]:
    if len(text) > _LONGEST_TEXT or len(raw := text.splitlines()) > MOST_LINES:
        most = f"{_LONGEST_TEXT:,} characters and {MOST_LINES:,} lines"
        raise Refusal(f"That has no roster's header, and stat blocks have at most {most}.")
    found: list[Line] = []
    labels: list[str] = []
    for number, each in enumerate(raw, 1):
        pacing.pause()
        if len(each) > _LONGEST_LINE and PAIR.search(each, _LONGEST_LINE - 20):
            raise Refusal(f"Line {number} is over {_LONGEST_LINE:,} characters. Start each creature on a new line.")
        line = _plain(number, each)
        if each.strip() and not line.text.strip(": -") and labels:  # the rule under a table's header
            continue
        if labels and (row := _under(labels, line.text)):
            found.append(replace(line, text=row, pairs=list(PAIR.finditer(row))))
            labels = labels if len(labels) > 1 else []
        elif header := _labels(line.text):
            labels = header
            found += [line] if line.text.lower().startswith("armo") else []  # its words may be on the next line
        else:
            labels = labels if not line.text else []
            found.append(line)
    return found
