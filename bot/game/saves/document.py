"""A game as one versioned JSON document: stored, exported and read back."""

import contextlib
import sqlite3
import zlib

import msgspec
from msgspec.structs import replace

from bot.game.saves import upgrades
from bot.rules import status
from bot.rules.combat import turns
from bot.rules.dice.expressions import all_ones
from bot.rules.interface.context import RulesContext
from bot.rules.model.state import Game, copies
from bot.rules.model.types import RulesName
from bot.rules.sets.catalog import rules_for
from bot.rules.time.forecast import Forecaster
from bot.store.schema import NewerFile

FORMAT = 3


class _Header(msgspec.Struct):
    format: int


_header = msgspec.json.Decoder(_Header)
_game = msgspec.json.Decoder(Game)


def new(rules: RulesName, name: str = "") -> Game:
    return Game(FORMAT, rules, 0, {}, [], name)


def upgrade(document: bytes | str) -> Game:
    """Read a document of any released format: live state, undo and imports all come through here."""
    with contextlib.suppress(msgspec.ValidationError):  # another format's fields are no fault in the file
        if (game := _game.decode(document)).format == FORMAT:
            return game
    version = _header.decode(document).format
    if version > FORMAT:
        raise NewerFile
    if version < 1:
        raise msgspec.ValidationError(f"There is no format {version} - at `$.format`")
    return _game.decode(document if version == FORMAT else _stepped_up(document, version))


def _stepped_up(document: bytes | str, version: int) -> bytes:
    plain = msgspec.json.decode(document)
    try:
        for step in range(version, FORMAT):
            upgrades.STEPS[step](plain)
        return msgspec.json.encode(plain | {"format": FORMAT})
    except KeyError as error:
        raise msgspec.ValidationError(f"Object missing required field {error}") from None
    except (TypeError, AttributeError):
        raise msgspec.ValidationError(f"A field holds the wrong kind of value for format {version}") from None


def pack(game: Game) -> bytes:
    """Encode a game for the store. One that could not be read back fails the action that made it."""
    document = msgspec.json.encode(game)
    _game.decode(document)
    return zlib.compress(document, 1)


def unpack(state: bytes) -> Game:
    try:
        return upgrade(zlib.decompress(state))
    except (zlib.error, msgspec.DecodeError) as error:
        raise sqlite3.DatabaseError("a game's state cannot be read") from error


def export(game: Game) -> bytes:
    rules = rules_for(game)
    forecaster = Forecaster(game, rules)
    characters = copies(game.characters)
    for c, copy in zip(game.characters, characters, strict=True):
        copy.status = msgspec.Raw(msgspec.json.encode(status.exported(game, rules, c, forecaster)))
    turn = turns.current(RulesContext(game, rules, all_ones))
    up = msgspec.Raw(msgspec.json.encode(turn and [c.name for c in turn.up]))
    return msgspec.json.format(msgspec.json.encode(replace(game, characters=characters, turn=up)), indent=1)
