"""M1–M9 and M15."""

import pytest

from bot.rules.model.events import Hit
from bot.rules.sets.catalog import RULE_SETS
from tests.rules.table import MORROW_DAY, morrow

WEEK = 7 * MORROW_DAY


@pytest.mark.parametrize(
    ("con", "siz", "base"),
    [
        (1, 1, 2),
        (6, 6, 2),
        (6, 7, 3),
        (9, 9, 3),
        (9, 10, 4),
        (12, 13, 5),
        (18, 18, 6),
        (19, 18, 7),
        (21, 21, 7),
        (22, 21, 8),
        (100, 100, 34),
    ],
)
def test_m1_hit_points(con, siz, base):
    found = {place: spot["points"] for place, spot in morrow({"con": con, "siz": siz}).status()["locations"].items()}
    plain = dict.fromkeys(("head", "abdomen", "left_leg", "right_leg"), base)
    assert found == plain | {"chest": base + 1, "left_arm": base - 1, "right_arm": base - 1}


@pytest.mark.parametrize(
    ("mass", "siz", "blood"),
    [
        (125, 1, 100),
        (30, 1, 24),
        (1, 1, 1),
        (0.1, 1, 1),
        (83, 1, 66),
        (82, 1, 66),
        (None, 8, 40),
        (None, 13, 62),
        (None, 16, 80),
    ],
)
def test_m2_blood_points(mass, siz, blood):
    assert morrow({"mass": mass, "siz": siz}).status()["blood_max"] == blood


def test_m2_an_average_npc():
    average = RULE_SETS["morrow"].average
    assert (average.con, average.siz) == (11, 13)


def test_m3_hit_location():
    t = morrow({"armor": 9, "helmet": 9})
    for face in range(1, 21):
        t.hit(1, dice=[face])
    faces = {"right_leg": 4, "left_leg": 4, "abdomen": 3, "chest": 1, "right_arm": 3, "left_arm": 3, "head": 2}
    assert [hit.location for hit in t.events(Hit)] == [place for place, count in faces.items() for _ in range(count)]
    assert t.dice.thrown == [20]


@pytest.mark.parametrize(
    ("kind", "points", "lost"),
    [
        ("impaling", 3, 3),
        ("slashing", 3, 6),
        ("crushing", 1, 0),
        ("crushing", 3, 1),
        ("crushing", 4, 2),
        ("buffeting", 5, 0),
    ],
)
def test_m4_blood_lost_at_once(kind, points, lost):
    t = morrow({"armor": 2})
    t.hit(points + 2, "chest", kind)
    assert t.lost == t.events(Hit)[0].blood == lost


@pytest.mark.parametrize(
    ("location", "points", "rate", "conditions"),
    [
        ("left_arm", 5, "1/25", set()),
        ("right_leg", 6, "1/25", set()),
        ("chest", 7, "7/25", {"prone"}),
        ("abdomen", 6, "6/25", {"prone"}),
        ("head", 6, "6/1", {"prone", "unconscious"}),
    ],
)
def test_m5_a_location_is_disabled_at_its_points(location, points, rate, conditions):
    t = morrow()
    t.hit(points - 1, location)
    assert ("disabled" in t.marks(location), t.bleeding(location), t.conditions) == (False, None, set())
    t.hit(1, location)
    assert (t.marks(location), t.bleeding(location), t.conditions) == ({"disabled"}, rate, conditions)


def test_m5_each_limb_bleeds_on_its_own_count():
    t = morrow()
    t.hit(6, "left_leg")
    t.wait(5)
    t.hit(8, "right_leg")
    assert t.lost_after(19, 1, 4, 1, 250) == [14, 15, 15, 16, 36]


@pytest.mark.parametrize(("location", "rate"), [("chest", "3/25"), ("head", "3/1"), ("left_leg", "1/25")])
def test_m5_buffeting_disables_but_never_bleeds(location, rate):
    t = morrow()
    t.hit(7, location, "buffeting")
    assert (t.marks(location), t.bleeding(location)) == ({"disabled"}, None)
    t.hit(3, location)
    assert t.bleeding(location) == rate


def test_m5_later_wound_keeps_the_count():
    t = morrow()
    t.hit(7, "chest")
    t.wait(20)
    t.hit(2, "chest")
    assert t.lost_after(4, 1, 25) == [9, 18, 27]


