"""Where each patient stands after an advance with care, as one audience sees it."""

from typing import NamedTuple

from bot.game.audience import advice
from bot.game.audience.advice import Counsel
from bot.game.viewer import Patient, Viewer

MOST_ADVISED = 12


class Standing(NamedTuple):
    counsel: Counsel
    damage: int = 0  # 0 and None where they are secrets
    fit_in: int | None = None
    expander: int = 0


def standings(viewer: Viewer, patients: list[Patient]) -> dict[str, Standing]:
    """For each of the party among these."""
    found = {}
    for place, patient in enumerate(each for each in patients if not each.foe):
        c = viewer.character(patient.id)
        counsel = advice.for_card(viewer, c) if place < MOST_ADVISED else Counsel(c.id)
        if viewer.reads(c):
            damage = sum(part.damage for part in c.health.parts.values())
            found[c.id] = Standing(counsel, damage, viewer.forecaster.fit_in(c), c.health.expander)
        else:
            found[c.id] = Standing(counsel)
    return found
