"""C5 and C7."""

import pytest

from bot.rules.model.events import Interrupted, Treated
from bot.rules.treatment import drips, supplies, treating
from tests.rules.table import morrow, twilight


def under_medicine():
    """Doc has begun to heal all 4 points in Pat's abdomen."""
    t = morrow()
    t.hit(4, "abdomen")
    t.treat("medicine", 1)
    return t


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ("unconscious", lambda t: t.hit(4, "head", "buffeting", who=t.doc)),
        ("dead", lambda t: t.rule("kill", who=t.doc)),
        ("frozen", lambda t: t.rule("freeze", True, who=t.doc)),
    ],
)
def test_c5_the_medic_must_be_conscious(state, cause):
    t = morrow()
    t.hit(2, "chest")
    cause(t)
    with t.refused(state):
        t.treat("medkit")


@pytest.mark.parametrize("kind", ["firstaid", "medicine", "medkit"])
def test_c5_a_busy_medic_treats_nobody_else(kind):
    t = under_medicine()
    t.hit(2, "chest")
    t.wait(74)
    with t.refused("busy"):
        t.treat(kind, location="chest")
    t.wait()
    t.treat(kind, 50, "chest")
    assert t.events(Treated)[-1].location == "chest"


def test_c5_the_roll_and_supplies_come_first_and_the_effect_last():
    t = morrow()
    t.stock(dressing=2)
    t.hit(5, "abdomen")
    t.treat("medicine", dice=[60, 1, 2])
    assert (t.dice.thrown, t.game.supplies["dressing"]) == ([100, 3, 3], 1)
    t.wait(74)
    assert t.damage("abdomen") == 5
    t.wait()
    assert (t.damage("abdomen"), t.dice.thrown) == (2, [])


def test_c5_a_location_takes_one_treatment_but_always_the_med_kit():
    t = under_medicine()
    sam = t.colleague()
    for kind in ("firstaid", "medicine"):
        with t.refused("already being treated"):
            t.treat(kind, medic=sam)
    t.treat("medkit", 1, medic=sam)
    assert t.damage("abdomen") == 0
    t.wait(75)
    assert not t.pat.health.treatments


@pytest.mark.parametrize("own", [True, False])
def test_c5_surgery_replaces_a_dressing_and_nothing_replaces_surgery(own):
    t = twilight()
    t.hit(20, "left_leg")
    t.treat("firstaid", 10)
    t.treat("minor", 10, medic=t.doc if own else t.colleague())
    assert [treatment.kind for treatment in t.pat.health.treatments] == ["minor"]
    for kind in ("firstaid", "minor"):
        third = t.colleague("Lee")
        with t.refused("already being treated"):
            t.treat(kind, medic=third)


def test_c5_a_surgeon_cannot_leave_a_dressing_for_surgery_elsewhere():
    t = twilight()
    t.hit(20, "left_leg")
    t.hit(20, "right_leg")
    t.treat("firstaid", 10, "left_leg")
    with t.refused("busy"):
        t.treat("minor", 10, "right_leg")


@pytest.mark.parametrize(
    "cause",
    [
        lambda t: t.hit(1, "left_leg", "buffeting", who=t.doc),
        lambda t: t.bleed(31, who=t.doc),
        lambda t: t.rule("kill", who=t.doc),
        lambda t: treating.abandon(t.ctx, t.doc),
        lambda t: t.hit(1, "abdomen", "buffeting"),
        lambda t: t.rule("kill"),
        lambda t: t.rule("stop_treatments"),
        lambda t: t.rule("stop_treatments", who=t.doc),
        lambda t: t.rule("remove", who=t.doc),
        lambda t: t.rule("freeze", True, who=t.doc),
    ],
)
def test_c5_a_treatment_is_lost(cause):
    t = under_medicine()
    cause(t)
    t.wait(75)
    assert (t.wounds("abdomen")[1], len(t.events(Interrupted))) == (4, 1)


