"""M10–M13."""

import pytest

from bot.rules.model.events import Hit, Treated
from tests.rules.table import MORROW_DAY, morrow


def hurt(points=4, location="left_leg", kind="impaling", **medic):
    t = morrow(medic=medic)
    t.hit(points, location, kind)
    return t


def in_shock(lost, facility="field", **medic):
    t = morrow(medic=medic, facility=facility)
    t.bleed(lost)
    return t


@pytest.mark.parametrize(
    ("skill", "grades"),
    [
        (60, {3: "critical", 4: "special", 12: "special", 13: "success", 60: "success", 61: "failure"}),
        (61, {4: "critical", 5: "special", 13: "special", 14: "success"}),
        (0, {1: "success", 5: "success", 6: "failure"}),
        (200, {10: "critical", 40: "special", 95: "success", 96: "failure", 100: "failure"}),
    ],
)
def test_m10_grades(skill, grades):
    for face, grade in grades.items():
        t = hurt(first_aid=skill)
        t.treat("firstaid", dice=[face])
        assert (t.dice.thrown[0], t.events(Treated)[0].throw.grade) == (100, grade)


def test_m10_untrained():
    t = hurt(first_aid=None, medicine=None, surgery=None)
    t.bleed(55)
    assert [t.target(kind) for kind in ("firstaid", "medicine", "stabilize")] == [30, 5, 15]


@pytest.mark.parametrize(("lost", "target"), [(12, 71), (13, 61), (18, 61), (19, 36), (24, 36)])
def test_m10_m9_the_medics_own_blood_loss(lost, target):
    t = hurt(first_aid=71)
    t.bleed(lost, who=t.doc)
    assert t.target("firstaid") == target


def test_m10_m8_modifiers_then_each_halving_then_round_up():
    t = hurt(7, "chest")
    t.hit(3, "head", "buffeting", who=t.doc)
    t.bleed(13, who=t.doc)
    assert t.target("firstaid", modifier=5) == 17  # (70 + 5 − 10) / 4
    t.game.settings.one_point_left = False
    assert t.target("firstaid", modifier=5) == 33


@pytest.mark.parametrize(
    ("harm", "on_others", "on_self"),
    [
        (lambda t: t.hit(5, "chest", "buffeting", who=t.doc), "", ""),
        (lambda t: t.hit(9, "right_leg", "buffeting", who=t.doc), "", "firstaid medkit"),
        (lambda t: t.bleed(25, who=t.doc), "medkit", "medkit"),
        (lambda t: [t.hit(3, arm, who=t.doc) for arm in ("left_arm", "right_arm")], "medkit", "medkit"),
        (lambda t: t.hit(3, "left_arm", who=t.doc), *["firstaid medicine medkit line"] * 2),
        (lambda t: t.hit(4, "abdomen", who=t.doc), *["firstaid medicine medkit line"] * 2),
    ],
)
@pytest.mark.parametrize("kind", ["firstaid", "medicine", "medkit", "line"])
def test_m10_what_a_hurt_medic_may_do(harm, on_others, on_self, kind):
    for own, allowed in ((False, on_others), (True, on_self)):
        t = hurt()
        t.hit(1, "left_leg", who=t.doc)
        harm(t)
        patient = t.doc if own else t.pat
        if kind in allowed.split():
            t.treat(kind, 1, "left_leg", who=patient)
            assert t.events(Treated)
        else:
            with t.refused("Doc"):
                t.treat(kind, 1, "left_leg", who=patient)


def test_m10_a_maimed_arm_stays_useless_once_its_wound_has_healed():
    t = morrow(medic={"mass": 500})
    t.hit(9, "left_arm", "crushing", who=t.doc)
    t.rule("staunch", None, who=t.doc)
    t.wait(70 * MORROW_DAY)
    t.hit(3, "right_arm", who=t.doc)
    t.hit(1, "chest")
    with t.refused("neither arm"):
        t.treat("firstaid")


@pytest.mark.parametrize(
    ("kind", "roll", "dice", "healed"),
    [
        ("firstaid", 70, [2], 2),
        ("firstaid", 14, [2, 3], 5),
        ("firstaid", 4, [1], 4),
        ("firstaid", 71, [], 0),
        ("medicine", 60, [1, 2], 3),
        ("medicine", 12, [2], 5),
        ("medicine", 3, [], 6),
        ("medicine", 61, [], 0),
    ],
)
def test_m11_what_each_grade_heals(kind, roll, dice, healed):
    t = hurt(9)
    t.treat(kind, roll, dice=dice)
    assert t.dice.thrown == [3] * len(dice)
    if kind == "medicine" and healed:
        t.wait(74)
        assert t.damage("left_leg") == 9
        t.wait()
    assert (t.damage("left_leg"), t.pat.health.treatments) == (9 - healed, [])


