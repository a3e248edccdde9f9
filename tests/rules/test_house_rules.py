"""C12."""

import pytest
from msgspec.structs import astuple

from bot.rules.model import events
from bot.rules.model.house import RANGES
from bot.rules.sets import dials
from tests.rules.campaigning import turn
from tests.rules.table import TWILIGHT_HOUR, morrow, twilight

HOUR = 300  # Morrow rounds


@pytest.mark.parametrize(
    ("table", "preset", "figures"),
    [
        (morrow, "standard", (0, 1, 10, 168, 120, 168, 4, False, 25)),
        (morrow, "gritty", (1, 1, 10, 168, 120, 168, 4, True, 15)),
        (morrow, "forgiving", (0, 2, 10, 24, 12, 24, 4, False, 50)),
        (twilight, "standard", (0, 1, 6, 24, 24, 24, "average", 0)),
        (twilight, "gritty", (1, 1, 6, 48, 24, 48, "difficult", 12)),
        (twilight, "forgiving", (0, 2, 6, 12, 6, 12, "easy", 0)),
    ],
)
def test_c12_a_preset_sets_every_dial(table, preset, figures):
    t = turn(table(), drip_rounds=99, healing_hours=99)
    assert tuple(dials.in_use(turn(t, preset).rules).values()) == figures


def test_c12_dials_go_on_top_of_a_preset_and_the_standard_ones_are_not_stored():
    t = turn(morrow(), "gritty", shock_rounds=7)
    assert astuple(turn(t, kit_heals=9).game.house_rules)[:9] == (1, 1, 10, 168, 120, 168, 9, True, 7)
    assert turn(t, "standard").game.house_rules is None


@pytest.mark.parametrize("dial", list(RANGES))
def test_c12_a_dial_out_of_range_is_refused_with_its_range(dial):
    t = twilight() if dial == "surgery_setup_rounds" else morrow()
    low, high = RANGES[dial]
    for figure in (low - 1, high + 1):
        with t.refused(f"{dial} must be from {low} to {high:,}"):
            turn(t, "gritty", **{dial: figure})


@pytest.mark.parametrize(("table", "dial"), [(morrow, {"con_roll": "easy"}), (twilight, {"kit_heals": 5})])
def test_c12_a_dial_of_the_other_rules_is_refused(table, dial):
    t = table()
    with t.refused("game has no"):
        turn(t, **dial)


def test_c12_treatments_per_round_counts_each_medics_tries_failed_or_not():
    t = turn(morrow(), treatments_per_round=2)
    for location in ("left_leg", "right_leg", "left_arm"):
        t.hit(4, location)
    t.treat("firstaid", roll=99, location="left_leg")
    t.treat("firstaid", roll=50, location="right_leg")
    with t.refused("2 treatments a round"):
        t.treat("medkit")
    t.treat("medkit", medic=t.colleague())
    t.wait()
    t.treat("medkit")


def test_c12_hanging_a_new_bag_is_a_treatment():
    t = turn(morrow(), treatments_per_round=1)
    t.hit(4, "left_leg")
    t.drip("saline")
    t.wait()
    t.drip("plasma")
    with t.refused("1 treatment a round"):
        t.treat("firstaid")


@pytest.mark.parametrize(
    ("table", "points", "location", "rate"),
    [
        (morrow, 6, "head", "6/3"),
        (morrow, 7, "chest", "7/75"),
        (morrow, 6, "left_leg", "1/75"),
        (morrow, 12, "left_leg", "6/75"),
        (twilight, 10, "left_leg", "1/18"),
        (twilight, 40, "left_leg", "1/3"),
    ],
)
def test_c12_bleeding_interval_multiplies_the_rounds_between_losses(table, points, location, rate):
    t = turn(table(), bleeding_interval=3)
    t.hit(points, location)
    assert t.bleeding(location) == rate


@pytest.mark.parametrize(("table", "points", "every"), [(morrow, 6, 50), (twilight, 10, 12)])
def test_c12_a_count_of_bleeding_starts_afresh_at_its_new_rate(table, points, every):
    t = table()
    t.hit(points, "left_leg")
    t.wait(4)
    lost = t.lost
    assert turn(t, bleeding_interval=2).lost_after(every - 1, 1) == [lost, lost + 1]


