"""T4, T6 and T7."""

import pytest

from bot.rules.model.events import Treated
from bot.rules.treatment import treating
from tests.rules.table import TWILIGHT_DAY, TWILIGHT_HOUR, twilight


def hurt(points, location="left_leg", facility="hospital", **medic):
    t = twilight(medic=medic, facility=facility)
    t.hit(points, location)
    return t


def finish(t):
    """Wait for the treatment under way, and return how long it took."""
    took = t.events(Treated)[-1].rounds
    t.wait(took - 1)
    assert t.pat.health.treatments
    t.wait()
    assert not t.pat.health.treatments
    return took


@pytest.mark.parametrize(
    ("kind", "points", "location", "target"),
    [
        ("firstaid", 10, "left_leg", 32),
        ("firstaid", 20, "left_leg", 16),
        ("firstaid", 40, "left_leg", 8),
        ("minor", 20, "left_leg", 14),
        ("amputate", 40, "left_leg", 14),
        ("mortal", 40, "abdomen", 7),
        ("restore", 40, "left_leg", 3),
    ],
)
def test_t4_t6_t7_the_difficulty_of_each_task(kind, points, location, target):
    assert hurt(points, location).target(kind) == target


def test_t4_an_asset_is_skill_plus_current_edu_plus_the_modifier():
    t = hurt(20)
    t.hit(12, "body", who=t.doc)
    assert (t.target("firstaid"), t.target("minor"), t.target("firstaid", modifier=-2)) == (12, 10, 8)


@pytest.mark.parametrize(
    ("asset", "grades"),
    [
        (6, {2: "critical", 3: "success", 12: "success", 13: "failure"}),
        (4, {17: "failure", 18: "fumble"}),
        (0, {1: "success", 2: "failure"}),
        (15, {19: "critical", 20: "failure"}),
    ],
)
def test_t4_grades(asset, grades):
    for face, grade in grades.items():
        t = hurt(20)
        t.treat("firstaid", modifier=asset - 8, dice=[face])
        assert (t.dice.thrown[0], t.events(Treated)[0].throw.grade) == (20, grade)


@pytest.mark.parametrize(("points", "target"), [(10, 14), (20, 7), (40, 3)])
def test_t4_trauma_aid_at_skill_0_is_a_step_harder(points, target):
    assert hurt(points, first_aid=0, edu=7).target("firstaid") == target


def test_t4_surgery_needs_skill_and_another_patient():
    t = hurt(20, surgery=0)
    with t.refused("at least 1"):
        t.treat("minor")
    t.edit(surgery=5)
    with t.refused("themself"):
        t.treat("minor", medic=t.pat)


def test_t6_only_a_serious_wound_may_be_dressed_on_current_agl():
    t = hurt(10, first_aid=0, agl=9)
    t.hit(1, "left_arm", who=t.doc)
    assert t.target("firstaid") == 16
    assert hurt(20, first_aid=0, agl=9).target("firstaid") == 5


@pytest.mark.parametrize(
    ("points", "modifier", "roll", "takes", "rate"),
    [
        (10, -4, 6, 1, None),
        (10, -4, 7, 2, None),
        (10, -4, 17, 10, None),
        (10, -6, 18, 10, None),
        (20, 0, 6, 12, None),
        (20, 0, 7, 12, "1/36"),
        (20, 0, 17, 60, "1/36"),
        (20, -4, 18, 60, "1/36"),
        (40, 4, 2, 12, "1/6"),
        (40, 0, 8, 12, "1/6"),
        (40, 0, 9, 12, "1/1"),
        (40, 0, 18, 12, "1/1"),
    ],
)
def test_t6_outcomes(points, modifier, roll, takes, rate):
    t = hurt(points)
    t.treat("firstaid", roll, modifier=modifier)
    assert (finish(t), t.bleeding("left_leg")) == (takes, rate)


def test_t6_bleeding_goes_on_until_it_is_done_and_it_is_done_once():
    t = hurt(20)
    t.treat("firstaid", 10)
    assert t.lost_after(12, 35, 1) == [3, 3, 4]
    with t.refused("already dressed"):
        t.treat("firstaid")


def test_t6_a_fumbled_serious_dressing_reopens():
    t = hurt(10)
    t.treat("firstaid", 18, modifier=-6, dice=[4])
    t.wait(13)
    assert (t.bleeding("left_leg"), t.dies_in) == (None, 1 + 39 * 6)
    t.wait()
    assert t.bleeding("left_leg") == "1/6"


