"""A game as one versioned JSON document: stored, exported and read back."""

import sqlite3
import zlib

import msgspec

from bot.rules import status
from bot.rules.catalog import RULE_SETS
from bot.rules.forecast import Forecaster
from bot.rules.state import Game, RulesName, copies
from bot.store.schema import NewerFile

FORMAT = 1


class _Header(msgspec.Struct):
    format: int


_header = msgspec.json.Decoder(_Header)
_game = msgspec.json.Decoder(Game)


def new(rules: RulesName, name: str = "") -> Game:
    return Game(FORMAT, rules, 0, {}, [], name)


def upgrade(document: bytes | str) -> Game:
    """Read a document of any released format: live state, undo and imports all come through here."""
    try:
        game = _game.decode(document)
    except msgspec.ValidationError:
        _require_known(_header.decode(document).format)  # another format's fields are no fault in the file
        raise
    _require_known(game.format)
    return game


def _require_known(version: int) -> None:
    if version > FORMAT:
        raise NewerFile
    if version < 1:
        raise msgspec.ValidationError(f"There is no format {version} - at `$.format`")


def pack(game: Game) -> bytes:
    """A state that could not be read back is never stored: the action that made it fails instead."""
    document = msgspec.json.encode(game)
    _game.decode(document)
    return zlib.compress(document, 1)


def unpack(state: bytes) -> Game:
    try:
        return upgrade(zlib.decompress(state))
    except (zlib.error, msgspec.DecodeError) as error:
        raise sqlite3.DatabaseError("a game's state cannot be read") from error


def export(game: Game) -> bytes:
    rules = RULE_SETS[game.rules]
    forecaster, characters = Forecaster(game, rules), copies(game.characters)
    for c, copy in zip(game.characters, characters, strict=True):
        copy.status = msgspec.Raw(msgspec.json.encode(status.exported(game, rules, c, forecaster.of(c).dies_in)))
    return msgspec.json.format(msgspec.json.encode(msgspec.structs.replace(game, characters=characters)), indent=1)
