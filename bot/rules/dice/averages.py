"""What an amount comes to on average, for a forecast."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, reduce
from operator import add, floordiv, mul

from bot.rules.dice.expressions import Amount, Group, Product

Spread = dict[float, float]  # each total, and its chance
_MOST_TOTALS = 36  # a wider spread has its neighbours merged, which keeps its mean and bounds the work


def _narrowed(spread: Spread) -> Spread:
    if len(spread) <= _MOST_TOTALS:
        return spread
    totals = sorted(spread)
    size = -(-len(totals) // _MOST_TOTALS)
    merged = {}
    for start in range(0, len(totals), size):
        near = totals[start : start + size]
        if chance := sum(spread[total] for total in near):
            merged[sum(total * spread[total] for total in near) / chance] = chance
    return merged


def _combined(left: Spread, right: Spread, operation: Callable[[float, float], float] = add) -> Spread:
    spread: Spread = defaultdict(float)
    for one, chance in left.items():
        for other, its_chance in right.items():
            spread[operation(one, other)] += chance * its_chance
    return _narrowed(spread)


@lru_cache(maxsize=256)
def _dice(count: int, sides: int) -> Spread:
    if count == 1:
        return _narrowed(dict.fromkeys(range(1, sides + 1), 1 / sides))
    return _combined(_dice(count // 2, sides), _dice(count - count // 2, sides))


def _divided(left: float, right: float) -> float:
    return -float(floordiv(-left, right))


def _term(term: Group | Product) -> Spread:
    if isinstance(term, Product):
        sign, spread = term.sign, _spread(term.first)
        for operator, factor in term.steps:
            spread = _combined(spread, _spread(factor), mul if operator == "×" else _divided)
    else:
        sign, spread = 1 if term[0] > 0 else -1, _dice(abs(term[0]), term[1])
    return {sign * total: chance for total, chance in spread.items()}


def _spread(amount: Amount) -> Spread:
    constant: Spread = {amount.constant: 1.0}
    return reduce(_combined, map(_term, amount.groups), constant)


@lru_cache(maxsize=1024)
def mean(amount: Amount) -> Fraction:
    """The mean of its rolls, with one below 0 counted as 0. It is exact up to 36 totals, and close beyond."""
    return Fraction(sum(max(0, total) * chance for total, chance in _spread(amount).items())).limit_denominator(10_000)
