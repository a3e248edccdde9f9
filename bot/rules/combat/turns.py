"""C14: whose turn it is.

No turn is stored. It follows from initiative, from who has acted, and from who is fit to act, so no wound, edit or
undo can leave a fight waiting for someone who cannot move it on.
"""

from dataclasses import dataclass
from itertools import groupby

from bot.errors import Refusal
from bot.rules.interface.checks import SkillCheck
from bot.rules.interface.context import RulesContext
from bot.rules.model.conditions import Acted
from bot.rules.model.state import Character, Fight, Game
from bot.rules.treatment.treating import inability


@dataclass(frozen=True, slots=True)
class Turn:
    """How a fight stands. Hidden NPCs have no part in it, so it is the same for every audience."""

    order: list[list[Character]]  # those who are fit to act, grouped by the turn that they share
    awaited: list[Character]  # in that order
    up: list[Character]  # empty when the boundary waits for the referee
    standing_foes: list[Character]


def has_acted(c: Character) -> bool:
    return c.condition(Acted) is not None


def spend_action(ctx: RulesContext, c: Character) -> None:
    """Note an attack or a pass. Outside a fight it costs nothing."""
    if ctx.game.fight:
        acted = c.condition(Acted) or c.gain(Acted(c.now))
        acted.count = 1


def could_attack(ctx: RulesContext, c: Character) -> bool:
    """Whether they are fit to, whatever they carry."""
    try:
        return not inability(ctx.rules, c) and bool(ctx.rules.attack_check(ctx, c, SkillCheck(0)))
    except Refusal:
        return False


def _could_act(ctx: RulesContext, c: Character, *, on_self: bool) -> bool:
    """Whether they are fit to attack or to treat, whatever they carry. `on_self` counts treating only themself."""
    if c.body.holding and not inability(ctx.rules, c) and ctx.rules.could_treat(c, on_self=on_self):
        return True
    return could_attack(ctx, c)


def _place(c: Character) -> tuple[bool, int, bool]:
    return c.initiative is None, -(c.initiative or 0), c.side != "party"


def _up(order: list[list[Character]], awaited: set[str]) -> list[Character]:
    """The first turn in which anyone is awaited. NPCs' turns run together until they reach a player's."""
    up: list[Character] = []
    for sharing in order:
        waiting = [c for c in sharing if c.id in awaited]
        if not all(c.npc for c in waiting):
            return up or waiting
        up += waiting
    return up


def current(ctx: RulesContext) -> Turn | None:
    """None outside a fight."""
    game = ctx.game
    if not game.fight:
        return None
    seen = [c for c in game.characters if not c.hidden and c.side != "prisoners"]
    fighters = [c for c in seen if c.weapons or not (c.npc and c.side == "party")]
    # An NPC who could treat only themself is down, and waiting for them would cost the referee a press each round.
    fit = sorted([c for c in fighters if _could_act(ctx, c, on_self=not c.npc)], key=_place)
    at_work = {treatment.medic for c in game.characters for treatment in c.health.treatments}
    awaited = [c for c in fit if not has_acted(c) and c.id not in at_work]
    order = [list(sharing) for _, sharing in groupby(fit, _place)]
    foes = [c for c in seen if c.side == "foes" and _could_act(ctx, c, on_self=False)]
    return Turn(order, awaited, _up(order, {c.id for c in awaited}), foes)


def begin(game: Game) -> None:
    """Start a fight in a new round 1, in which nobody has acted."""
    game.fight = Fight()
    game.calendar.counted_from = game.elapsed
    for c in game.characters:
        c.last_target = None
        c.lose(c.condition(Acted))


def is_held(game: Game) -> bool:
    """Whether this round's boundary has been made to wait, because a life hung on it."""
    return game.fight is not None and game.fight.held_at == game.elapsed


def hold(game: Game) -> None:
    """Make the boundary wait, and let everyone who has acted begin one more treatment. It works once a round."""
    if game.fight and not is_held(game):
        game.fight.held_at = game.elapsed
        for c in game.characters:
            if acted := c.condition(Acted):
                acted.count = 0


def close_round(ctx: RulesContext) -> None:
    """Time has run out before a red boundary: all who were still awaited pass, and may yet begin one treatment."""
    if turn := current(ctx):
        hold(ctx.game)
        for c in turn.awaited:
            c.gain(Acted(c.now))
