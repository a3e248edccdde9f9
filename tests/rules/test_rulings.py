"""The referee's commands, frozen characters and edits to a sheet."""

import pytest

from bot.errors import Refusal
from tests.rules.table import MORROW_DAY, TWILIGHT_DAY, morrow, twilight

either = pytest.mark.parametrize("table", [morrow, twilight])


def test_strike_takes_the_wound_its_blood_and_its_bleeding_and_leaves_the_rest():
    t = morrow()
    t.hit(6, "head")
    t.hit(6, "left_leg")
    t.wait(2)
    assert t.strike(1) == 18
    assert (t.lost, t.conditions, t.damage("left_leg"), t.game.elapsed) == (6, set(), 6, 2)
    assert t.lost_after(22, 1) == [6, 7]
    with t.refused("no open wound number 1"):
        t.strike(1)


@pytest.mark.parametrize(
    ("first", "second", "struck", "refund", "rate"),
    [
        (6, 2, 2, 2 + 4, "6/1"),  # its share of a bleed that was running
        (6, 2, 1, 6 + 12 + 16, None),
        (6, 6, 1, 6 + 24, "6/1"),
        (3, 3, 1, 3 + 12, None),
        (3, 3, 2, 3 + 12, None),
        (1, 6, 1, 1 + 2, "6/1"),
    ],
)
@pytest.mark.parametrize("touched_since", [False, True])
def test_strike_gives_back_only_what_would_not_have_bled(first, second, struck, refund, rate, touched_since):
    t = morrow({"mass": 1000})
    for points in (first, second):
        t.hit(points, "head")
        t.wait(2)
    if touched_since:  # so the hits cannot be replayed
        t.drip("saline")
    assert (t.strike(struck), t.bleeding("head")) == (refund, rate)


@pytest.mark.parametrize("sizes", [(3, 3, 1), (6, 2, 6), (2, 6, 2), (6, 6, 6)])
@pytest.mark.parametrize("order", ["123", "132", "213", "231", "312", "321"])
@pytest.mark.parametrize("touched_since", [False, True])
def test_strike_never_gives_the_same_blood_back_twice(sizes, order, touched_since):
    t = morrow({"mass": 1000})
    t.bleed(200)
    for points in sizes:
        t.hit(points, "head")
        t.wait(2)
    if touched_since:
        t.drip("saline")
    for number in order:
        t.strike(int(number))
    assert t.lost == 200


def test_strike_keeps_what_bled_from_a_later_wound_that_has_closed():
    t = morrow()
    t.hit(1, "head")
    t.hit(6, "head")
    t.wait(2)
    t.treat("firstaid", 1, dice=[3])
    assert (t.wounds("head"), t.strike(1)) == ({1: 1}, 1 + 2)


def test_strike_in_twilight_gives_back_the_bleeding():
    t = twilight()
    t.hit(10, "left_arm")
    t.hit(20, "left_leg")
    t.wait(12)
    assert (t.strike(2), t.lost, t.status()["move"]) == (4, 2, 1)


@either
def test_strike_puts_back_what_had_stopped_the_bleeding(table):
    t = table()
    t.hit(10, "left_leg")
    t.rule("staunch", None)
    before = t.lost
    t.hit(1, "left_leg")
    t.hit(1, "left_leg")
    t.wait(25)
    t.strike(2)
    assert t.bleeding("left_leg")
    t.strike(3)
    assert (t.bleeding("left_leg"), t.lost) == (None, before)


def test_strike_is_no_treatment():
    t = morrow()
    t.hit(3, "chest")
    t.hit(4, "chest")
    t.strike(2)
    t.hit(4, "chest", "buffeting")
    assert t.bleeding("chest") == "3/25"


def test_strike_leaves_a_bad_dressing_bad():
    t = twilight()
    t.hit(10, "left_leg")
    t.hit(1, "left_leg")
    t.treat("firstaid", 18, modifier=-6, dice=[4])
    t.wait(10)
    t.strike(2)
    t.wait(4)
    assert t.bleeding("left_leg") == "1/6"


