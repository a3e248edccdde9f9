"""Treatments on which no life hangs: those that keep a limb, lift a penalty or restore points."""

from collections.abc import Iterator
from typing import NamedTuple

from bot import limits
from bot.rules.advice.case import WORTHWHILE, Case, Option, success
from bot.rules.advice.drill import Try
from bot.rules.advice.team import Hands

_PLENTY = 5


class Gain(NamedTuple):
    limbs: int
    burden: int
    points: int


def gain(option: Option) -> Gain:
    """Of a plain success. For someone who will die all the same, only what it heals counts."""
    now = option.node.now
    after = option.effect()[0].after
    if not after or (after.dies_in and not now.dies_in):
        return Gain(0, 0, 0)
    if now.dies_in:
        return Gain(0, 0, 0 if option.loses_a_limb else option.heals())
    return Gain(now.limbs_lost - after.limbs_lost, now.burden - after.burden, now.harm - after.harm)


def helpful(case: Case, *, drips: bool = True) -> list[Option]:
    """Each treatment that would do some good, the best first. Those that shut none out all get done in the end."""
    root = case.root
    listed = root.now.treatments + root.bags(limits.BATCH if drips else 0, donors=True)
    found = [(option, gain(option)) for option in map(root.option, listed) if option]

    def rank(option: Option, gained: Gain) -> tuple[object, ...]:
        effect = option.effect()[0]
        comforts = option.procedure.only_comforts
        first = (comforts, -gained.limbs, not option.procedure.by_patient, option.rules_out() > 0, option.precious)
        return (
            *first,
            max(effect.rounds, effect.exposed),
            -option.rolls[0].chance,
            -gained.burden,
            bool(option.step.donor),
            -gained.points,
        )

    return [
        option for option, _ in sorted([each for each in found if each[1] > (0, 0, 0)], key=lambda each: rank(*each))
    ]


def _in_the_plan(option: Option) -> bool:
    gained = gain(option)
    if option.procedure.only_comforts or option.step._replace(fluid=None, units=0) in option.node.case.tried_enough:
        return False
    return gained.burden > 0 if option.step.fluid else gained.limbs > 0 or not option.rules_out()


def tries(case: Case, options: list[Option], hands: Hands, needed: set[str], short: set[str]) -> Iterator[Try]:
    """Those options that could begin now. Urgent cases have a claim on the `needed` medics and `short` items."""
    dies_in = case.root.now.dies_in
    for option in filter(_in_the_plan, options):
        takes = option.effect()[0].rounds
        if (option.step.location or option.step.fluid) and option.step.location in case.ready:
            continue
        if dies_in and takes >= dies_in:
            continue
        supply = option.supply
        for roll in option.rolls:
            medic = roll.medic
            left = roll.spare - hands.used.get(supply.item, 0) if supply else 1
            supplied = not supply or (left >= max(1, supply.used) and not (supply.used and supply.item in short))
            if (roll.chance if supplied else success(roll.improvised)) < WORTHWHILE:
                continue
            if option.procedure.by_patient:
                yield Try(option, roll, 0, 1)
                break
            wait = max(hands.free[medic], case.blocks.get((option.aimed, medic), 0))
            if not wait and not (medic in needed and (takes or case.team.one_a_round)) and takes <= hands.until[medic]:
                yield Try(option, roll, 0, supplied)
            elif supplied and supply and supply.used and (wait <= 1 or left < _PLENTY):
                break  # not on worse odds, when the better medic can try next round or few are left
