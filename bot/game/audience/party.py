"""When the party can march, and how fast, as one audience sees it."""

from typing import NamedTuple

from bot.game.viewer import Viewer
from bot.rules import status
from bot.rules.model.state import Character
from bot.rules.time.forecast import hindrances


class Mending(NamedTuple):
    """One patient's way back."""

    milestones: list[tuple[int, str]]  # rounds, and plain text which may be a user's
    able_in: int | None
    about: bool  # dice decide it


class March(NamedTuple):
    carried: list[str]
    pace: str  # of the slowest who walk; empty at the full pace
    slowest: list[str]
    mending: dict[str, Mending]
    able_in: int | None  # all the party, if some are not able and all of them will be


def mending(viewer: Viewer, c: Character) -> Mending:
    """For one whose numbers may be seen. An effect that shows its own time left needs no milestone."""
    recovery = viewer.forecaster.recovery(c)
    timed = {effect.ended for effect in status.effects(viewer.game, viewer.rules, c) if effect.left}
    milestones = [(rounds, words) for rounds, words in recovery.milestones if words not in timed]
    return Mending(milestones, recovery.able_in, viewer.forecaster.of(c).rolled)


def march(viewer: Viewer, *, milestones: bool = False) -> March:
    """Anyone can see that a veiled NPC must be carried. Their pace and their recovery are figures."""
    game, rules = viewer.game, viewer.rules
    members = [c for c in viewer.characters if c.side != "foes" and not c.health.death and not c.frozen]
    paces = {c.id: rules.pace(game, c) for c in members}
    known = [c for c in members if viewer.reads(c)]
    slowest = min([paces[c.id] for c in known if 0 < paces[c.id].share < 1], default=None)
    found = {c.id: mending(viewer, c) for c in known if milestones and hindrances(game, rules, c)}
    waits = [found[c.id].able_in or 0 for c in known if c.id in found and c.side == "party"]
    return March(
        carried=[who for who, pace in paces.items() if not pace.share],
        pace=slowest.words if slowest else "",
        slowest=[c.id for c in known if paces[c.id] == slowest],
        mending=found,
        able_in=max(waits) if waits and all(waits) else None,
    )
