"""Forecasts of a condition whose damage is dice."""

import itertools
import statistics
from fractions import Fraction

import pytest

from bot.rules.dice import averages, expressions
from bot.rules.interface.context import Budget, OverBudget, RulesContext
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster
from tests.rules.campaigning import afflict
from tests.rules.sequences import copy, dice_from
from tests.rules.table import TWILIGHT_DAY, morrow, twilight

AMOUNTS = ["1d6", "1d4-1", "6-1d6", "12/1d6", "2d6-7", "1d3x1d3"]


def three(t):
    status = t.status()
    return status["dies_soonest"], status["dies_likely"], status["dies_in"]


def real_death(t, seed):
    ctx = RulesContext(copy(t.game), t.rules, dice_from(seed))
    patient = ctx.game.characters[0]
    rounds.advance(ctx, t.rules.horizon, lambda _: patient.health.death is not None)
    return ctx.game.elapsed - t.game.elapsed


@pytest.mark.parametrize("text", [*AMOUNTS, "1d2-1d2+1", "(1d6+1)/2", "-1d4x2+7"])
def test_the_mean_is_that_of_every_roll(text):
    amount = expressions.parse(text)
    sides = []
    amount.total(lambda each: sides.append(each) or 1)
    every_throw = list(itertools.product(*(range(1, each + 1) for each in sides)))
    totals = [amount.roll(lambda _, faces=faces: next(faces)).total for faces in map(iter, every_throw)]
    assert averages.mean(amount) == Fraction(sum(totals), len(totals))
    assert amount.dice == len(sides)


@pytest.mark.parametrize(("text", "mean"), [("100d1000", 50_050), ("100d2-199", 0), ("1d100-50", 12.75)])
def test_the_mean_of_a_wide_amount_is_close(text, mean):
    assert averages.mean(expressions.parse(text)) == pytest.approx(mean, abs=0.05)


@pytest.mark.parametrize(
    ("damage", "deaths"), [("1d6", (4, 5, 14)), ("1d4-1", (6, 10, None)), ("6-1d6", (4, 7, None)), ("2", (8, 8, 8))]
)
def test_a_fire_has_three_forecasts(damage, deaths):
    t = morrow()
    afflict(t, damage=damage, kind="burn")
    assert three(t) == deaths


@pytest.mark.parametrize("damage", AMOUNTS)
@pytest.mark.parametrize(("table", "kind"), [(morrow, "burn"), (morrow, "slashing"), (twilight, "burn")])
def test_real_deaths_fall_in_the_range_and_about_the_likely_one(table, kind, damage):
    t = table()
    afflict(t, damage=damage, kind=kind, every=2)
    t.wait(3)
    soonest, likely, latest = three(t)
    deaths = [real_death(t, seed) for seed in range(41)]
    assert soonest <= min(deaths)
    assert max(deaths) <= (latest or t.rules.horizon)
    assert statistics.median(deaths) == pytest.approx(likely, abs=2, rel=0.15)


def test_the_days_of_a_mortal_wound_are_in_the_range():
    t = twilight()
    afflict(t, damage="2d6", kind="burn", location="abdomen", lasts=30)
    soonest, likely, latest = three(t)
    assert [each // TWILIGHT_DAY for each in (soonest, likely, latest)] == [1, 2, 4]
    assert all(soonest <= real_death(t, seed) <= latest for seed in range(12))


def test_a_small_mean_carries_and_costs_a_step_only_for_each_point():
    t = morrow()
    afflict(t, damage="1d20-19", kind="burn")
    assert three(t) == (14, 13 * 20 + 1, None)
    t.ctx.luck = "mean"
    t.ctx.budget = Budget(12)
    t.wait(199)
    assert t.pat.damage("chest") == 9


def test_fit_in_goes_by_the_mean_and_only_if_that_spares_them():
    t = morrow()
    t.hit(1, "left_arm", "buffeting")
    afflict(t, damage="1d6", kind="burn", lasts=3)
    assert (three(t), t.status()["fit_in"] // t.rules.day // 7) == ((4, None, None), 10)
    afflict(t, "Second", damage="2d6", kind="burn", lasts=2)
    assert (t.status()["dies_likely"], t.status()["fit_in"]) == (3, None)


@pytest.mark.parametrize(
    ("table", "damage", "likely", "soonest", "words"),
    [(morrow, "1d6", 4, 2, "left leg maimed"), (twilight, "3", 14, 14, "left leg beyond healing")],
)
def test_a_burning_limb_has_its_countdown(table, damage, likely, soonest, words):
    t = table()
    afflict(t, damage=damage, kind="burn", location="left_leg")
    assert (t.forecast().limb, t.forecast().limb_soonest) == ((likely, words), (soonest, words))


def test_a_limb_that_exertion_will_ruin_has_its_countdown():
    t = twilight()
    t.hit(38, "left_leg", "burn")
    t.treat("painkiller")
    t.rule("set_activity", "heavy")
    assert t.forecast().limb == (12, "left leg beyond healing")


def test_dice_are_counted_as_work():
    t = morrow()
    for number in range(15):
        afflict(t, f"Pox {number}", damage="100d2-199")
    t.ctx.budget = Budget(5_000)
    with pytest.raises(OverBudget):
        t.wait(1_000)
    assert len(t.dice.thrown) <= 5 * 5_000


def test_means_are_counted_as_work():
    t = morrow()
    crowd = [t.add(f"Extra {number}", con=10, siz=10) for number in range(11)]
    for row, c in enumerate(crowd):
        for number in range(20):
            afflict(t, f"Pox {number}", who=c, damage=f"1d2+{20 * row + number}", location="head", kind="burn")
    forecaster = Forecaster(t.game, t.rules)
    first, *_, last = [forecaster.of(c).cut_short for c in crowd]
    assert (first, last) == (False, True)