def test_c5_a_hit_elsewhere_or_on_armour_loses_nothing():
    t = under_medicine()
    t.edit(who=t.doc, armor=2)
    t.hit(2, "chest", who=t.doc)
    t.hit(2, "chest")
    t.wait(75)
    assert t.damage("abdomen") == 0


def test_c5_a_medic_who_faints_during_a_skip_loses_the_treatment():
    t = morrow()
    t.hit(4, "abdomen")
    t.hit(4, "abdomen", who=t.doc)
    t.bleed(24, who=t.doc)
    t.treat("medicine", 1)
    t.wait(75)
    assert (t.damage("abdomen"), t.events(Interrupted)[0].loss.reason) == (4, "the medic is unconscious")


def test_c5_a_failure_bars_only_that_medic_and_treatment_until_the_next_round():
    t = morrow()
    t.hit(4, "left_leg")
    t.hit(3, "right_leg")
    t.treat("firstaid", 99)
    for location in ("left_leg", None):
        with t.refused("just tried"):
            t.treat("firstaid", 50, location)
    t.treat("firstaid", 99, "right_leg")
    t.treat("medicine", 99, "left_leg")
    t.treat("firstaid", 99, "left_leg", medic=t.colleague())
    with t.refused("just tried"):
        t.treat("firstaid", 50, "left_leg")
    t.wait()
    t.treat("firstaid", 50, "left_leg")
    assert t.damage("left_leg") == 3


def test_c5_abandoning_bars_a_retry_until_it_would_have_finished():
    t = under_medicine()
    t.wait(10)
    treating.abandon(t.ctx, t.doc)
    t.wait(64)
    with t.refused("just tried"):
        t.treat("medicine", 1)
    t.wait()
    t.treat("medicine", 1)
    assert t.pat.health.treatments


def test_c5_stopping_a_line_that_is_being_placed_abandons_it():
    t = twilight()
    t.bleed(5)
    t.drip("blood", roll=20)
    drips.stop(t.ctx, t.pat)
    t.wait(2)
    with t.refused("just tried"):
        t.drip("blood")
    t.wait()
    t.drip("blood")
    assert t.pat.health.drip


def test_c5_there_must_be_something_to_abandon():
    t = morrow()
    with t.refused("no treatment"):
        treating.abandon(t.ctx, t.doc)


@pytest.mark.parametrize(
    ("table", "kind"),
    [(morrow, kind) for kind in ("firstaid", "medicine", "medkit", "stabilize")]
    + [
        (twilight, k) for k in ("firstaid", "painkiller", "surgery", "minor", "amputate", "restore", "mortal", "revive")
    ],
)
def test_c5_a_treatment_that_could_do_no_good_is_refused_before_any_roll(table, kind):
    t = table(facility="hospital")
    with t.refused("Pat"):
        t.treat(kind)


def test_c5_with_no_location_it_takes_the_fastest_bleeding_then_the_most_damaged():
    t = morrow({"mass": 1000})
    for points, location in ((2, "left_arm"), (4, "right_arm"), (9, "left_leg"), (8, "chest"), (6, "head")):
        t.hit(points, location)
    for _ in range(5):
        t.treat("firstaid", 30)
    assert [event.location for event in t.events(Treated)] == ["head", "chest", "left_leg", "right_arm", "left_arm"]


@pytest.mark.parametrize(
    ("table", "kind", "instead"),
    [
        (morrow, "surgery", "/stabilize"),
        (morrow, "amputate", "/medicine"),
        (morrow, "painkiller", "/firstaid"),
        (twilight, "medkit", "/firstaid"),
        (twilight, "medicine", "/firstaid"),
        (twilight, "stabilize", "/ivdrip"),
    ],
)
def test_c5_the_other_rule_sets_treatment_points_to_this_ones(table, kind, instead):
    t = table()
    with t.refused(instead):
        t.treat(kind)