def test_t6_a_fumbled_critical_dressing_harms_the_largest_wound_at_once():
    t = hurt(5)
    t.hit(15, "left_leg")
    t.treat("firstaid", 18, modifier=-4, dice=[6])
    assert t.wounds("left_leg") == {1: 5, 2: 21}


@pytest.mark.parametrize("instant", [False, True])
def test_t6_that_harm_can_kill(instant):
    t = hurt(39, "chest")
    t.game.settings.instant_treatment = instant
    t.treat("firstaid", 18, modifier=-4)
    assert (t.conditions, t.pat.health.treatments) == ({"dead"}, [])


def test_t6_the_chest_is_dressed_by_its_own_wounds():
    t = hurt(10, "chest")
    t.bleed(15)
    assert t.target("firstaid") == 32


def test_t7_haemostats_pause_all_bleeding_and_its_counts_and_a_failure_changes_nothing():
    t = hurt(20)
    t.hit(10, "left_arm")
    t.wait(2)
    t.treat("minor", 15)
    assert (t.bleeding("left_leg"), t.bleeding("left_arm")) == (None, None)
    assert (finish(t), t.lost, t.bleeding("left_leg")) == (360, 0, "1/3")
    assert t.lost_after(1, 2, 1) == [1, 1, 3]


def test_t7_the_counts_resume_when_surgery_is_broken_off():
    t = hurt(10)
    t.wait(4)
    t.treat("minor", 1)
    t.wait(100)
    treating.abandon(t.ctx, t.doc)
    assert t.lost_after(1, 1) == [0, 1]


def test_t7_a_wound_taken_during_surgery_is_paused_too():
    t = hurt(20)
    t.treat("minor", 1)
    t.wait(100)
    t.hit(10, "left_arm")
    assert t.lost_after(260 + 5, 1) == [0, 1]


@pytest.mark.parametrize(("hit_again", "lost"), [(False, 3), (True, 0)])
def test_t7_haemostats_last_four_hours_in_all_since_the_last_hit(hit_again, lost):
    t = hurt(40)
    for kind in ("amputate", "restore"):
        t.treat(kind, 20)
        finish(t)
    if hit_again:
        t.hit(1, "left_arm")
    t.treat("restore", 20)
    assert t.lost_after(1080, 3) == [0, lost]


@pytest.mark.parametrize(
    ("points", "location", "dying"), [(10, "head", False), (20, "left_leg", False), (40, "abdomen", True)]
)
def test_t7_minor_stops_a_bleed_and_no_deadline(points, location, dying):
    t = hurt(points, location, "field")
    t.treat("minor", 14)
    assert (finish(t), t.bleeding(location), t.damage(location)) == (360, None, points)
    assert ("dying" in t.conditions) == dying


@pytest.mark.parametrize(
    ("kind", "points", "location"),
    [
        ("minor", 40, "left_leg"),
        ("minor", 9, "left_leg"),
        ("amputate", 39, "left_leg"),
        ("amputate", 40, "abdomen"),
        ("restore", 39, "left_leg"),
        ("mortal", 39, "abdomen"),
        ("mortal", 40, "left_leg"),
    ],
)
def test_t7_a_procedure_that_does_not_fit_is_refused(kind, points, location):
    t = hurt(points, location)
    with t.refused("can do nothing"):
        t.treat(kind)


def without(*limbs):
    t = twilight()
    for limb in limbs:
        t.hit(40, limb)
        t.treat("amputate", 14)
        assert finish(t) == 360
    return t


def test_t7_a_lost_limbs_wounds_close_and_its_penalties_outlast_painkillers():
    t = without("left_arm", "left_leg")
    assert (t.damage("left_leg"), t.marks("left_leg"), t.dies_in) == (0, {"amputated"}, None)
    t.hit(5, "right_leg")
    t.treat("painkiller")
    assert (t.status()["abilities"], t.status()["move"]) == ({"str": 3, "agl": 5, "con": 5, "edu": 5}, 0.25)


def test_t7_two_lost_legs_mean_no_movement():
    assert without("left_leg", "right_leg").status()["move"] == 0


def test_t7_a_hit_on_a_lost_limb_is_rolled_again_or_refused():
    t = without("left_leg")
    t.hit(1, dice=[9, 10, 4])
    assert t.damage("chest") == 1
    with t.refused("lost that left leg"):
        t.hit(1, "left_leg")