@pytest.mark.parametrize(
    ("table", "points", "location", "kind", "wait"),
    [
        (morrow, 12, "left_leg", "slashing", 0),
        (morrow, 12, "head", "impaling", 0),
        (morrow, 13, "chest", "impaling", 0),
        (morrow, 13, "chest", "impaling", 5),
        (morrow, 6, "head", "impaling", 9),
        (morrow, 6, "head", "impaling", 50),
        (morrow, 26, "left_leg", "slashing", 25),
        (morrow, 60, "left_leg", "slashing", 0),
        (twilight, 20, "head", "impaling", 0),
        (twilight, 40, "abdomen", "impaling", 3),
        (twilight, 40, "left_leg", "impaling", 50),
    ],
)
def test_strike_lifts_a_maiming_deadline_or_death_with_no_cause(table, points, location, kind, wait):
    t = table()
    well = t.status()
    t.hit(points, location, kind)
    t.wait(wait)
    t.strike(1)
    assert t.status() == well


def test_strike_lifts_a_death_by_infection_only_with_its_limb():
    t = twilight()
    t.hit(40, "left_leg")
    t.hit(9, "left_arm")
    t.rule("staunch", None)
    t.wait(7 * TWILIGHT_DAY)
    t.strike(2)
    assert t.conditions == {"dead"}
    t.strike(1)
    assert t.conditions == set()


@either
@pytest.mark.parametrize("death", [lambda t: t.hit(20, "head"), lambda t: t.rule("kill")])
def test_strike_leaves_a_death_with_another_cause(table, death):
    t = table()
    t.hit(1, "left_leg")
    death(t)
    t.strike(1)
    assert "dead" in t.conditions


@pytest.mark.parametrize(("points", "dies_in"), [(4, 15), (5, None)])
def test_strike_does_not_credit_fluids_toward_ending_shock(points, dies_in):
    t = morrow()
    t.bleed(55 - points)
    t.hit(points, "chest")
    t.drip("saline")
    t.wait(10)
    t.strike(1)
    assert t.dies_in == dies_in


def test_strike_ends_only_the_treatment_of_that_wound():
    t = morrow()
    for points in (3, 1, 1):
        t.hit(points, "chest")
    t.treat("medicine", 1)
    t.strike(2)
    assert t.pat.health.treatments
    t.strike(1)
    assert not t.pat.health.treatments


def test_strike_ends_a_revival_that_is_no_longer_needed():
    t = twilight(facility="hospital")
    t.hit(1, "left_leg")
    t.hit(20, "head")
    t.treat("revive", 1)
    t.strike(2)
    assert (t.conditions, t.pat.health.treatments) == (set(), [])


@pytest.mark.parametrize(("lost", "wait", "dead"), [(61, 2, True), (60, 2, False), (51, 25, True), (50, 25, False)])
def test_strike_leaves_a_death_by_blood_loss_that_would_have_come_anyway(lost, wait, dead):
    t = morrow()
    t.bleed(lost)
    t.hit(1, "left_leg")
    t.wait(wait)
    assert "dead" in t.conditions
    t.strike(1)
    assert ("dead" in t.conditions) == dead


def test_strike_takes_its_blood_out_of_twilights_total_loss():
    t = twilight()
    t.bleed(8)
    t.hit(20, "left_leg")
    t.wait(24)
    t.strike(1)
    t.drip("saline", 5)
    assert t.lost_after(100) == [6]


@pytest.mark.parametrize(
    ("table", "points", "location"),
    [(morrow, 13, "left_leg"), (morrow, 14, "chest"), (twilight, 41, "left_leg"), (twilight, 41, "abdomen")],
)
def test_heal_lifts_a_maiming_or_deadline_below_its_threshold(table, points, location):
    t = table()
    t.hit(points, location, "crushing")
    for grave in (True, False):
        t.rule("heal", 1, location)
        assert ("dying" in t.conditions or "maimed" in t.marks(location)) == grave


