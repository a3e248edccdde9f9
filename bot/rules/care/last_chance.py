"""The last round in which a patient can still be saved by those present."""

from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from bot.rules.advice.hope import Bedside, Hope
from bot.rules.cache import Cache
from bot.rules.interface.context import OverBudget, RulesContext
from bot.rules.model.state import Character
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecast

Stake = Literal["death", "may_die", "last_chance"]  # the worst first

_remembered = Cache(tuple[int | None], megabytes=1)


def _hope_after(bedside: Bedside, count: int) -> Hope:
    later = bedside.copy()
    with suppress(OverBudget):
        rounds.advance(later.ctx, count)
        return later.hope()
    return Hope(certain=False)


def within(ctx: RulesContext, helpers: list[Character], patient: Character, count: int) -> int | None:
    """How many of these rounds can pass with the patient still savable, if that ends among them.

    A report, its board and the next timed round all ask this of one state, so the answer is remembered.
    """
    game = ctx.game
    tied = [game.character(each) for each in rounds.helpers(patient)]
    setting = replace(game, characters=[], weapons=[], made_secret={})
    key = Cache.key(setting, patient, helpers, tied, [c.health.drip for c in game.characters], count)
    if (found := _remembered.get(key)) is None:
        _remembered.put(key, found := (_search(Bedside(ctx, helpers, patient), count),))
    return found[0]


def _search(now: Bedside, count: int) -> int | None:
    # Whoever can be saved later can be saved now. The state just short of their next change is the same round after
    # round, so the answer for it is usually remembered.
    ahead = now.copy()
    rounds.run_up(ahead.ctx)
    if ahead.ctx.game.elapsed >= count and not ahead.hope().none:
        return None
    if not _hope_after(now, count).none or not _hope_after(now, 0).chance:
        return None
    savable = 0
    while count - savable > 1:
        middle = (savable + count) // 2
        if _hope_after(now, middle).none:
            count = middle
        else:
            savable = middle
    return savable


def at_stake(ctx: RulesContext, helpers: list[Character], patient: Character, forecast: Forecast) -> Stake | None:
    """What the next boundary would take from a patient."""
    if forecast.soonest == 1:
        return "death" if forecast.latest == 1 else "may_die"
    return "last_chance" if forecast.latest and within(ctx, helpers, patient, 1) == 0 else None