def test_t7_a_limb_that_the_referee_has_since_healed_is_not_amputated():
    t = hurt(40)
    t.treat("amputate", 1)
    t.rule("heal", 20, None)
    assert (t.pat.health.treatments, t.marks("left_leg"), t.damage("left_leg")) == ([], set(), 20)


def test_t7_a_restored_limb_heals_weekly_until_it_is_only_critical():
    t = hurt(41, facility="field")
    with t.refused("hospital"):
        t.treat("restore")
    t.pat.facility = "hospital"
    t.treat("restore", 3)
    assert (finish(t), t.dies_in, t.marks("left_leg")) == (2 * TWILIGHT_HOUR, None, set())
    for span, left in ((7 * TWILIGHT_DAY - 1, 41), (1, 40), (7 * TWILIGHT_DAY, 39), (TWILIGHT_DAY, 38)):
        t.wait(span)
        assert t.damage("left_leg") == left


def test_t7_a_mortal_wound_kills_in_1d4_days_and_a_limb_in_seven():
    t = twilight()
    t.hit(40, "left_leg")
    t.rule("staunch", None)
    t.wait(10)
    t.hit(1, "left_leg")
    t.rule("staunch", None)
    assert t.dies_in == 7 * TWILIGHT_DAY - 10
    t.hit(40, "abdomen", dice=[1, 3])
    t.rule("staunch", None)
    t.wait(3 * TWILIGHT_DAY - 1)
    assert t.conditions == {"dying"}
    t.wait()
    assert t.conditions == {"dead"}


def test_t7_t10_mortal_surgery_ends_the_deadline_and_lets_it_heal():
    t = hurt(41, "abdomen", "field")
    t.treat("mortal", 7)
    assert (finish(t), t.dies_in, t.bleeding("abdomen")) == (2 * TWILIGHT_HOUR, None, None)
    t.wait(TWILIGHT_DAY)
    assert t.damage("abdomen") == 40


def test_t7_with_no_procedure_named_the_most_urgent_is_chosen():
    t = twilight(instant_treatment=True)
    for points, location in ((10, "left_arm"), (40, "right_leg"), (40, "abdomen")):
        t.hit(points, location)
        t.rule("staunch", location)
    t.hit(40, "left_leg")
    t.hit(1, "left_arm")
    for _ in range(4):
        t.treat("surgery", 1)
    assert [event.location for event in t.events(Treated)] == ["left_leg", "left_arm", "abdomen", "right_leg"]
    assert t.dies_in is None


@pytest.mark.parametrize(("extent", "target"), [(1, 6), (4, 6), (5, 3), (8, 3)])
@pytest.mark.parametrize("margin", [0, 1])
def test_t7_revive_rolls_for_its_difficulty(extent, target, margin):
    t = hurt(25, "head", surgery=8)
    t.treat("revive", target + margin, dice=[extent])
    assert (t.dice.thrown, finish(t)) == ([10], 2 * TWILIGHT_HOUR)
    assert t.conditions == ({"dead"} if margin else {"unconscious"})


@pytest.mark.parametrize("extent", [9, 10])
def test_t7_revive_may_have_no_chance_and_is_tried_once(extent):
    t = hurt(25, "head")
    t.treat("surgery", 1, dice=[extent])
    t.wait(2)
    with t.refused("only once"):
        t.treat("revive")
    t.wait(2 * TWILIGHT_HOUR)
    assert t.conditions == {"dead"}


def test_t7_revive_needs_a_hospital_a_death_by_wound_level_and_haste():
    t = hurt(25, "head", "field")
    with t.refused("hospital"):
        t.treat("revive")
    t.game.settings.facility = "hospital"
    t.wait(60)
    assert t.target("revive") == 3
    t.wait()
    with t.refused("within 60"):
        t.treat("revive")
    t.rule("reset")
    t.rule("kill")
    with t.refused("wound's level"):
        t.treat("revive")


@pytest.mark.parametrize(("chest", "left", "lost"), [(35, 35, 4), (45, 39, 0)])
def test_t7_revive_leaves_each_fatal_location_one_short_blood_first(chest, left, lost):
    t = hurt(20)
    t.bleed(9)
    t.hit(chest, "chest")
    t.hit(30, "head")
    t.treat("revive", 1)
    finish(t)
    assert (t.damage("chest"), t.lost, t.damage("head"), t.damage("left_leg")) == (left, lost, 19, 20)
    assert (t.conditions, t.pat.bleed_rates) == ({"unconscious"}, [])
