"""What a board holds."""

from dataclasses import dataclass

from bot.game.audience import advice, turns
from bot.game.audience.scenes import GameHeader, header_of
from bot.game.context import GameContext
from bot.game.viewer import Patient, Viewer
from bot.rules.advice.steps import Advice


@dataclass(frozen=True, slots=True)
class Overview:
    header: GameHeader
    full: bool  # holds what only a referee may see
    party: list[Patient]  # most urgent first
    prisoners: set[str]  # they are listed with the party
    foes: list[Patient]
    advice: list[Advice]
    next_round_at: int | None
    paused: bool  # the clock stopped in this round
    controls: turns.Controls | None


def overview(ctx: GameContext) -> Overview:
    """The channel decides what is shown, never the caller."""
    viewer = Viewer(ctx.game, ctx.rules, referee=ctx.record.private)
    patients = viewer.by_urgency(viewer.characters)
    party = [patient for patient in patients if not patient.foe]
    return Overview(
        header=header_of(ctx, viewer),
        full=viewer.referee,
        party=party,
        prisoners={c.id for c in viewer.characters if c.side == "prisoners"},
        foes=[patient for patient in patients if patient.foe],
        advice=[each for each in advice.whole(viewer).values() if each.step][: advice.MOST_STEPS],
        next_round_at=ctx.clock.due_ms // 1000 if ctx.clock else None,
        paused=not ctx.clock and ctx.pace.paused_at == ctx.game.elapsed,
        controls=turns.controls(ctx),
    )
