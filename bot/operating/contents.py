"""Decoding everything in a server's file. SQLite's own check finds broken pages, and not damage within a value."""

import re
import sqlite3
from typing import Annotated, Any

import msgspec

from bot.game.messages import Message
from bot.game.notices import Summary
from bot.game.saves import document
from bot.store.records import Audience, Clock, Person

_CONTROL = re.compile(r"[\x00-\x08]")  # what zeroed or flipped bytes tend to leave in a text
_Count = Annotated[int, msgspec.Meta(ge=0)]
_Audience = Annotated[int, msgspec.Meta(gt=0, le=sum(Audience))]
_Token = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]+$")]
_SHAPES: dict[str, Any] = {
    "SELECT role, discord_id, character_id FROM people": Person,
    "SELECT channel_id, every, due_ms, idle FROM clocks": Clock,
    "SELECT entry, line, round, audience, token FROM history": tuple[_Count, _Count, _Count, _Audience, _Token | None],
}
_GAPS = "SELECT 1 FROM revisions GROUP BY game_id HAVING max(number) - min(number) + 1 != count(*)"


def decode_all(db: sqlite3.Connection) -> None:
    """Raises sqlite3.DatabaseError at the first value that the bot could not have written."""
    db.text_factory = bytes.decode  # SQLite's own error would quote the text
    try:
        _decode_rows(db)
    except (UnicodeError, msgspec.MsgspecError):
        raise sqlite3.DatabaseError("a stored row cannot be read") from None


def _decode_rows(db: sqlite3.Connection) -> None:
    for (table,) in db.execute("SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"):
        for row in db.execute(f'SELECT * FROM "{table}"'):
            if table == "history" and any(isinstance(value, str) and _CONTROL.search(value) for value in row):
                raise sqlite3.DatabaseError("a line of history is garbled")
    for query, shape in _SHAPES.items():
        for row in db.execute(query):
            msgspec.convert(row, shape)
    for (state,) in db.execute("SELECT state FROM revisions UNION ALL SELECT state FROM proposals"):
        document.unpack(state)
    for (summary,) in db.execute("SELECT summary FROM revisions WHERE number > 0"):
        msgspec.json.decode(summary, type=Summary)
    for (body,) in db.execute("SELECT body FROM posts"):
        msgspec.json.decode(body, type=Message)
    if db.execute(_GAPS).fetchone():
        raise sqlite3.DatabaseError("a step of undo is missing")
