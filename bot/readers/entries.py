"""What the readers hand on: a table's cells, an entry for each character, and what the referee should know."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from bot import limits
from bot.errors import Refusal, quote
from bot.rules.model.bodies import LOCATIONS
from bot.rules.model.figures import Figures
from bot.rules.model.types import Location, Secrecy

MOST_CELLS = 1_000_000  # from A1 to the last that holds anything, in all sheets together
UNSAVED = "=?"  # stands in a cell for a formula whose result the file does not hold
MOST_LINES = 20_000  # of a roster, or of stat blocks
ATTRIBUTES = ("con", "siz", "strength", "agl", "edu")
SKILLS = ("first_aid", "medicine", "surgery")
_COUNT = re.compile(
    r"(?<=\S) ?[(\[] ?(?:[xX×] ?([0-9]{1,4})|([0-9]{1,4}) ?[xX×]) ?[)\]]"
    r"|(?<=[^\s,]),?(?: x| ?×) ?([0-9]{1,4})$|^([0-9]{1,4}) ?[x×] (?=\S)"
)
_MAYBE_A_COUNT = re.compile(
    r"(?i)^(?:[0-9]+|two|three|four|five|six) [^\W0-9]|\([0-9]+\b|(?:\bx|×) ?[0-9]|[0-9] ?[x×](?!\w)"
)


class Grid(NamedTuple):
    """One sheet of a workbook, or delimited text. Rows and columns count from 1, and blank rows are left out."""

    title: str
    rows: Sequence[tuple[int, list[str]]]  # a merged cell's text is in each of its rows
    rows_across: Sequence[tuple[int, list[str]]] = ()  # or in each of its columns, for reading sideways
    hidden_rows: Sequence[int] = ()
    hidden_columns: Sequence[int] = ()
    delimiter: str = ""
    fault: str = ""  # why the rows stop short


@dataclass(slots=True)
class Entry:
    place: str = field(compare=False)  # such as: Row 4
    name: str = ""
    count: int = 1
    visibility: Literal["player"] | Secrecy = "veiled"
    values: dict[str, Any] = field(default_factory=dict)  # by the keys of `cells.READERS`
    supplied: set[str] = field(default_factory=set)  # the keys of values that we worked out or assumed

    @property
    def figures(self) -> Figures:
        return Figures(*map(self.values.get, Figures._fields))

    @property
    def plates(self) -> dict[Location, int]:
        return {location: self.values[location] for location in LOCATIONS if location in self.values}


@dataclass(slots=True)
class Reading:
    stat_blocks: bool  # written for a book and not for this game, so a taken name is numbered
    certain: bool = False  # nothing was guessed, so it needs no draft
    entries: list[Entry] = field(default_factory=list)
    as_written: list[Entry] = field(default_factory=list)  # if the entries' figures were divided by five
    doubts: list[str] = field(default_factory=list)  # sentences
    left_out: list[str] = field(default_factory=list)  # rows, creatures and armour that were not read
    unused: list[str] = field(default_factory=list)  # columns and labels that mean nothing here

    def add(self, entry: Entry) -> None:
        if sum(each.count for each in self.entries) + entry.count > limits.CHARACTERS:
            raise Refusal(f"A game holds at most {limits.CHARACTERS} characters, and {entry.place.lower()} has more.")
        self.entries.append(entry)

    def note_count(self, entry: Entry) -> None:
        if entry.count > 1:
            self.doubt(f"{quote(entry.name)} is taken to be {entry.count} characters.")
        elif _MAYBE_A_COUNT.search(entry.name):
            self.doubts.append(f"{quote(entry.name)} is taken to be one character. For three, end a name with x3.")

    def doubt(self, sentence: str) -> None:
        self.certain = False
        self.doubts.append(sentence)


def split_count(text: str) -> tuple[str, int]:
    """Split “Marauder (x3)”, “Marauder x3” or “3x Marauder” into a name and a count."""
    if not (match := _COUNT.search(text)):
        return text, 1
    count = int(max(match.groups("")))
    limits.within(f"The count in {quote(text)}", count, 1, limits.CHARACTERS)
    return text[: match.start()] + text[match.end() :], count