def test_heal_lifts_a_maiming_whose_wound_has_closed():
    t = morrow()
    t.hit(11, "left_arm", "crushing")
    t.rule("staunch", None)
    t.wait(77 * MORROW_DAY)
    t.rule("heal", 1, "left_arm")
    assert t.marks("left_arm") == set()


def test_heal_with_no_location_spills_to_the_next():
    t = morrow()
    for points, location in ((2, "head"), (6, "chest"), (5, "left_arm")):
        t.hit(points, location)
    assert t.rule("heal", 8, None) == {"left_arm": 5, "chest": 3}
    assert t.rule("heal", 8, "head") == {"head": 2}


def test_blood_sets_the_real_loss_and_clears_expander():
    t = morrow()
    t.bleed(30)
    t.drip("saline")
    t.wait(10)
    t.bleed(28)
    assert (t.lost, t.status()["real_blood_lost"]) == (28, 28)


def test_blood_drops_only_a_deadline_whose_band_it_leaves():
    t = morrow()
    t.bleed(70)
    t.wait()
    for lost, dies_in in ((61, 1), (60, 24), (51, 24), (50, None)):
        t.bleed(lost)
        assert t.dies_in == dies_in


def test_blood_beyond_the_whole_is_refused_with_the_figure():
    t = morrow({"mass": 1171})
    with t.refused("from 0 to 937"):
        t.bleed(938)
    t.bleed(937)
    assert "dead" in t.conditions


@either
def test_staunch_stops_one_location_or_all(table):
    t = table()
    for location in ("left_leg", "right_leg", "left_arm"):
        t.hit(10, location)
    assert t.rule("staunch", "right_leg") == ["right_leg"]
    assert t.rule("staunch", None) == ["left_leg", "left_arm"]
    assert t.dies_in is None


def test_staunch_also_holds_a_dressing_that_would_reopen():
    t = twilight()
    t.hit(10, "left_leg")
    t.treat("firstaid", 18, modifier=-6, dice=[4])
    t.wait(10)
    t.rule("staunch", None)
    assert t.dies_in is None


def test_wake_works_in_twilight():
    t = twilight()
    t.hit(10, "head", dice=[6])
    t.rule("wake")
    assert t.conditions == set()


@pytest.mark.parametrize(("cause", "cure"), [(lambda t: t.hit(6, "head"), "heal"), (lambda t: t.bleed(51), "blood")])
def test_wake_is_refused_while_a_morrow_cause_remains(cause, cure):
    t = morrow()
    cause(t)
    with t.refused(f"/referee {cure}"):
        t.rule("wake")


@either
@pytest.mark.parametrize(
    "ruling", [("heal", 1, None), ("staunch", None), ("wake",), ("revive",), ("stop_treatments",), ("med_berth", 1)]
)
def test_a_ruling_with_nothing_to_do_is_refused(table, ruling):
    t = table()
    with t.refused():
        t.rule(*ruling)


@either
@pytest.mark.parametrize("ruling", [("heal", 1, None), ("set_blood", 0), ("wake",), ("kill",)])
def test_a_ruling_for_the_living_is_refused_for_the_dead(table, ruling):
    t = table()
    t.hit(20, "head")
    with t.refused("is dead"):
        t.rule(*ruling)


def test_revive_in_morrow_cuts_fatal_wounds_stops_bleeding_and_restores_half():
    t = morrow()
    for location in ("left_leg", "chest", "head"):
        t.hit(15, location, "slashing")
    t.rule("revive")
    assert [t.damage(location) for location in ("left_leg", "chest", "head")] == [15, 12, 11]
    assert (t.lost, t.dies_in, t.pat.bleed_rates, "maimed" in t.marks("left_leg")) == (50, None, [], True)


