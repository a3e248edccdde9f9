"""How the command ends. The numbers from 64 up are those of sysexits.h."""

from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    PROBLEM = 1
    UNAVAILABLE = 69
    IN_USE = 75
    SETTINGS = 78
    INTERRUPTED = 130


class FatalError(Exception):
    """Ends the command with a plain sentence for the operator, and no traceback."""

    def __init__(self, code: Exit, text: str) -> None:
        super().__init__(text)
        self.code = code
