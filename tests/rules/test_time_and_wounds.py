"""C1–C4."""

import pytest

from bot import limits
from bot.rules.dice.expressions import parse
from bot.rules.model.events import Died, Hit
from bot.rules.referee import hits
from bot.rules.time import rounds
from tests.rules.table import MORROW_DAY, morrow, twilight

either = pytest.mark.parametrize("table", [morrow, twilight])


@pytest.mark.parametrize(("table", "seconds", "turn"), [(morrow, 12, 25), (twilight, 5, 6)])
def test_c1_rounds_and_turns(table, seconds, turn):
    rules = table().rules
    assert (rules.round_seconds, rules.turn) == (seconds, turn)
    assert [rules.rounds(span) for span in (1, seconds, seconds + 1)] == [1, 1, 2]


def test_c1_every_n_rounds_first_falls_n_rounds_after_it_starts():
    t = morrow()
    t.wait(10)
    t.hit(6, "left_leg")
    assert t.lost_after(24, 1, 24, 1) == [6, 7, 7, 8]
    assert t.game.elapsed == 60


def test_c1_an_advance_can_stop_early_with_everyone_at_that_round():
    t = morrow()
    t.hit(4, "left_leg", who=t.doc)
    t.hit(7, "chest", "slashing")
    rounds.advance(t.ctx, 1000, lambda touched: t.pat in touched)
    assert (t.game.elapsed, t.lost, t.status(t.doc)["blood_lost"]) == (25, 21, 5)
    assert t.pat.now == t.doc.now == 25


def test_c1_dice_fall_in_roster_order_whoever_is_on_a_line_with_whom():
    t = twilight()
    sam = t.colleague()
    t.bleed(5)
    for c in (t.doc, sam):
        t.hit(12, "head", who=c)
    t.drip("direct", donor=sam, medic=t.pat)
    t.wait(dice=[20, 1])
    assert [t.rules.unconscious(c) for c in (t.doc, sam)] == [True, False]


def test_c2_treatments_finish_before_bleeding():
    t = twilight()
    t.hit(10, "left_leg")
    t.wait(4)
    t.treat("firstaid", 10, modifier=-4)
    assert t.lost_after(2) == [0]


def test_c2_drips_deliver_before_deadlines_fall():
    t = morrow()
    t.bleed(60)
    t.treat("stabilize", 5)
    t.wait(15)
    t.drip("saline")
    t.wait(10)
    assert (t.lost, t.dies_in) == (55, 25)


def test_c2_bleeding_is_charged_before_deadlines_fall():
    t = morrow()
    t.hit(6, "head")
    t.wait(12)
    assert (t.lost, t.conditions & {"dead"}) == (78, {"dead"})
    assert [event.elapsed for event in t.events(Died)] == [12]


def test_c2_each_step_runs_for_everyone_before_the_next():
    t = morrow()
    t.hit(4, "left_leg", who=t.doc)
    t.hit(6, "left_leg")
    t.treat("medicine", 1, who=t.doc, medic=t.pat)
    t.wait(74)
    t.bleed(50)
    t.wait()
    assert ("unconscious" in t.conditions, t.doc.damage("left_leg")) == (True, 0)


def test_c2_deadlines_fall_before_natural_healing():
    t = morrow()
    t.hit(2, "left_leg")
    t.wait(7 * MORROW_DAY - 2)
    t.bleed(61)
    t.wait(2)
    assert ("dead" in t.conditions, t.damage("left_leg")) == (True, 2)


@either
def test_c3_each_hit_is_a_numbered_wound_and_they_add_up(table):
    t = table()
    t.hit(1, "chest")
    t.wait(2)
    t.hit(1, "left_leg")
    t.hit(2, "chest", "slashing", note="bayonet")
    assert (t.wounds("chest"), t.damage("chest")) == ({1: 1, 3: 2}, 3)
    wound = t.pat.health.parts["chest"].wounds[1]
    assert (wound.kind, wound.round, wound.note) == ("slashing", 3, "bayonet")


@either
@pytest.mark.parametrize(("location", "armor"), [("head", 4), ("chest", 3), ("abdomen", 3), ("left_arm", 1)])
def test_c3_armour_comes_off_first(table, location, armor):
    t = table({"armor": 1, "vest": 2, "helmet": 4})
    t.hit(armor, location)
    assert (t.pat.hurt, t.events(Hit)[0].wound) == (False, None)
    t.hit(armor + 1, location)
    t.hit(2, location, ignore_armor=True)
    assert t.wounds(location) == {1: 1, 2: 2}


def test_c3_armour_set_for_one_location_replaces_the_rest():
    t = morrow({"armor": 3, "plates": {"left_leg": 0}})
    t.hit(4, "left_leg")
    t.hit(4, "right_leg")
    assert (t.damage("left_leg"), t.damage("right_leg")) == (4, 1)


def test_c3_a_hit_rolls_its_location_and_its_dice():
    t = morrow()
    with t.rolling([12, 2, 3]):
        hits.hit(t.ctx, t.pat, parse("2d6+1"))
    assert (t.dice.thrown, t.damage("chest")) == ([20, 6, 6], 6)


@pytest.mark.parametrize(
    ("points", "left"), [(1, {1: 1, 2: 1, 3: 2}), (2, {1: 1, 3: 2}), (3, {1: 1, 3: 1}), (4, {1: 1}), (99, {})]
)
def test_c3_healing_takes_the_largest_then_the_oldest_and_spills_over(points, left):
    t = morrow()
    for size in (1, 2, 2):
        t.hit(size, "chest")
    t.rule("heal", points, "chest")
    assert t.wounds("chest") == left


@either
def test_c3_the_dead_do_not_bleed_heal_or_take_fluids(table):
    t = table()
    t.hit(10, "left_leg")
    t.bleed(15)
    t.drip("blood")
    t.rule("kill")
    t.hit(3, "right_leg")
    t.wait(200_000)
    assert (t.lost, t.damage("left_leg"), t.bleeding("left_leg"), t.pat.health.drip) == (15, 10, None, None)
    with t.refused("dead"):
        t.treat("firstaid", 1)
    with t.refused("dead"):
        t.drip("blood")


def test_c3_a_location_from_the_other_rule_set_is_refused():
    t = morrow()
    with t.refused("body"):
        t.hit(1, "body")


def test_c3_open_wounds_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "WOUNDS", 2)
    t = twilight()
    t.hit(1, "chest")
    t.hit(1, "chest", who=t.doc)
    with t.refused("at most 2"):
        t.hit(1)


def test_c4_conditions_lift_with_their_cause():
    t = morrow()
    t.hit(13, "head", "buffeting")
    assert t.conditions >= {"unconscious", "incapacitated"}
    t.rule("heal", 9, "head")
    assert (t.conditions, t.marks("head"), t.effects()) == (set(), set(), {})


def test_c4_a_maiming_outlasts_its_wound():
    t = morrow()
    t.hit(11, "left_arm", "crushing")
    t.rule("staunch", None)
    t.wait(12 * 7 * MORROW_DAY)
    assert (t.damage("left_arm"), t.marks("left_arm")) == (0, {"maimed"})
