"""Milestones, being able, and the pace of a march."""

import pytest

from bot.rules.time.forecast import Forecaster
from tests.rules.campaigning import afflict
from tests.rules.table import MORROW_DAY, TWILIGHT_DAY, morrow, twilight

WEEK = 7 * MORROW_DAY


def recovery(t):
    return Forecaster(t.game, t.rules).recovery(t.pat)


def test_a_leg_bears_weight_long_before_its_owner_is_fit():
    t = morrow()
    t.hit(7, "left_leg", "buffeting")
    t.bleed(28)
    days = [
        (1, "skills −10 lifts"),
        (14, "left leg usable"),
        (21, "left leg at full strength"),
    ]  # plasma is back in one
    assert recovery(t) == (28 * WEEK, 3 * WEEK, [(count * MORROW_DAY, words) for count, words in days])


def test_twilights_levels_lift_in_turn_and_a_painkiller_hides_none():
    t = twilight()
    t.hit(11, "left_leg", "burn")
    t.treat("painkiller")
    days = [(2, "left leg up to ½ move"), (7, "left leg up to ¾ move"), (11, "left leg healed")]
    assert recovery(t).milestones == [(count * TWILIGHT_DAY, words) for count, words in days]


def test_a_maimed_limb_keeps_nobody_from_being_able():
    t = morrow()
    t.hit(11, "left_arm", "burn")
    assert recovery(t) == (11 * WEEK, WEEK, [(WEEK, "can act again")])


def test_a_conditions_penalty_counts_from_before_its_onset_until_its_end():
    t = morrow()
    afflict(t, "Flux", onset=5, lasts=10, penalty=5)
    assert recovery(t) == (0, 15, [(15, "Flux is over")])
    afflict(t, "Curse", penalty=5)
    assert recovery(t).able_in is None


def test_the_dying_are_never_able():
    t = morrow()
    t.hit(6, "head")
    assert recovery(t) == (None, None, [])


@pytest.mark.parametrize(
    ("table", "hits", "lost", "words"),
    [
        (morrow, {}, 30, "at full pace"),
        (morrow, {}, 31, "at a walk"),
        (morrow, {}, 41, "at a slow walk"),
        (morrow, {"left_leg": 5}, 41, "at half pace"),
        (morrow, {"left_leg": 5, "right_leg": 5}, 0, "at quarter pace"),
        (morrow, {"left_arm": 5}, 0, "at full pace"),
        (morrow, {"left_leg": 6}, 0, None),
        (morrow, {"abdomen": 6}, 0, None),
        (morrow, {}, 51, None),
        (twilight, {"left_leg": 1}, 0, "at three-quarter pace"),
        (twilight, {"left_leg": 10}, 0, "at quarter pace"),
        (twilight, {"left_leg": 5, "right_leg": 1}, 0, "at 3/8 pace"),
        (twilight, {"head": 10}, 0, None),
    ],
)
def test_the_pace_or_being_carried(table, hits, lost, words):
    t = table()
    for location, points in hits.items():
        t.hit(points, location, "burn")
    t.bleed(lost)
    pace = t.rules.pace(t.game, t.pat)
    assert (pace.words if pace.share else None) == words