def test_revive_in_twilight_restarts_any_deadline():
    t = twilight()
    t.hit(40, "left_leg")
    t.rule("staunch", None)
    t.wait(7 * TWILIGHT_DAY)
    t.rule("revive")
    assert (t.conditions, t.dies_in) == ({"unconscious", "dying"}, 7 * TWILIGHT_DAY)


@either
def test_reset_is_full_health_and_wound_numbers_carry_on(table):
    t = table()
    well = t.status()
    t.hit(45, "left_leg", "crushing")
    t.hit(20, "head")
    t.rule("reset")
    assert t.status() == well
    t.hit(1, "head")
    assert t.wounds("head") == {3: 1}


def test_the_frozen_are_out_of_time_and_resume_where_they_stopped():
    t = morrow()
    t.hit(6, "left_leg")
    t.bleed(55)
    t.wait(10)
    t.drip("saline")
    t.rule("freeze", True)
    assert (t.lost_after(100_000), t.dies_in, t.under_way()) == ([55], None, False)
    t.rule("freeze", False)
    assert t.dies_in == 15
    assert t.lost_after(9, 1, 5) == [55, 50, 51]


def test_an_edit_changes_what_is_derived():
    t = morrow()
    t.hit(5, "left_leg")
    t.edit(con=12, mass=25)
    assert (t.marks("left_leg"), t.bleeding("left_leg"), t.status()["band"]) == ({"disabled"}, "1/25", 21)


@pytest.mark.parametrize(
    ("table", "location", "figures"),
    [
        (morrow, "head", {"con": 1}),
        (morrow, "chest", {"con": 1, "siz": 15}),
        (morrow, "left_leg", {"mass": 20}),
        (morrow, "left_leg", {"mass": 1}),
        (twilight, "head", {"con": 2}),
    ],
)
def test_an_edit_that_would_kill_is_refused(table, location, figures):
    t = table()
    t.hit(10, location)
    with pytest.raises(Refusal, match="would kill"):
        t.edit(**figures)


def test_an_edit_may_start_a_slow_deadline_or_leave_one_running():
    t = twilight()
    t.hit(20, "left_leg")
    t.edit(con=2)
    assert "dying" in t.conditions
    t = morrow()
    t.bleed(61)
    t.edit(first_aid=50)
    assert t.dies_in == 2


def test_a_morrow_sheet_needs_siz():
    t = morrow()
    with t.refused("siz"):
        t.edit(siz=None)


def test_a_strike_wakes_whom_that_hit_alone_put_out():
    t = twilight()
    t.hit(20, "chest", "burn")
    t.rule("wake")
    t.hit(20, "abdomen", "burn")
    t.hit(1, "left_arm")
    t.strike(3)
    assert "unconscious" in t.conditions
    t.strike(2)
    assert "unconscious" not in t.conditions


def test_a_strike_leaves_unconscious_whom_another_hit_put_out_too():
    t = twilight()
    t.hit(20, "chest", "burn")
    t.hit(20, "abdomen", "burn")
    t.strike(2)
    assert "unconscious" in t.conditions


def test_one_character_takes_no_more_than_200_wounds():
    t = morrow()
    t.hit(1, "left_leg", "buffeting", burst=200)
    with t.refused("200 open wounds"):
        t.hit(1, "left_leg")
    t.hit(1, "left_leg", who=t.doc)


def test_a_mass_worked_out_from_siz_stops_at_the_limit():
    assert morrow({"siz": 100, "mass": None}).status()["blood_max"] == 8_000


def test_a_strike_is_exact_days_after_a_knockout():
    t = twilight()
    t.hit(11, "body", "buffeting")
    t.hit(10, "body", "buffeting")
    t.wait(4 * TWILIGHT_DAY)
    t.strike(2)
    assert t.wounds("body") == {1: 7}