@pytest.mark.parametrize(
    ("points", "location", "target"),
    [(6, "head", 35), (7, "chest", 35), (6, "abdomen", 35), (6, "chest", 70), (6, "left_leg", 70)],
)
def test_m11_only_first_aid_is_halved_on_a_bleeding_head_or_torso(points, location, target):
    t = hurt(points, location)
    assert (t.target("firstaid"), t.target("medicine")) == (target, 60)


def test_m11_first_aid_heals_a_location_and_medicine_one_wound():
    t = hurt(2)
    t.hit(3, "left_leg")
    t.treat("medicine", 1)
    t.wait(75)
    assert t.wounds("left_leg") == {1: 2}
    t.hit(3, "left_leg")
    t.treat("firstaid", 1)
    assert t.wounds("left_leg") == {1: 1}


def test_m11_first_aid_marks_every_wound_and_heals_only_the_unmarked():
    t = hurt(3)
    t.hit(2, "left_leg")
    t.treat("firstaid", 70)
    with t.refused("all that first aid can do"):
        t.treat("firstaid")
    t.hit(1, "left_leg")
    t.treat("firstaid", 1)
    assert t.wounds("left_leg") == {1: 2, 2: 2}


def test_m11_first_aid_only_stops_the_bleeding_of_an_m7_wound():
    t = hurt(12)
    t.treat("firstaid", 1)
    assert (t.damage("left_leg"), t.bleeding("left_leg")) == (12, None)
    with t.refused():
        t.treat("firstaid")


def test_m11_medicine_succeeds_once_per_wound_per_day():
    t = hurt(9)
    t.treat("medicine", 60)
    t.wait(MORROW_DAY - 1)
    with t.refused("within the last day"):
        t.treat("medicine")
    t.wait()
    t.treat("medicine", 60)
    t.wait(75)
    assert t.damage("left_leg") == 5


@pytest.mark.parametrize("kind", ["medicine", "medkit"])
def test_m11_m12_the_wound_named_or_else_the_largest_that_it_can_help(kind):
    t = hurt(1)
    for points in (7, 9, 8):
        t.hit(points, "left_leg", "buffeting")
    for wound in (1, None, None, None):
        t.treat(kind, 60, wound=wound)
        t.wait(75)
    assert [event.wound for event in t.events(Treated)] == [1, 3, 4, 2]
    with t.refused("no open wound number 1"):
        t.treat(kind, wound=1)
    with t.refused("left leg"):
        t.treat(kind, location="head", wound=2)


@pytest.mark.parametrize(("roll", "healed"), [(1, 5), (75, 5), (76, 4), (100, 4)])
def test_m12_the_med_kit_heals_four_or_five_and_no_blood(roll, healed):
    t = hurt(9)
    t.treat("medkit", roll)
    assert (t.damage("left_leg"), t.lost) == (9 - healed, 9)


def test_m12_the_med_kit_adds_to_earlier_care_and_only_medicine_follows_it():
    t = hurt(11)
    t.treat("firstaid", 70)
    t.treat("medkit", 99)
    t.hit(9, "right_leg")
    t.treat("medkit", 99)
    for kind in ("firstaid", "medkit"):
        with t.refused():
            t.treat(kind)
    t.treat("medicine", 60)
    t.wait(75)
    assert (t.damage("left_leg"), t.damage("right_leg")) == (4, 5)


@pytest.mark.parametrize(
    ("points", "after", "maimed"), [(15, 0, False), (16, 0, True), (15, MORROW_DAY, False), (15, MORROW_DAY + 1, True)]
)
def test_m12_the_med_kit_lifts_a_maiming_within_a_day(points, after, maimed):
    t = hurt(points, kind="crushing")
    t.rule("staunch", None)
    t.wait(after)
    t.treat("medkit", 99)
    assert ("maimed" in t.marks("left_leg")) == maimed


@pytest.mark.parametrize(
    ("order", "after", "maimed"),
    [
        (("medkit", "medicine"), 0, False),
        (("medicine", "medkit"), 0, False),
        (("medkit", "medicine"), MORROW_DAY + 1, True),
    ],
)
def test_m12_the_med_kit_with_medicine_lifts_a_maiming(order, after, maimed):
    t = hurt(18, kind="crushing")
    t.rule("staunch", None)
    t.wait(after)
    for kind in order:
        assert "maimed" in t.marks("left_leg")
        t.treat(kind, 1)
        t.wait(75)
    assert ("maimed" in t.marks("left_leg")) == maimed


