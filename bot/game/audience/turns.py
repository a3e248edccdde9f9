"""Who is awaited and what they may press. It is the same for every audience."""

import zlib
from dataclasses import dataclass

from bot.game.context import GameContext
from bot.rules import status
from bot.rules.combat import turns
from bot.rules.model.state import Character, Game

MOST_OPTIONS = 25  # in a menu


@dataclass(frozen=True, slots=True)
class Controls:
    """A fight's turn, by characters' ids."""

    order: list[list[str]]
    up: list[str]
    awaited: set[str]
    token: str  # who is up, for the ids of the controls
    targets: dict[str, list[str]]  # each with how they look; empty unless one of the party is up and armed
    foes_up: bool  # the referee has armed foes to attack with
    passing: int  # how many the referee's Pass is for, when no player is up
    won: bool  # no foe is left standing
    held: bool
    began: int


@dataclass(frozen=True, slots=True)
class Pinged:
    players_of: list[str]
    referee: bool = False


@dataclass(frozen=True, slots=True)
class Ending:
    """What the end of a fight offers."""

    wounded: bool
    prisoners: str  # the token of the foes, if any of them lives


def _visible(game: Game) -> list[Character]:
    return [c for c in game.characters if not c.hidden]


def _token(game: Game, turn: turns.Turn) -> str:
    """One bit for each character that players can see, so that a turn of 200 fits in a button's id."""
    up = {c.id for c in turn.up}
    return f"{sum(1 << place for place, c in enumerate(_visible(game)) if c.id in up):x}"


def shown_as_up(game: Game, token: str) -> list[Character]:
    bits = int(token, 16)
    return [c for place, c in enumerate(_visible(game)) if bits >> place & 1]


def foes_token(ctx: GameContext) -> str:
    return f"{zlib.crc32(''.join(c.id for c in _visible(ctx.game) if c.side == 'foes').encode()):x}"


def controls(ctx: GameContext) -> Controls | None:
    if not (turn := ctx.turn):
        return None
    armed = [c for c in turn.up if c.weapons and turns.could_attack(ctx.rules_ctx, c)]
    targets = turn.standing_foes[:MOST_OPTIONS] if any(c.side == "party" for c in armed) else []
    return Controls(
        order=[[c.id for c in sharing] for sharing in turn.order],
        up=[c.id for c in turn.up],
        awaited={c.id for c in turn.awaited},
        token=_token(ctx.game, turn),
        targets={c.id: status.appearance(ctx.game, ctx.rules, c).signs for c in targets},
        foes_up=any(c.side == "foes" and not ctx.has_player(c) for c in armed),
        passing=0 if any(map(ctx.has_player, turn.up)) else len(turn.up),
        won=not turn.standing_foes,
        held=turns.is_held(ctx.game),
        began=ctx.game.calendar.counted_from,
    )


def has_moved(ctx: GameContext) -> bool:
    """Whether the action has outdated a fight's controls."""
    if not ctx.turn or not ctx.turn_before:
        return ctx.turn is not None
    return _token(ctx.game, ctx.turn) != _token(ctx.before, ctx.turn_before)


def to_ping(ctx: GameContext, *, again: bool = False) -> Pinged:
    """Those whose turn has just come, or `again`, all who are up. A boundary that waits is the referee's turn."""
    if not (turn := ctx.turn):
        return Pinged([])
    before = None if again or ctx.game.elapsed != ctx.before.elapsed else ctx.turn_before
    if not turn.up:
        if before and not before.up:
            return Pinged([])
        medics = [c.id for sharing in turn.order for c in sharing if c.side == "party"]
        return Pinged(medics if turns.is_held(ctx.game) else [], referee=True)
    told = {c.id for c in before.up} if before else set()
    fresh = [c for c in turn.up if c.id not in told]
    return Pinged([c.id for c in fresh], referee=not all(map(ctx.has_player, fresh)))


def ending(ctx: GameContext) -> Ending:
    living = [c for c in _visible(ctx.game) if not c.health.death]
    foes = any(c.side == "foes" for c in living)
    return Ending(any(c.hurt and c.side != "foes" for c in living), foes_token(ctx) if foes else "")
