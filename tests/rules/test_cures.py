"""C10's resistance and cures, and C7's items and reserve."""

import pytest

from bot.errors import Refusal
from bot.rules.treatment import items, supplies
from tests.rules.campaigning import afflict
from tests.rules.table import morrow, twilight


def held(t):
    return t.status()["named_conditions"]


@pytest.mark.parametrize(
    ("table", "resist", "target"),
    [(morrow, "easy", 90), (morrow, "average", 45), (morrow, "difficult", 23), (twilight, "average", 18)],
)
def test_a_success_keeps_it_off(table, resist, target):
    t = table({"con": 9})
    afflict(t, "Kept off", resist=resist, faces=[target])
    afflict(t, "Caught", resist=resist, faces=[target + 1])
    assert held(t) == ["Caught"]


@pytest.mark.parametrize(("table", "points", "target"), [(morrow, 10, 90), (twilight, 10, 6)])
def test_wounds_lower_resistance_only_in_twilight(table, points, target):
    t = table()
    t.hit(points, "chest", "slashing")
    assert afflict(t, resist="average").resistance.check.target == target


@pytest.mark.parametrize(
    ("table", "cure", "target"),
    [
        (morrow, "first_aid", 70),
        (morrow, "medicine", 60),
        (morrow, "surgery", 50),
        (twilight, "first_aid", 16),
        (twilight, "surgery", 14),
    ],
)
def test_a_cure_rolls_its_skill_takes_no_time_and_leaves_the_wounds(table, cure, target):
    t = table()
    afflict(t, damage=1, kind="burn", cure=cure)
    t.wait(2)
    assert t.target("cure") == target
    t.treat("cure", roll=target)
    assert (held(t), t.damage("chest"), t.dies_in, t.under_way()) == ([], 2, None, False)


@pytest.mark.parametrize("table", [morrow, twilight])
def test_anyone_cures_without_a_roll_even_themself(table):
    t = table()
    afflict(t, cure="anyone")
    t.treat("cure", medic=t.pat)
    assert (held(t), t.dice.thrown) == ([], [])


@pytest.mark.parametrize("table", [morrow, twilight])
def test_surgery_needs_a_surgeon_who_is_not_the_patient(table):
    t = table()
    afflict(t, cure="surgery", who=t.doc)
    with t.refused("cannot operate on themself"):
        t.treat("cure", who=t.doc)
    with t.refused("Pat has none"):
        t.treat("cure", who=t.doc, medic=t.pat)


def test_twilight_has_no_cure_by_medicine():
    t = twilight()
    with t.refused("no cure by medicine"):
        afflict(t, cure="medicine")


def test_each_try_spends_its_item_and_a_failure_holds_up_every_medic():
    t = morrow()
    sam = t.colleague()
    afflict(t, cure="medicine", cure_item="serum", every=10)
    with t.refused("1 × serum"):
        t.treat("cure")
    t.stock(serum=3)
    t.treat("cure", roll=61)
    t.wait(9)
    with t.refused("Try again in 1 round"):
        t.treat("cure", medic=sam)
    t.wait()
    t.treat("cure", roll=60, medic=sam)
    assert (held(t), t.game.supplies, t.game.settings.count_supplies) == ([], {"serum": 1}, None)


def test_the_most_urgent_that_can_be_tried_is_taken():
    t = morrow()
    afflict(t, "Curse", fatal=True, lasts=2)
    afflict(t, "Flux", penalty=20, cure="anyone")
    afflict(t, "Sepsis", fatal=True, lasts="2d", cure="medicine", every="1h")
    afflict(t, "Alight", damage=1, cure="anyone")
    t.treat("cure")
    t.treat("cure", roll=99)
    assert held(t) == ["Curse", "Flux", "Sepsis"]
    t.treat("cure")
    assert held(t) == ["Curse", "Sepsis"]


def test_a_failure_at_one_condition_does_not_hold_up_its_successor():
    t = morrow()
    afflict(t, cure="medicine", every="1d", lasts=1)
    t.treat("cure", roll=99)
    t.wait()
    afflict(t, cure="medicine")
    t.treat("cure", roll=1)
    assert held(t) == []


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Dressings", "dressing"),
        ("trauma packs", "trauma_pack"),
        ("aid_bag", "aid_bag"),
        ("medkit", "med_kit"),
        ("pain killers", "painkiller"),
        ("whole blood", "blood"),
        ("ANTIBIOTIC", "antibiotics"),
        ("morph", "morphine"),
        ("Dose 1", None),
        ("Serum B", None),
        ("plaster", None),
        ("blood filter", None),
    ],
)
def test_an_items_name_is_matched_as_people_type_it(text, item):
    assert items.find(text, ["antibiotics", "morphine", "Dose 10", "Serum A"]) == item


@pytest.mark.parametrize(
    ("text", "hint"), [("dresing", "dressing"), ("morfine", "morphine"), ("blood_O-", "blood_type")]
)
def test_a_near_miss_is_refused_with_the_likely_name(text, hint):
    with pytest.raises(Refusal, match=hint):
        items.find(text, ["morphine"])


def test_the_reserve_is_of_the_whole_party_and_a_typed_treatment_may_spend_it():
    t = morrow()
    t.stock(dressing=2)
    supplies.add(t.game, {"dressing": 2}, t.colleague())
    t.game.reserve["dressing"] = 3
    t.hit(4, "left_leg")
    t.hit(4, "right_leg")
    assert supplies.spare(t.game, t.pat, t.doc, "dressing") == 1
    t.treat("firstaid", roll=50)
    assert supplies.spare(t.game, t.pat, t.doc, "dressing") == 0
    t.treat("firstaid", roll=50)
    assert t.game.supplies == {"dressing": 0}
