"""C7's carried supplies and improvising, and what C8's sides mean for them."""

import pytest

from bot import limits
from bot.rules.treatment import supplies, treating
from tests.rules.table import morrow, twilight


def stocked(t, item, patient, medic, common):
    for holder, count in ((t.pat, patient), (t.doc, medic), (None, common)):
        supplies.add(t.game, {item: count}, holder)
    return lambda: (t.pat.supplies[item], t.doc.supplies[item], t.game.supplies[item])


def improvised(t):
    return treating.aim(t.ctx, "firstaid", t.pat, improvise=True)


def test_c7_a_treatment_draws_on_the_patient_then_the_medic_then_the_common_stock():
    t = morrow()
    counts = stocked(t, "dressing", 1, 1, 1)
    seen = []
    for location in ("left_leg", "right_leg", "left_arm"):
        t.hit(4, location)
        t.treat("firstaid", roll=50, location=location)
        seen.append(counts())
    assert seen == [(0, 1, 1), (0, 0, 1), (0, 0, 0)]


def test_c7_a_bystanders_pack_is_not_drawn_on_and_the_refusal_says_that_there_is_one():
    t = morrow()
    sam = t.colleague()
    supplies.add(t.game, {"dressing": 5}, sam)
    t.hit(4, "left_leg")
    with t.refused("Others carry some"):
        t.treat("firstaid")
    sam.visibility = "hidden"
    with t.refused("supplies hold 0. Add improvise"):
        t.treat("firstaid")


def test_c7_a_carried_med_kit_serves_and_stays():
    t = morrow()
    counts = stocked(t, "med_kit", 0, 1, 0)
    t.hit(4, "left_leg")
    t.treat("medkit")
    assert (counts(), t.damage("left_leg")) == ((0, 1, 0), 0)


def test_c7_unused_units_go_back_where_they_came_from():
    t = morrow()
    counts = stocked(t, "saline", 2, 1, 4)
    t.bleed(40)
    with t.refused("needs 8 × saline, and the supplies hold 4, with 3 more carried"):
        t.drip("saline", 8)
    t.drip("saline", 5)
    assert counts() == (0, 0, 2)
    t.wait(10)
    t.rule("kill")
    assert counts() == (1, 1, 4)


def test_c7_what_a_removed_party_member_carried_or_lent_goes_to_the_common_stock():
    t = morrow()
    stocked(t, "saline", 0, 5, 0)
    t.bleed(40)
    t.drip("saline", 2)
    t.rule("remove", who=t.doc)
    assert t.game.supplies["saline"] == 3
    t.rule("remove")
    assert t.game.supplies["saline"] == 5


def test_c7_a_removed_foe_takes_their_pack_with_them():
    t = morrow()
    stocked(t, "dressing", 4, 0, 1)
    t.pat.side = "foes"
    t.rule("remove")
    assert t.game.supplies["dressing"] == 1


@pytest.mark.parametrize(
    ("patient", "medic", "left"), [("foes", "foes", 1), ("foes", "party", 0), ("party", "foes", 0)]
)
def test_c7_only_what_one_foe_does_for_another_is_not_counted(patient, medic, left):
    t = morrow()
    counts = stocked(t, "dressing", 1, 0, 1)
    t.pat.side = patient
    t.doc.side = medic
    t.hit(4, "left_leg")
    t.treat("firstaid", roll=50)
    assert counts() == (left, 0, 1)


def test_c7_foes_need_no_supplies_and_their_drip_returns_none():
    t = morrow()
    t.stock(dressing=1)
    t.pat.side = t.doc.side = "foes"
    t.bleed(10)
    t.drip("plasma", 5)
    t.wait(50)
    assert (t.lost, t.pat.health.drip, t.game.supplies) == (0, None, {"dressing": 1})


def test_c7_giving_is_all_or_nothing():
    t = morrow()
    counts = stocked(t, "dressing", 2, limits.STOCK - 2, 0)
    with t.refused("1,000,000"):
        supplies.add(t.game, {"dressing": 1})
    for items in ({"dressing": 3}, {"dressing": 1, "saline": 1}):
        with t.refused("cannot be taken"):
            supplies.give(t.game, items, t.pat, None)
    supplies.give(t.game, {"dressing": 2}, t.pat, None)
    assert counts() == (0, limits.STOCK - 2, 2)


@pytest.mark.parametrize(
    ("location", "points", "target"), [("left_leg", 4, 35), ("chest", 7, 18), ("left_leg", 12, 35)]
)
def test_c7_improvised_first_aid_is_at_half_skill_and_uses_nothing(location, points, target):
    t = morrow()
    t.stock(dressing=1)
    t.hit(points, location)
    assert treating.prepare(t.ctx, improvised(t), t.doc).target == target
    treating.treat(t.ctx, improvised(t), t.doc, roll=target)
    assert (t.bleeding(location), t.game.supplies) == (None, {"dressing": 1})


@pytest.mark.parametrize(
    ("points", "medic", "target"),
    [(10, {}, 16), (20, {}, 8), (40, {}, 4), (20, {"first_aid": 0}, 2), (10, {"first_aid": 0, "agl": 9}, 9)],
)
def test_c7_in_twilight_it_is_one_step_harder(points, medic, target):
    t = twilight(medic=medic)
    t.stock(saline=1)
    t.hit(points, "left_leg")
    with t.refused("improvise"):
        t.treat("firstaid")
    assert treating.prepare(t.ctx, improvised(t), t.doc).target == target


def test_c7_medicine_cannot_be_improvised():
    t = morrow()
    t.stock(saline=1)
    t.hit(4, "left_leg")
    with t.refused() as caught:
        t.treat("medicine")
    assert "improvise" not in caught.value.text
