"""A message as plain data, so that it can be stored with the action that caused it."""

from typing import Literal

import msgspec

from bot.store.records import GameKey

Tone = Literal["plain", "hurt", "grave", "good"]
Style = Literal["primary", "secondary", "success", "danger"]


class Line(msgspec.Struct, frozen=True):
    text: str  # Markdown, with users' text already escaped
    about: tuple[str, ...] = ()  # the ids of the characters that it names
    routine: bool = False  # nothing new, so not worth a message of its own
    steady: bool = False  # no more than was forecast, so /history leaves it out
    recalled: str = ""  # how the history has it, if not as it is told
    deed: bool = False  # something that the action did, which an undo names
    last_round: bool = False  # it happened before the boundary that its message reports


class Button(msgspec.Struct, frozen=True):
    label: str
    id: str
    style: Style = "secondary"
    row: int = 0


class Menu(msgspec.Struct, frozen=True):
    """One choice from a list. It takes a row of its own."""

    placeholder: str
    id: str
    options: dict[str, str]  # value -> label, from 1 to 25


class Message(msgspec.Struct):
    lines: list[Line]
    buttons: list[Button] = []
    tone: Tone = "plain"
    footer: str = ""  # true only for now, so left out of the history
    more: tuple[str, str, int] | None = None  # the game, token and audience under which the history has the rest
    ping_players_of: list[str] = []  # character ids: who plays them is looked up at sending
    ping_referees: bool = False
    gist: int = 1  # how many of its first lines stand in the plain content, when the rest goes in an embed
    boxed: bool = False  # it has an embed however short it is
    unabridged: list[Line] = []  # for the history alone: what its lines only sum up
    menu: Menu | None = None  # above the buttons
    last_menu: Menu | None = None  # below them
    call: str = ""  # who is awaited: it ends the plain content, the pings follow it, and the history leaves it out
    silent: bool = False  # posted with no push notification


class Pings(msgspec.Struct, frozen=True):
    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()


class Attachment(msgspec.Struct, frozen=True):
    name: str
    data: bytes
    alt: str | None = None  # a picture has this, and is shown in the message


class Receipt(msgspec.Struct, frozen=True):
    """An action that is stored, and so must be told even if its answer is lost."""

    key: GameKey
    entry: int  # in the game's history
    by_referee: bool
    notice: str  # what the answer was to hand the referee


class Answer(msgspec.Struct):
    """What to send the caller, once anything that they changed is stored."""

    message: Message
    private: bool
    pings: Pings = Pings()
    files: list[Attachment] = []
    asides: list[Message] = []  # to follow, privately
    for_the_table: Message | None = None  # to follow, publicly
    posted: GameKey | None = None  # the game has a post waiting to go out after the answer
    receipt: Receipt | None = None
    no_news: bool = False  # time passed, and the table is told nothing
    unseen: Message | None = None  # of such an answer, what the table's board will not show
    tappable: bool = False  # the commands that it names become mentions
    redraws: bool = False  # it takes the place of the message that was pressed
    relabelled: Button | None = None  # the button that was pressed, as it should now read
