"""The last round in which a patient can still be saved by those present."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal, cast

import msgspec

from bot.rules.advice import rescue
from bot.rules.advice.advisor import Advisor
from bot.rules.advice.position import Position
from bot.rules.cache import Cache
from bot.rules.interface.context import Budget, OverBudget
from bot.rules.model.state import Character
from bot.rules.time.forecast import unsettled

Stake = Literal["nothing", "last_chance", "death"]
_STEPS = 2_500  # for one question of whether someone can be saved

_savable = Cache(str, megabytes=1)
_stakes = Cache(str, megabytes=1)


def _can_be_saved(advisor: Advisor, position: Position) -> bool | None:
    """None if the search cannot tell."""
    position.ctx.game.elapsed = 0
    setting = position.setting
    key = Cache.key(msgspec.Raw(position.encoded), setting.medics, setting.donors)
    answer = _savable.get(key)
    if answer is None and advisor.steps_left > 0:
        answer = "unknown"
        budget = Budget(_STEPS)
        with suppress(OverBudget, rescue.Unsettled):
            answer = "yes" if rescue.best_case(position.unhindered(replace(setting, budget=budget))).life else "no"
        advisor.steps_left -= _STEPS - budget.left
        _savable.put(key, answer)
    return {"yes": True, "no": False}.get(answer or "")


def within(advisor: Advisor, patient: Character, count: int) -> int | None:
    """How many of these rounds can pass with the patient still savable, if that ends among them."""
    if count == 1:
        return 0 if at_stake(advisor, patient) == "last_chance" else None
    return _searched(advisor, patient, count)


def _searched(advisor: Advisor, patient: Character, count: int) -> int | None:
    now = advisor.position(patient)
    with suppress(OverBudget):
        if _can_be_saved(advisor, now.later_by(count)) is not False or not _can_be_saved(advisor, now.copy()):
            return None
        savable = 0
        while count - savable > 1:
            middle = (savable + count) // 2
            if _can_be_saved(advisor, now.later_by(middle)) is False:
                count = middle
            else:
                savable = middle
        return savable
    return None


def at_stake(advisor: Advisor, patient: Character) -> Stake:
    """What the next boundary would take from a patient, if its dice all come up 1."""
    if not unsettled(advisor.ctx, patient):
        return "nothing"
    key = advisor.fingerprint(patient)
    stake = _stakes.get(key)
    if stake is None:
        stake = _worked_out(advisor, patient)
        if advisor.steps_left > 0:
            _stakes.put(key, stake)
    return cast("Stake", stake)


def _worked_out(advisor: Advisor, patient: Character) -> Stake:
    # Whoever can be saved later can be saved now. The state just short of their next change is the same round after
    # round, so the answer for it is usually remembered.
    ahead = advisor.position(patient)
    if ahead.run_up() and _can_be_saved(advisor, ahead) is not False:
        return "nothing"
    if advisor.position(patient).later_by(1).patient.health.death:
        return "death"
    return "nothing" if _searched(advisor, patient, 1) is None else "last_chance"