def test_m5_bleeding_stops_when_damage_drops_below_the_points():
    t = morrow()
    t.hit(8, "chest")
    t.rule("heal", 1, "chest")
    assert t.bleeding("chest") == "7/25"
    t.rule("heal", 1, "chest")
    assert t.bleeding("chest") is None
    t.hit(1, "chest", "buffeting")
    assert t.bleeding("chest") is None


@pytest.mark.parametrize(
    ("kind", "roll", "rate"),
    [
        ("firstaid", 35, None),
        ("firstaid", 36, "12/25"),
        ("medicine", 60, None),
        ("medicine", 61, "12/25"),
        ("medkit", 100, None),
    ],
)
def test_m5_treatment_stops_the_bleeding(kind, roll, rate):
    t = morrow()
    t.hit(12, "chest")
    t.treat(kind, roll)
    assert (t.bleeding("chest"), t.marks("chest")) == (rate, {"disabled"})


def test_m5_a_new_wound_starts_it_afresh_unless_buffeting():
    t = morrow()
    t.hit(7, "chest")
    t.wait(20)
    t.rule("staunch", None)
    t.hit(1, "chest", "buffeting")
    assert t.bleeding("chest") is None
    t.hit(1, "chest")
    assert t.lost_after(24, 1) == [8, 16]


@pytest.mark.parametrize("kind", ["crushing", "buffeting"])
def test_m6_one_hit_of_more_than_twice_the_points_incapacitates(kind):
    t = morrow({"con": 9, "siz": 9})  # 3 points in a leg
    t.hit(6, "left_leg", kind)
    t.hit(6, "left_leg", kind)
    assert "incapacitated" not in t.conditions
    t.hit(7, "right_leg", kind)
    assert "incapacitated" in t.conditions
    t.rule("heal", 1, "right_leg")
    assert "incapacitated" not in t.conditions


@pytest.mark.parametrize(("kind", "mark"), [("slashing", "maimed"), ("crushing", "maimed"), ("impaling", "perforated")])
def test_m7_a_limb(kind, mark):
    t = morrow({"mass": 500})
    t.hit(11, "left_leg", kind)
    t.hit(1, "left_leg", kind)
    assert (t.marks("left_leg"), t.bleeding("left_leg")) == ({"disabled"}, "1/25")
    t.hit(12, "right_leg", kind)
    assert (t.marks("right_leg"), t.bleeding("right_leg")) == ({"disabled", mark}, "6/25")
    assert ("incapacitated" in t.conditions) == (mark == "perforated")


@pytest.mark.parametrize(("kind", "left"), [("slashing", {"maimed"}), ("impaling", set())])
def test_m7_a_perforation_heals_and_a_maiming_lasts(kind, left):
    t = morrow()
    t.hit(12, "left_leg", kind)
    t.treat("medicine", 60)
    t.wait(75)
    assert (t.marks("left_leg"), t.conditions) == ({"disabled"} | left, set())


def test_m7_a_limb_bleeds_faster_only_while_the_wound_is_that_large():
    t = morrow()
    t.hit(12, "left_leg")
    t.rule("heal", 1, None)
    assert t.bleeding("left_leg") == "1/25"


@pytest.mark.parametrize(
    ("points", "kind", "dead"), [(11, "crushing", False), (12, "crushing", True), (40, "buffeting", False)]
)
def test_m7_the_head(points, kind, dead):
    t = morrow()
    t.hit(points, "head", kind)
    assert ("dead" in t.conditions) == dead


@pytest.mark.parametrize(("location", "points"), [("chest", 13), ("abdomen", 12)])
def test_m7_the_torso_dies_at_the_next_boundary(location, points):
    t = morrow()
    t.hit(points - 1, location)
    t.hit(points, location, "buffeting")
    assert "dying" not in t.conditions
    t.hit(points, location)
    t.treat("firstaid", 1)
    assert (t.conditions & {"dying", "dead", "unconscious"}, t.dies_in) == ({"dying"}, 1)
    t.wait()
    assert t.conditions & {"dying", "dead"} == {"dead"}


@pytest.mark.parametrize(
    ("location", "points", "halved"),
    [
        ("left_leg", 5, "movement"),
        ("left_arm", 4, "climbing"),
        ("head", 5, "noticing"),
        ("chest", 6, "STR"),
        ("abdomen", 5, "CON"),
    ],
)
def test_m8_one_point_left(location, points, halved):
    t = morrow()
    t.hit(points - 1, location)
    assert t.marks(location) == set()
    t.hit(1, location)
    assert t.marks(location) == {"one_point_left"}
    assert halved in " ".join(t.effects().values())
    t.game.settings.one_point_left = False
    assert t.marks(location) == set()


