"""Read .xlsx and .ods files, by running `unpack_workbook` as a child process."""

import json
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.readers.entries import MOST_CELLS, UNSAVED, Grid

_PROGRAM = str(Path(__file__).with_name("unpack_workbook.py"))
_PATIENCE = 30  # seconds, for a system that cannot cap the child's processor time
_AT_ONCE = threading.Semaphore(2)
_SPRAWLING = (
    f"That workbook is damaged, takes too long to read, or reaches over more than {MOST_CELLS:,} cells. "
    "Copy the roster to a new workbook, or save it as CSV."
)
_FAULTS = {  # by the child's exit code
    3: "That is not a workbook that can be read. Save it as .xlsx, .ods or CSV.",
    4: f"That workbook unpacks to more than the limit of {limits.FILE_MIB} MiB. Save the roster's sheet as CSV.",
}


class Workbook(NamedTuple):
    sheets: list[bytes]  # as JSON
    fault: str  # why there are no more

    def grids(self) -> Iterator[Grid]:
        """The sheets that are not hidden. One that cannot be read matters only if no earlier one will do."""
        for sheet in self.sheets:
            yield Grid(*json.loads(sheet))
        if self.fault:
            raise Refusal(self.fault)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unpack(data: bytes) -> Workbook:
    command = [sys.executable, "-P", _PROGRAM, str(limits.FILE_BYTES), str(MOST_CELLS), UNSAVED]
    try:
        with _AT_ONCE:
            done = subprocess.run(command, input=data, capture_output=True, timeout=_PATIENCE, check=False)
    except subprocess.TimeoutExpired:
        return Workbook([], _SPRAWLING)
    return Workbook(done.stdout.split(b"\n")[:-1], _FAULTS.get(done.returncode, _SPRAWLING) if done.returncode else "")