@pytest.mark.parametrize(
    ("table", "options"),
    [(morrow, {"roll": -1}), (morrow, {"roll": 101}), (twilight, {"roll": 21}), (twilight, {"modifier": -201})],
)
def test_c5_a_roll_must_fit_the_die(table, options):
    t = table()
    t.hit(10, "left_leg")
    with t.refused("must be from"):
        t.treat("firstaid", **options)


def test_c5_medicine_on_another_wound_is_no_retry():
    t = morrow()
    t.hit(2, "chest")
    t.hit(2, "chest")
    t.treat("medicine", 99, wound=1)
    t.treat("medicine", 1, wound=2)
    t.wait(75)
    assert t.wounds("chest") == {1: 2}


def test_instant_treatment_lands_at_once_but_drips_still_take_time():
    t = twilight(instant_treatment=True)
    t.hit(40, "left_leg")
    t.treat("firstaid", 8)
    assert t.bleeding("left_leg") == "1/6"
    t.treat("amputate", 10)
    assert t.marks("left_leg") == {"amputated"}
    t.bleed(5)
    t.drip("blood")
    assert t.lost_after(5, 1) == [5, 0]


def test_instant_treatment_lands_medicine():
    t = morrow(instant_treatment=True)
    t.hit(7, "chest")
    t.treat("medicine", 1)
    assert (t.damage("chest"), t.pat.health.treatments) == (1, [])


def test_instant_treatment_still_bars_a_retry_that_round():
    t = twilight(instant_treatment=True)
    t.hit(40, "left_leg")
    t.treat("amputate", 20)
    with t.refused("just tried"):
        t.treat("amputate", 1)


def test_c7_supplies_count_from_the_first_until_switched_off():
    t = morrow()
    for location in ("left_leg", "right_leg"):
        t.hit(4, location)
    t.treat("firstaid", 50)
    t.stock(saline=1)
    with t.refused("dressing"):
        t.treat("firstaid", 50)
    t.game.settings.count_supplies = False
    t.stock(dressing=1)
    t.treat("firstaid", 50)
    assert t.game.supplies == {"saline": 1, "dressing": 1}


def test_c7_what_is_added():
    assert supplies.contents("aid_bag", 2, None) == {"dressing": 40, "trauma_pack": 8, "saline": 24}
    assert supplies.contents("blood", 3, "O-") == {"blood_O-": 3}
    assert supplies.contents("plasma", 1, "O-") == {"plasma": 1}


def test_c7_stock_stays_within_its_bounds():
    t = morrow()
    t.stock(dressing=1_000_000, saline=1)
    with t.refused("1,000,000"):
        t.stock(saline=1, dressing=1)
    with t.refused("saline"):
        supplies.remove(t.game, {"dressing": 1, "saline": 2})
    with t.refused("blood_type"):
        supplies.contents("blood", 1, None)
    supplies.remove(t.game, {"saline": 1})
    assert t.game.supplies["saline"] == 0


def test_c7_what_is_lacking_depends_on_the_rule_set():
    for t, last in ((morrow(), "med kit"), (twilight(), "painkiller")):
        t.stock(**supplies.contents("aid_bag", 1, None))
        assert supplies.lacking(t.game.supplies, t.rules.unused_items) == ["plasma", last, "blood"]


@pytest.mark.parametrize("roll", [5, 99])
@pytest.mark.parametrize("kind", ["firstaid", "medicine"])
@pytest.mark.parametrize(
    ("points", "item", "left"), [(2, "dressing", 1), (3, "dressing", 0), (10, "dressing", 0), (11, "trauma_pack", 0)]
)
def test_c7_morrow_supplies_by_wound(kind, roll, points, item, left):
    t = morrow(count_supplies=True)
    t.hit(points, "left_arm")
    with t.refused(item.replace("_", " ")):
        t.treat(kind, roll)
    t.stock(**{item: 1})
    t.treat(kind, roll)
    assert t.game.supplies == {item: left}


