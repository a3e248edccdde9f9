"""The one next step that the page suggests, from how the game stands."""

import msgspec

from bot.demo.table import MEDIC, REFEREE, Table
from bot.errors import Refusal
from bot.game.actions import timing
from bot.game.audience import advice
from bot.game.context import GameContext
from bot.rules.dice.expressions import all_ones
from bot.rules.model.state import Character
from bot.rules.time.forecast import Forecaster

CASUALTY = "Gunner"
RESCUER = "Medic"
TARGET = "Raider 2"
WEAPON = "Rifle"
SHORT_WAIT = 2  # rounds


class Step(msgspec.Struct, frozen=True):
    name: str
    text: str  # in Markdown
    seat: str | None = None  # who must take it
    line: str | None = None  # the command to send
    on_board: bool = False  # it is taken with the board's first green button


NO_GAME = Step("over", "**The game has ended.** Press **Start again** for a new ambush.")
LOST = Step(
    "lost",
    "**Nobody here can save Gunner now.** Take back the last action, or press **Start again**.",
    REFEREE,
    "/undo",
)
DEAD = Step("dead", "**Gunner is dead.** Take back the last action, or press **Start again**.", REFEREE, "/undo")
NEXT_ROUND = Step(
    "next", "**Gunner is still in danger,** and Medic can do no more in this round.", REFEREE, "/round next"
)
AFTERMATH = Step(
    "aftermath",
    "**Gunner is out of danger, and the party needs care.** Medic is on duty, so one command does all that can be.",
    REFEREE,
    "/round finish care:true",
)
ATTACK = Step(
    "attack",
    "**Last, try an attack.** The bot rolls the damage and where it lands.",
    REFEREE,
    f"/damage character:{TARGET} amount:{WEAPON}",
)
FREE = Step(
    "free", "**That is the tour.** Play on: type `/` for every command, or switch the rules above.", line="/help"
)


def _rescue(ctx: GameContext, seat: str, *, begun: bool) -> Step:
    if not begun:
        opening = "**Gunner is bleeding to death.** You play Medic, and the clock waits for your first move."
    elif ctx.clock:
        opening = "**Gunner is still dying, and the clock is running.**"
    else:
        opening = "**Gunner is still dying.** The clock is paused, so take your time."
    if ctx.record.boards:
        return Step("rescue", f"{opening} Press the first green button on the board.", seat, on_board=True)
    card = f"/status character:{CASUALTY}"
    return Step("rescue", f"{opening} Press the first green button on Gunner’s card.", seat, card)


def _waiting(ctx: GameContext, c: Character) -> Step:
    is_soon = any(treatment.due - c.now <= SHORT_WAIT for treatment in c.health.treatments)
    if ctx.clock and is_soon:
        return Step("watch", "**Gunner is being treated.** It takes a round or two: watch the board count them down.")
    return Step("wait", "**Gunner is being treated, and it takes time.** Skip to its end.", REFEREE, "/round finish")


def _card(ctx: GameContext) -> Step:
    party = [c for c in ctx.game.characters if not c.npc or c.name == CASUALTY]
    worst = max(party, key=lambda c: c.health.lost + sum(part.damage for part in c.health.parts.values()))
    text = "**Medic has done all for today.** A card shows one patient in full."
    return Step("card", text, line=f"/status character:{worst.name}")


def _for_casualty(ctx: GameContext, c: Character, *, begun: bool) -> Step | None:
    """None once they are out of danger."""
    if c.health.death:
        return DEAD
    if c.health.treatments and c.bleeding:
        return _waiting(ctx, c)
    if not Forecaster(ctx.game, ctx.rules).of(c).dies_in:
        return None
    advised = advice.for_card(ctx.viewer(), c)
    if advised.hopeless:
        return LOST
    if not advised.step:
        return _waiting(ctx, c) if c.health.treatments or c.health.drip else NEXT_ROUND
    if ctx.game.character(advised.step.medic).name == RESCUER:
        return _rescue(ctx, MEDIC, begun=begun)
    # The advice has turned to someone else, often just because Medic must wait a round after a failure.
    return (
        NEXT_ROUND if any(block.until == c.now + 1 for block in c.health.blocks) else _rescue(ctx, REFEREE, begun=begun)
    )


def _has_aftermath(ctx: GameContext) -> bool:
    """Found by playing it on a copy."""
    try:
        timing.finish(GameContext(ctx.record, ctx.caller, all_ones), care=True)
    except Refusal:
        return False
    return True


def _step(ctx: GameContext, used: set[str], *, begun: bool) -> Step:
    """`used` names the commands that visitors have sent, since a look leaves no mark on the game."""
    cast = {c.name: c for c in ctx.game.characters}
    if CASUALTY not in cast:
        return FREE
    if step := _for_casualty(ctx, cast[CASUALTY], begun=begun):
        return step
    is_armed = any(weapon.name == WEAPON for weapon in ctx.game.weapons)
    has_target = TARGET in cast and sum(c.hits for c in cast.values() if c.npc) <= 1  # the opening's one
    if _has_aftermath(ctx):
        return AFTERMATH
    if "status" not in used:
        return _card(ctx)
    return ATTACK if is_armed and has_target else FREE


async def next_step(table: Table, *, begun: bool) -> Step:
    return await table.look(lambda ctx: _step(ctx, table.used, begun=begun)) or NO_GAME
