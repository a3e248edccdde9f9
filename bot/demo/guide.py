"""The one next step that the page suggests, from how the game stands."""

import msgspec

from bot.game.context import GameContext


class Step(msgspec.Struct):
    name: str
    text: str  # in Markdown
    seat: str | None = None  # who must take it
    line: str | None = None  # the command to send
    on_board: bool = False  # it is taken with the board's first green button


def next_step(ctx: GameContext | None, used: set[str], *, begun: bool) -> Step:
    return Step(
        "rescue",
        "**Gunner is bleeding to death.** You play Medic: press the first green button on the board.",
        on_board=True,
    )
