"""C5: nobody gains a fresh roll by losing a bad one."""

import pytest

from bot.errors import Refusal
from tests.rules.table import morrow, twilight


def failed_surgery():
    t = twilight()
    t.hit(20, "left_leg")
    t.treat("minor", roll=20)
    t.wait(2)
    return t


@pytest.mark.parametrize(
    "lose",
    [
        lambda t: t.hit(1, "left_arm", who=t.doc),
        lambda t: (t.rule("freeze", True, who=t.doc), t.rule("freeze", False, who=t.doc)),
        lambda t: (t.rule("freeze", True), t.rule("freeze", False)),
    ],
)
def test_a_failed_surgery_counts_as_abandoned_however_it_is_lost(lose):
    t = failed_surgery()
    lose(t)
    assert not t.under_way()
    with t.refused("may try again in 29 min"):
        t.treat("minor")


@pytest.mark.parametrize(
    "lose",
    [
        lambda t: t.hit(1, "left_leg"),
        lambda t: t.rule("stop_treatments"),
        lambda t: t.rule("stop_treatments", who=t.doc),
    ],
)
def test_a_new_hit_there_or_the_referee_allows_a_fresh_roll(lose):
    t = failed_surgery()
    lose(t)
    t.treat("minor", roll=2)
    assert t.under_way()


def test_a_good_roll_that_is_lost_may_be_made_again_at_once():
    t = twilight()
    t.hit(20, "left_leg")
    t.treat("minor", roll=2)
    t.hit(1, "left_arm", who=t.doc)
    t.treat("minor", roll=2)
    assert t.under_way()


def test_a_slow_dressing_is_not_shed_by_starting_surgery():
    t = twilight()
    t.hit(20, "left_leg")
    t.treat("firstaid", roll=17)
    t.treat("minor", roll=2)
    t.rule("stop_treatments")
    t.wait()
    with t.refused("may try again in 59 rounds"):
        t.treat("firstaid")


def test_an_edit_does_not_end_a_treatment():
    t = morrow()
    t.hit(8, "left_leg")
    t.treat("medicine", roll=50)
    with pytest.raises(Refusal, match="would end a treatment under way"):
        t.edit(who=t.doc, body="bird")