def test_c12_a_count_whose_rate_is_unchanged_runs_on():
    t = morrow()
    t.hit(6, "left_leg")
    t.bleed(30)
    t.drip("saline")
    t.wait(4)
    assert turn(t, kit_heals=5).lost_after(5, 1, 14, 1) == [30, 25, 25, 26]


def test_c12_a_count_paused_by_haemostats_starts_afresh_after_them():
    t = twilight()
    t.hit(20, "left_leg")
    t.hit(10, "right_leg")
    t.treat("minor", roll=2)
    t.wait(10)
    assert turn(t, bleeding_interval=2).lost_after(350 + 11, 1) == [0, 1]


def test_c12_a_drip_counts_afresh_at_its_new_pace():
    t = morrow()
    t.bleed(30)
    t.drip("saline", 2)
    t.wait(9)
    assert turn(t, drip_rounds=4).lost_after(3, 1, 3, 1) == [30, 25, 25, 20]


@pytest.mark.parametrize(("facility", "hours"), [("field", 5), ("hospital", 3)])
def test_c12_healing_counts_afresh_at_its_new_rate(facility, hours):
    t = morrow(facility=facility)
    t.hit(3, "left_leg")
    t.wait(20 * HOUR)
    turn(t, healing_hours=5, hospital_healing_hours=3, blood_hours=2)
    assert t.status()["fit_in"] == 3 * hours * HOUR
    t.wait(2 * HOUR - 1)
    assert t.pat.health.lost == 3
    t.wait()
    assert t.pat.health.lost == 2


def test_c12_a_restored_limb_still_heals_by_the_week():
    t = turn(twilight(facility="hospital", instant_treatment=True), "forgiving")
    t.hit(41, "left_leg")
    t.treat("restore", roll=1)
    t.wait(7 * 24 * TWILIGHT_HOUR)
    assert t.damage("left_leg") == 40


@pytest.mark.parametrize(("roll", "left"), [(75, 2), (76, 3)])
def test_c12_the_kit_heals_its_figure_and_its_roll_adds_one(roll, left):
    t = turn(morrow(), kit_heals=2)
    t.hit(5, "left_leg")
    t.treat("medkit", roll=roll)
    assert t.damage("left_leg") == left


def test_c12_the_kit_is_used_up_only_while_supplies_are_counted():
    t = turn(morrow(), kit_used_up=True)
    t.hit(1, "left_leg", burst=3)
    t.treat("medkit")
    t.stock(med_kit=1)
    t.treat("medkit")
    with t.refused("1 × med kit"):
        t.treat("medkit")


def test_c12_a_deadline_and_a_treatment_keep_their_time_and_the_next_takes_the_new():
    t = morrow()
    t.hit(3, "left_leg")
    t.bleed(59)
    t.treat("stabilize", roll=5)
    t.treat("medicine", roll=30)
    t.wait(5)
    turn(t, shock_rounds=40, drip_rounds=2)
    assert (t.dies_in, t.pat.health.treatments[0].due) == (20, 75)
    t.drip("saline", medic=t.colleague())
    assert t.dies_in == 2 + 40


@pytest.mark.parametrize(("difficulty", "target"), [("easy", 20), ("difficult", 5), ("impossible", 1)])
def test_c12_con_roll_sets_the_difficulty(difficulty, target):
    t = turn(twilight(), con_roll=difficulty)
    t.hit(5, "head")
    assert t.events(events.ConRoll)[0].throw.check.target == target


def test_c12_haemostats_hold_only_after_the_setting_up_which_keeps_its_time():
    t = turn(twilight(), surgery_setup_rounds=12)
    t.hit(40, "left_leg")
    t.treat("amputate", roll=2)
    t.wait(5)
    assert turn(t, surgery_setup_rounds=0).lost_after(7, 1, 347) == [12, 12, 12]
    assert "amputated" in t.marks("left_leg")
