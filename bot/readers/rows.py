"""What every reader gives: a row of cells for each character, still as the file words them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal

MOST_LINES = 20_000  # of a roster, or of stat blocks


class Cell(NamedTuple):
    field: str  # a key of `cells.READERS`
    label: str  # where a person would look for it, such as: column “Mass”
    text: str
    unit: str = ""  # that its header gives


@dataclass(slots=True)
class Row:
    place: str  # such as: Row 4
    cells: list[Cell] = field(default_factory=list)  # a name and a visibility are always among them
    passed_over: list[str] = field(default_factory=list)
    decimal_comma: bool = False  # it may come from a place where 1.171 is over a thousand


@dataclass(slots=True)
class Reading:
    stat_blocks: bool  # written for a book, not for us, so names are made to fit and the reply says what was read
    rows: list[Row] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # a table's columns, or other text

    def add(self, row: Row) -> None:
        if len(self.rows) == limits.CHARACTERS:
            raise Refusal(f"A game holds at most {limits.CHARACTERS} characters, and {row.place.lower()} is one more.")
        self.rows.append(row)


class Grid(NamedTuple):
    """One sheet of a workbook, or text split at one delimiter."""

    title: str
    rows: list[tuple[int, list[str]]]  # those that are not blank, each with its number in the spreadsheet
    delimiter: str = ""
    fault: str = ""  # why the rows stop short