@pytest.mark.parametrize(("points", "item"), [(10, "dressing"), (39, "dressing"), (40, "trauma_pack")])
def test_c7_twilight_supplies_by_level(points, item):
    t = twilight()
    t.stock(dressing=1, trauma_pack=1)
    t.hit(points, "left_arm")
    t.treat("firstaid", 5)
    assert t.game.supplies == {"dressing": 1, "trauma_pack": 1} | {item: 0}


@pytest.mark.parametrize(
    ("table", "kind", "item", "left"), [(morrow, "medkit", "med_kit", 1), (twilight, *["painkiller"] * 2, 0)]
)
def test_c7_a_painkiller_is_used_up_and_the_med_kit_is_not(table, kind, item, left):
    t = table(count_supplies=True)
    t.hit(3, "left_arm")
    with t.refused("supplies hold 0"):
        t.treat(kind)
    t.stock(**{item: 1})
    t.treat(kind)
    assert t.game.supplies == {item: left}


def test_c7_first_aid_uses_nothing_for_a_major_wound_that_it_has_already_treated():
    t = morrow()
    t.stock(dressing=2)
    for points in (4, 1):
        t.hit(points, "left_leg")
        t.treat("firstaid", 70)
    assert t.game.supplies == {"dressing": 1}


@pytest.mark.parametrize("loss", ["abandon", "interrupt", "freeze"])
def test_m11_medicine_that_is_lost_lets_the_bleeding_start_afresh(loss):
    t = morrow()
    t.hit(6, "abdomen")
    t.wait(20)
    t.treat("medicine", 30)
    t.wait(20)
    assert t.bleeding("abdomen") is None
    if loss == "abandon":
        treating.abandon(t.ctx, t.doc)
    elif loss == "interrupt":
        t.rule("stop_treatments")
    else:
        t.rule("freeze", True)
        t.rule("freeze", False)
    assert (t.game.work_of(t.doc), t.lost_after(24, 1)) == ([], [6, 12])


def test_m11_failed_medicine_frees_the_medic_and_blocks_that_wound_for_its_time():
    t = morrow()
    t.hit(4, "abdomen")
    t.treat("medicine", 90)
    t.treat("firstaid", 90)
    t.wait(74)
    with t.refused("1 round"):
        t.treat("medicine", 3)
    t.wait()
    t.treat("medicine", 3)


@pytest.mark.parametrize(
    ("table", "points", "location", "kind", "ruling"),
    [
        (morrow, 3, "chest", "medicine", ("heal", 3, None)),
        (twilight, 20, "left_leg", "firstaid", ("staunch", None)),
        (twilight, 20, "left_leg", "minor", ("staunch", None)),
        (twilight, 40, "left_leg", "restore", ("heal", 1, None)),
        (twilight, 40, "abdomen", "mortal", ("heal", 1, None)),
    ],
)
def test_c5_a_treatment_with_nothing_left_to_do_is_lost(table, points, location, kind, ruling):
    t = table(facility="hospital")
    t.hit(points, location)
    t.treat(kind, 1)
    assert t.game.work_of(t.doc)
    t.rule(*ruling)
    assert not t.game.work_of(t.doc)


def test_c5_the_frozen_tie_up_neither_medic_nor_donor():
    t = morrow()
    t.hit(4, "chest")
    t.drip("direct", donor=t.doc)
    t.rule("freeze", True)
    assert not t.game.drawing_from(t.doc)
    with t.refused("frozen"):
        t.treat("medicine")
    with t.refused("frozen"):
        t.drip("direct", donor=t.doc)


def test_c5_nobody_treats_from_the_operating_table():
    t = twilight()
    t.hit(20, "left_leg")
    t.hit(10, "left_arm")
    t.treat("minor", 1)
    with t.refused("under surgery"):
        t.treat("firstaid", medic=t.pat)
