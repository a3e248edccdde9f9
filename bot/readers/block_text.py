"""Text copied from books, web pages and Markdown, as plain lines in which each label stands beside its figure."""

import itertools
import re
from typing import NamedTuple

from bot import pacing
from bot.errors import Refusal
from bot.normalize import evened
from bot.readers.block_figures import LABEL, PAIR
from bot.readers.rows import MOST_LINES

_LONGEST_TEXT = 1_000_000
_LONGEST_LINE = 4_000
_MARKED = re.compile(r"\s*(?:#{1,6} |name ?:|\*\*[^*:]+\*\*\s*$)", re.IGNORECASE)
_MARKUP = re.compile(r"^\s*(?:#{1,6} |[>•·▪●-] |```\w*)|[*`|•·]|\b_+|_+\b|\.{3,}|-{2,}|={2,}|…")
_LABEL = re.compile(rf"(?:{LABEL}|san|hp|mp|db|move?|build|luck|armou?r)[:.]?", re.IGNORECASE)
_FIGURE = re.compile(r"[-+]?[0-9][0-9dD+-]*|-")
# A sentence's end, then a name, then figures: a second creature on one line.
_RUN_ON = re.compile(
    r"(?<=[0-9%a-z)]{2}[.;]|[ 0-9][0-9][.;]) (?=(?:[A-Z][\w'’-]* ){0,4}[A-Z][\w'’-]*(?: [0-9]+)?[:,]? )"
)


class Line(NamedTuple):
    number: int
    text: str
    marked: bool = False  # as a heading, or with “Name:”


def _plain(number: int, raw: str) -> Line:
    text = evened(raw[:_LONGEST_LINE])
    bare = " ".join(_MARKUP.sub(" ", text).split())
    return Line(number, bare.replace(" :", ":").replace(" ,", ","), bool(_MARKED.match(text)))


def _labels(text: str) -> list[str]:
    """Those of a table's header, such as STR CON SIZ."""
    words = re.sub(r"(?i)^(?:name|npc|no\.|#) ", "", text).split()
    return words if words and all(map(_LABEL.fullmatch, words)) else []


def _under(labels: list[str], text: str) -> str | None:
    """A table's row, with each figure after its label."""
    words = re.sub(r" ?\([-+]?[0-9]+%?\)", "", text).split()
    figures = words[-len(labels) :]
    name = words[: -len(labels)]
    if len(figures) < len(labels) or not all(map(_FIGURE.fullmatch, figures)) or (name and len(labels) < 2):
        return None
    return " ".join([*name, *(f"{label} {figure}" for label, figure in zip(labels, figures, strict=True))])


def _apart(line: Line) -> list[Line]:
    """A line, split wherever a creature's CON is followed by another's name."""
    constitutions = [pair for pair in PAIR.finditer(line.text) if pair["label"].lower().startswith("con")]
    cuts = [0]
    for first, second in itertools.pairwise(constitutions):
        for gap in reversed(list(_RUN_ON.finditer(line.text, first.end(), second.end()))):
            if not PAIR.match(line.text, gap.end()):
                cuts.append(gap.end())
                break
    return [
        line._replace(text=line.text[start:end].strip()) for start, end in zip(cuts, [*cuts[1:], None], strict=True)
    ]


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
            found.append(line._replace(text=row))
            labels = labels if len(labels) > 1 else []
        elif header := _labels(line.text):
            labels = header
            found += [line] if line.text.lower().startswith("armo") else []  # its words may be on the next line
        else:
            labels = labels if not line.text else []
            found += _apart(line)
    return found
