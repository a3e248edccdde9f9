"""What the store reads and writes. It does not look inside a game's state."""

from enum import IntFlag
from typing import Literal, NamedTuple

import msgspec

# "keeper" is a referee who added a character that a player may still claim. "default" is what /character use chose.
# "ready" is a press of Ready, and has the round that it was for in place of a character.
Role = Literal["referee", "referee_role", "player", "keeper", "stand_in", "default", "ready"]


class GameKey(NamedTuple):
    guild_id: int
    game_id: str


class Person(NamedTuple):
    role: Role
    discord_id: int
    character_id: str = ""


class Clock(NamedTuple):
    channel_id: int
    every: int  # seconds
    due_ms: int
    idle: int = 0  # timed rounds since anyone used a command or button


class Pace(msgspec.Struct, frozen=True):
    """What the clock needs to start again as it was, and the last chances that the table has been told of."""

    channel_id: int = 0
    every: int = 0  # 0 if the clock has never run
    care: bool = False
    announced: tuple[str, ...] = ()  # characters
    announced_at: int = -1  # the game's elapsed rounds
    paused_at: int = -1  # likewise


class Board(NamedTuple):
    message_id: int
    game_id: str  # empty once it has been retired
    channel_id: int
    parent_id: int | None
    private: int


class GameRecord(msgspec.Struct):
    """A game, as reached from one channel."""

    id: str
    channel_id: int
    state: bytes
    revision: int = -1
    entry: int = 0  # the last in its history
    people: list[Person] = []
    clock: Clock | None = None
    notice: str = ""
    via: int = 0  # the channel whose link led here
    private: bool = False  # whether that link is private
    boards: list[Board] = []
    pace: Pace = Pace()


class Audience(IntFlag):
    PUBLIC = 1
    FULL = 2
    ASIDE = 4  # the part of the full version that the table was not told
    STEADY = 8  # no audience: marks a line that was no news
    UNDONE = 16  # nor this: its action has been taken back


class HistoryLine(NamedTuple):
    entry: int
    line: int
    round: int
    audience: int
    about: str
    token: str | None
    text: str
    date: str


class Post(NamedTuple):
    id: int
    channel_id: int
    nonce: str
    body: str
