"""T1–T3, T5, T9 and T10."""

import pytest

from bot.rules.model.conditions import Dose
from bot.rules.model.events import ConRoll, Hit
from bot.rules.sets.catalog import RULE_SETS
from tests.rules.table import TWILIGHT_DAY, TWILIGHT_HOUR, morrow, twilight

TENS = {"con": 10, "strength": 10, "agl": 10, "edu": 10}  # levels begin at 10, 20, 40 and 80


def abilities(t):
    return tuple(t.status()["abilities"][name] for name in ("str", "agl", "con", "edu"))


def out(t):
    return "unconscious" in t.conditions


@pytest.mark.parametrize(
    ("points", "level", "rate"),
    [
        (0, "none", None),
        (1, "scratch", None),
        (4, "scratch", None),
        (5, "slight", None),
        (9, "slight", None),
        (10, "serious", "1/6"),
        (19, "serious", "1/6"),
        (20, "critical", "1/3"),
        (39, "critical", "1/3"),
        (40, "amputation", "1/1"),
    ],
)
def test_t1_t5_levels_and_their_bleeding(points, level, rate):
    t = twilight()
    t.hit(points // 2, "left_leg")
    t.hit(points - points // 2, "left_leg", "slashing")
    assert (t.at("left_leg")["level"], t.bleeding("left_leg"), t.lost) == (level, rate, 0)


def test_t1_levels_go_by_normal_con():
    t = twilight()
    t.hit(10, "chest")
    t.hit(4, "left_leg")
    assert t.at("left_leg")["level"] == "scratch"


def test_t1_defaults():
    assert RULE_SETS["twilight"].average.con == 5
    t = twilight({"strength": None, "agl": None, "edu": None})
    assert (abilities(t), t.status()["move"], t.target("line", medic=t.pat)) == ((5, 5, 5, 5), 1, 5)


def test_t1_hit_location():
    t = twilight({"armor": 9, "helmet": 9})
    for face in range(1, 11):
        t.hit(1, dice=[face])
    faces = {"head": 1, "right_arm": 1, "left_arm": 1, "chest": 1, "abdomen": 2, "right_leg": 2, "left_leg": 2}
    assert [hit.location for hit in t.events(Hit)] == [place for place, count in faces.items() for _ in range(count)]
    assert t.dice.thrown == [10]


@pytest.mark.parametrize("location", [None, "head"])
def test_t1_concussion_goes_to_the_body_and_never_bleeds(location):
    t = twilight({"armor": 1, "vest": 5})
    t.hit(21, location, "buffeting")
    assert (t.damage("body"), t.bleeding("body"), t.at("chest")["level"], t.dies_in) == (20, None, "none", None)


@pytest.mark.parametrize(
    ("wounds", "expected", "move"),
    [
        ({"head": 39}, (10, 10, 10, 10), 1),
        ({"chest": 19, "abdomen": 19, "body": 19}, (10, 10, 10, 10), 1),
        ({"chest": 20}, (5, 5, 5, 5), 1),
        ({"body": 40}, (5, 5, 5, 5), 1),
        ({"abdomen": 20}, (9, 9, 9, 9), 1),
        ({"abdomen": 80}, (9, 9, 9, 9), 1),
        ({"left_arm": 1}, (10, 9, 10, 10), 1),
        ({"left_arm": 10}, (9, 9, 10, 10), 1),
        ({"left_arm": 20}, (5, 9, 10, 10), 1),
        ({"left_arm": 20, "right_arm": 40}, (2, 8, 10, 10), 1),
        ({"left_arm": 10, "abdomen": 20, "chest": 20}, (4, 4, 5, 5), 1),
        ({"chest": 20, "body": 20}, (3, 3, 3, 3), 1),
        ({"left_leg": 9}, (10, 10, 10, 10), 0.75),
        ({"right_leg": 10}, (10, 10, 10, 10), 0.5),
        ({"left_leg": 20}, (10, 10, 10, 10), 0.25),
        ({"left_leg": 40, "right_leg": 1}, (10, 10, 10, 10), 0.1875),
        ({"left_leg": 80, "right_leg": 80}, (10, 10, 10, 10), 0.0625),
    ],
)
def test_t2_penalties(wounds, expected, move):
    t = twilight(TENS)
    for location, points in wounds.items():
        t.hit(points, location)
    assert (abilities(t), t.status()["move"]) == (expected, move)


def test_t2_an_ability_is_at_least_one():
    t = twilight({"strength": 1, "agl": 1})
    t.hit(10, "left_arm")
    assert abilities(t)[:2] == (1, 1)


@pytest.mark.parametrize(("location", "fatal"), [("head", 20), ("chest", 40), ("body", 40)])
def test_t2_death(location, fatal):
    t = twilight()
    t.hit(fatal - 1, location)
    assert "dead" not in t.conditions
    t.hit(1, location)
    assert t.conditions == {"dead"}


@pytest.mark.parametrize(
    ("location", "rolls"),
    [
        ("head", {4: [], 5: [20], 9: [20], 10: [6]}),
        ("chest", {9: [], 10: [20], 19: [20], 20: [6]}),
        ("body", {9: [], 10: [20], 19: [20], 20: [6]}),
        ("abdomen", {19: [], 20: [6], 40: [6, 4]}),
        ("right_arm", {19: [], 20: [20], 40: [20]}),
        ("left_leg", {19: [], 20: [20], 40: [20]}),
    ],
)
def test_t2_t3_which_levels_call_for_a_con_roll_and_which_knock_out(location, rolls):
    for points, thrown in rolls.items():
        t = twilight()
        t.hit(points, location)
        assert (t.dice.thrown, out(t)) == (thrown, 6 in thrown)


@pytest.mark.parametrize(("location", "points", "target"), [("head", 5, 10), ("chest", 10, 6)])
def test_t3_a_con_roll_is_average_on_current_con(location, points, target):
    t = twilight()
    t.hit(points, location, dice=[target])
    assert not out(t)
    t.hit(1, location, dice=[target + 1, 3])
    t.wait(2)
    assert out(t)
    t.wait()
    assert (out(t), t.dice.thrown) == (False, [])


def test_t3_the_unconscious_roll_at_each_boundary_once_their_time_is_up():
    t = twilight()
    t.hit(10, "head", dice=[2])
    t.wait()
    assert (out(t), t.dice.thrown) == (True, [])
    t.wait(2, dice=[11, 20])
    assert out(t)
    t.wait(dice=[10])
    assert not out(t)


def test_t3_a_second_blow_neither_shortens_nor_softens_the_first():
    t = twilight()
    t.hit(10, "head", dice=[4])
    t.hit(20, "left_leg", dice=[20, 1])
    t.wait(3)
    assert (out(t), t.dice.thrown) == (True, [])
    t.wait(dice=[20])
    assert out(t)


def test_t3_a_rise_in_level_triggers_it_and_steady_bleeding_does_not():
    t = twilight()
    t.hit(10, "left_leg")
    t.wait(59)
    assert not t.events(ConRoll)
    t.wait(60)
    assert len(t.events(ConRoll)) == 1
    t.wait(dice=[6])
    assert (t.lost, out(t)) == (20, True)


def test_t3_a_hit_elsewhere_triggers_nothing():
    t = twilight()
    t.hit(10, "chest")
    t.hit(1, "left_arm")
    assert t.dice.thrown == []


def test_t3_it_ends_early_once_no_location_triggers_either():
    t = twilight()
    t.hit(10, "head", dice=[6])
    t.rule("heal", 5, "head")
    assert out(t)
    t.rule("heal", 1, "head")
    assert not out(t)


def test_t5_lost_blood_counts_toward_the_chests_level_but_not_its_bleeding():
    t = twilight()
    t.hit(9, "chest")
    t.hit(10, "left_leg")
    assert t.lost_after(5, 1, 60) == [0, 1, 11]
    assert (t.at("chest")["level"], t.damage("chest"), t.bleeding("chest")) == ("critical", 9, None)
    assert (abilities(t), t.dies_in) == ((3, 3, 3, 3), 120)


@pytest.mark.parametrize(("points", "rate"), [(10, None), (20, "1/36"), (40, "1/6")])
def test_t5_dressed_rates(points, rate):
    t = twilight()
    t.hit(points, "left_leg")
    t.treat("firstaid", 8)
    t.wait(12)
    assert t.bleeding("left_leg") == rate


@pytest.mark.parametrize(("second", "wait"), [(1, 2), (10, 3)])
def test_t5_only_a_change_of_rate_restarts_the_count(second, wait):
    t = twilight()
    t.hit(10, "left_leg")
    t.wait(4)
    t.hit(second, "left_leg")
    assert t.lost_after(wait - 1, 1) == [0, 1]


def test_t5_a_new_hit_there_undoes_what_stopped_it():
    t = twilight()
    t.hit(10, "left_leg")
    t.rule("staunch", None)
    t.hit(1, "right_leg")
    assert t.bleeding("left_leg") is None
    t.hit(1, "left_leg")
    assert t.bleeding("left_leg") == "1/6"


def test_t5_only_a_rise_in_its_own_wounds_undoes_what_stopped_it():
    t = twilight()
    t.hit(18, "chest")
    t.rule("staunch", None)
    t.bleed(2)
    assert t.bleeding("chest") is None
    t.bleed(0)
    t.rule("wake")
    t.treat("painkiller")
    t.rule("set_activity", "heavy")
    t.wait(11)
    assert t.bleeding("chest") is None
    t.wait()
    assert t.bleeding("chest") == "1/3"


def dosed(activity):
    t = twilight(TENS)
    t.hit(3, "left_arm")
    t.treat("painkiller")
    t.rule("set_activity", activity)
    return t


def test_t9_painkillers_lift_penalties_for_four_hours():
    t = twilight(TENS)
    for location in ("body", "left_arm", "left_leg"):
        t.hit(20, location)
    t.rule("staunch", None)
    t.treat("painkiller")
    with t.refused("just had a dose"):
        t.treat("painkiller")
    t.wait(4 * TWILIGHT_HOUR - 1)
    assert (abilities(t), t.status()["move"]) == ((10, 10, 10, 10), 1)
    t.wait()
    assert (abilities(t), t.status()["move"]) == ((3, 5, 5, 5), 0.25)


@pytest.mark.parametrize(("activity", "every"), [("heavy", 6), ("moving", 120)])
def test_t9_work_costs_a_point_and_rest_pauses_the_count(activity, every):
    t = dosed(activity)
    t.wait(2 * every - 2)
    t.rule("set_activity", "resting")
    t.wait(500)
    t.rule("set_activity", activity)
    t.wait()
    assert t.damage("left_arm") == 4
    t.wait()
    assert t.damage("left_arm") == 5


def test_t9_the_point_goes_to_the_largest_wound_of_the_most_damaged_location():
    t = dosed("heavy")
    for points in (1, 2, 1):
        t.hit(points, "left_leg")
    t.wait(6)
    assert (t.wounds("left_arm"), t.wounds("left_leg")) == ({1: 3}, {2: 1, 3: 3, 4: 1})


def test_t9_work_is_free_without_a_dose_or_without_a_wound():
    t = twilight()
    t.hit(3, "left_arm")
    t.rule("set_activity", "heavy")
    t.bleed(3, who=t.doc)
    t.treat("painkiller", who=t.doc)
    t.rule("set_activity", "heavy", who=t.doc)
    t.wait(60)
    assert (t.damage("left_arm"), t.doc.wounded) == (3, False)


def test_t9_falling_unconscious_or_the_dose_ending_means_rest():
    t = dosed("heavy")
    t.hit(10, "head", dice=[20, 1])
    with t.refused("unconscious"):
        t.rule("set_activity", "moving")
    t.wait(60)
    assert (t.pat.condition(Dose).activity, t.damage("head")) == ("resting", 10)
    t = dosed("moving")
    t.edit(con=50)
    t.wait(5 * TWILIGHT_HOUR)
    assert (t.pat.condition(Dose), t.damage("left_arm")) == (None, 3 + 24)


def test_t9_activity_is_not_morrows():
    t = morrow()
    with t.refused("has no /activity"):
        t.rule("set_activity", "heavy")


def test_t9_a_paused_count_ends_with_its_dose():
    t = dosed("heavy")
    t.wait(5)
    t.rule("set_activity", "resting")
    t.wait(4 * TWILIGHT_HOUR)
    t.treat("painkiller")
    t.rule("set_activity", "heavy")
    t.wait(5)
    assert t.damage("left_arm") == 3


def test_t10_a_point_a_day_in_each_location_and_of_blood():
    t = twilight(facility="hospital")
    t.hit(7, "left_arm")
    t.hit(2, "body")
    t.bleed(4)
    for span, left in ((TWILIGHT_DAY - 1, (7, 2, 4)), (1, (6, 1, 3)), (2 * TWILIGHT_DAY, (4, 0, 1))):
        t.wait(span)
        assert (t.damage("left_arm"), t.damage("body"), t.lost) == left


def test_t10_amputation_level_does_not_heal_without_its_surgery():
    t = twilight()
    t.hit(40, "left_leg")
    t.hit(39, "right_leg")
    t.rule("staunch", None)
    t.wait(3 * TWILIGHT_DAY)
    assert (t.damage("left_leg"), t.damage("right_leg")) == (40, 36)


def test_t10_the_count_starts_when_surgery_stops_the_bleeding_not_when_it_pauses_it():
    t = twilight()
    t.hit(20, "left_leg")
    t.treat("minor", 1)
    t.wait(360 + TWILIGHT_DAY - 1)
    assert t.damage("left_leg") == 20
    t.wait()
    assert t.damage("left_leg") == 19
