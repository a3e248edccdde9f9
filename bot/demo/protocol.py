"""What the page may ask. Each request gets one reply, in order, after any new view that it brought."""

from typing import Annotated, Any

import msgspec

from bot.demo.completion import Completion
from bot.demo.table import SEATS
from bot.rules.model.types import RulesName

LONGEST_LINE = 8_000  # Discord's limit for a command with its values
Line = Annotated[str, msgspec.Meta(max_length=LONGEST_LINE)]
Seat = Annotated[str, msgspec.Meta(pattern=rf"\A({'|'.join(SEATS)})\Z")]


class _Request(msgspec.Struct, tag=str.lower, tag_field="ask"):
    pass


class Sit(_Request):
    seat: str
    table: str  # a seat taken at an earlier table is not taken again


class Complete(_Request):
    line: Line


class Command(_Request):
    line: Line
    file: tuple[str, bytes] | None = None
    seat: Seat | None = None  # if the guide plays another's part


class Press(_Request):
    message: int
    button: str
    picked: str | None = None  # from a menu
    seat: Seat | None = None


class Submit(_Request):
    values: dict[str, str | list[str]]


class Restart(_Request):
    rules: RulesName


Request = Sit | Complete | Command | Press | Submit | Restart
decode = msgspec.json.Decoder(Request, strict=False).decode


class Reply(msgspec.Struct, tag="reply", tag_field="kind"):
    refusal: str = ""  # in Markdown
    form: dict[str, Any] | None = None  # as Discord describes a modal
    completion: Completion | None = None