@pytest.mark.parametrize(("points", "dies_in"), [(17, None), (18, 1)])
def test_m12_the_med_kit_lifts_a_coming_death(points, dies_in):
    t = hurt(points, "chest")
    t.treat("medkit", 75)
    assert t.dies_in == dies_in


def test_m12_each_mortal_wound_needs_the_med_kit():
    t = hurt(13, "chest")
    t.hit(13, "chest")
    t.treat("medkit", 99)
    assert t.dies_in == 1
    t.treat("medkit", 99)
    assert t.dies_in is None


@pytest.mark.parametrize(
    ("location", "points", "size"),
    [("chest", 3, "minor"), ("chest", 4, "major"), ("head", 2, "minor"), ("head", 3, "major")],
)
def test_m12_major_from_half_the_points(location, points, size):
    t = hurt(points, location)
    t.treat("medkit")
    assert t.events(Hit)[0].seriousness == size
    assert f"of a {size} wound" in t.events(Treated)[0].outcome


def test_m12_a_maiming_lasts_when_it_was_rest_that_took_the_wound_below():
    t = hurt(16, kind="crushing")
    t.treat("medkit", 99)
    t.wait(7 * MORROW_DAY)
    t.treat("medicine", 1)
    t.wait(75)
    assert (t.damage("left_leg"), "maimed" in t.marks("left_leg")) == (5, True)


@pytest.mark.parametrize(
    ("first_aid", "medicine", "surgery", "target"), [(71, 60, 30, 36), (20, 90, 30, 45), (70, 60, 50, 50)]
)
def test_m13_the_roll(first_aid, medicine, surgery, target):
    assert in_shock(55, first_aid=first_aid, medicine=medicine, surgery=surgery).target("stabilize") == target


@pytest.mark.parametrize("stabilised_first", [True, False])
def test_m13_it_takes_both_stabilising_and_volume_in_either_order(stabilised_first):
    t = in_shock(55)
    steps = [lambda: t.treat("stabilize", 50), lambda: (t.drip("saline"), t.wait(10))]
    for step in steps if stabilised_first else reversed(steps):
        assert "dying" in t.conditions
        step()
    assert (t.lost, t.conditions) == (50, set())


@pytest.mark.parametrize(("roll", "dies_in"), [(50, 25), (51, 15)])
def test_m13_each_unit_restarts_the_count_only_for_the_stabilised(roll, dies_in):
    t = in_shock(56)
    t.treat("stabilize", roll)
    assert t.dies_in == 25
    t.drip("saline")
    t.wait(10)
    assert (t.lost, t.dies_in) == (51, dies_in)


def test_m13_being_stabilised_ends_with_a_new_wound():
    t = in_shock(55)
    t.treat("stabilize", 50)
    with t.refused("already stabilised"):
        t.treat("stabilize")
    t.hit(1, "left_leg", "buffeting")
    t.drip("saline")
    t.wait(10)
    assert t.dies_in == 15


def test_m13_being_stabilised_ends_with_the_deadline():
    t = in_shock(55)
    t.treat("stabilize", 50)
    t.bleed(50)
    t.bleed(55)
    t.drip("saline")
    assert t.dies_in == 25


def test_m13_past_60_it_takes_surgery_and_a_hospital():
    t = in_shock(61)
    with t.refused("hospital"):
        t.treat("stabilize")
    t = in_shock(61, "hospital", surgery=None)
    with t.refused("Only Surgery"):
        t.treat("stabilize")
    assert in_shock(61, "hospital", surgery=10).target("stabilize") == 10


@pytest.mark.parametrize(
    ("rescue", "saved"),
    [
        (lambda t: t.treat("stabilize", 50), True),
        (lambda t: t.treat("stabilize", 51), False),
        (lambda t: t.rule("med_berth", 90), True),
        (lambda t: t.rule("med_berth", 91), False),
    ],
)
def test_m13_a_rescue_stops_all_bleeding_transfuses_and_ends_both_deadlines(rescue, saved):
    t = morrow({"mass": 126}, facility="hospital")  # 101 Blood Points
    t.hit(7, "chest")
    t.hit(6, "left_leg")
    t.bleed(70)
    rescue(t)
    assert (t.pat.health.lost, t.dies_in, t.pat.bleeding) == ((50, None, False) if saved else (70, 2, True))


def test_m13_the_med_berth_works_whenever_the_long_deadline_runs():
    t = in_shock(50)
    with t.refused("not dying"):
        t.rule("med_berth", 1)
    t.bleed(51)
    with t.refused("100"):
        t.rule("med_berth", 101)
    t.rule("med_berth", None)
    assert (t.dice.thrown, t.dies_in) == ([100], None)