def test_m8_an_undamaged_location_of_one_point_is_not_hampered():
    t = morrow({"con": 3, "siz": 3})
    t.hit(1, "left_arm")
    t.rule("heal", 1, None)
    assert t.marks("left_arm") == set()


@pytest.mark.parametrize(
    ("lost", "band", "dies_in"),
    [
        (20, 0, None),
        (21, 21, None),
        (30, 21, None),
        (31, 31, None),
        (40, 31, None),
        (41, 41, None),
        (50, 41, None),
        (51, 51, 25),
        (60, 51, 25),
        (61, 61, 2),
        (99, 61, 2),
    ],
)
def test_m9_bands(lost, band, dies_in):
    t = morrow()
    t.bleed(lost)
    assert (t.status()["band"], t.dies_in) == (band, dies_in)
    assert t.conditions == ({"unconscious", "prone", "dying"} if dies_in else set())


@pytest.mark.parametrize(("lost", "band"), [(209, 0), (210, 21), (509, 41), (510, 51), (609, 51), (610, 61)])
def test_m9_the_percentage_is_rounded_down(lost, band):
    t = morrow({"mass": 1250})
    t.bleed(lost)
    assert (t.status()["band"], t.dies_in) == (band, {51: 25, 61: 2}.get(band))


def test_m9_death_comes_25_rounds_after_passing_50_even_with_the_bleeding_stopped():
    t = morrow()
    t.hit(6, "head")
    t.wait(8)
    t.rule("staunch", None)
    t.wait(24)
    assert (t.lost, t.dies_in) == (54, 1)
    t.wait()
    assert "dead" in t.conditions


def test_m9_the_two_round_deadline_is_dropped_at_60():
    t = morrow()
    t.bleed(55)
    t.drip("saline")
    t.wait(9)
    t.bleed(65)
    assert t.lost_after(1) == [60]
    assert t.dies_in == 15


def test_m9_with_no_real_blood_death_is_immediate():
    t = morrow()
    t.bleed(98)
    t.hit(1, "left_leg")
    assert "dead" not in t.conditions
    t.hit(1, "left_leg", "slashing")
    assert ("dead" in t.conditions, t.lost) == (True, 100)


def test_m9_the_forecast_names_the_next_band_that_will_be_felt():
    t = morrow()
    t.hit(6, "head")
    t.wait(3)
    assert (t.forecast().threshold, t.dies_in) == ((7, "dying fast"), 9)


@pytest.mark.parametrize(
    ("game", "own", "days"),
    [("field", None, 7), ("hospital", None, 5), ("field", "hospital", 5), ("hospital", "field", 7)],
)
def test_m15_a_point_in_each_location(game, own, days):
    t = morrow(facility=game)
    t.pat.facility = own
    t.hit(3, "left_leg")
    t.hit(2, "chest")
    t.wait(days * MORROW_DAY - 1)
    assert (t.damage("left_leg"), t.damage("chest")) == (3, 2)
    t.wait()
    assert (t.damage("left_leg"), t.damage("chest")) == (2, 1)


def test_m15_plasma_in_a_day_and_a_blood_point_a_week():
    t = morrow(facility="hospital")
    t.bleed(40)
    assert t.lost_after(MORROW_DAY - 1, 1) == [40, 0]
    t.wait(6 * MORROW_DAY - 1)
    assert t.pat.health.lost == 40
    t.wait()
    assert (t.pat.health.lost, t.lost) == (39, 0)


def test_m15_each_count_starts_with_its_own_damage():
    t = morrow()
    t.hit(2, "left_leg")
    t.wait(100)
    t.hit(1, "left_leg")
    t.hit(2, "chest")
    t.wait(WEEK - 100)
    assert (t.damage("left_leg"), t.damage("chest")) == (2, 2)
    t.wait(100)
    assert t.damage("chest") == 1


def test_m15_no_count_runs_during_bleeding_and_all_start_afresh():
    t = morrow()
    t.hit(2, "chest")
    t.wait(WEEK - 10)
    t.hit(6, "left_leg")
    t.wait(20)
    t.rule("staunch", None)
    assert t.lost_after(MORROW_DAY - 1, 1) == [6, 0]
    t.wait(6 * MORROW_DAY - 1)
    assert (t.damage("chest"), t.pat.health.lost) == (2, 8)
    t.wait()
    assert (t.damage("chest"), t.pat.health.lost) == (1, 7)
