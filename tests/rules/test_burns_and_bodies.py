"""C9 and C11."""

from collections import Counter

import pytest

from bot.rules import status
from bot.rules.model import events
from bot.rules.model.bodies import BODIES, LOCATIONS
from tests.rules.table import TWILIGHT_DAY, morrow, twilight

HORSE = {"body": "quadruped"}


@pytest.mark.parametrize("location", ["head", "chest", "abdomen", "left_arm", "left_leg"])
def test_c9_a_burn_disables_and_costs_no_blood(location):
    t = morrow()
    t.hit(7, location, "burn")
    assert (t.marks(location), t.lost_after(100)) == ({"disabled"}, [0])


def test_c9_a_burn_helps_to_disable_but_only_the_cut_bleeds():
    t = morrow()
    t.hit(2, "chest")
    t.hit(5, "chest", "burn")
    assert t.bleeding("chest") == "2/25"


def test_c9_m6_and_m7_apply_and_a_burnt_off_limb_bleeds_only_as_its_cuts_do():
    t = morrow()
    t.hit(11, "left_arm", "burn")
    assert (t.marks("left_arm"), t.conditions) == ({"maimed", "disabled"}, {"incapacitated"})
    t.hit(1, "left_arm")
    assert t.bleeding("left_arm") == "1/25"
    t.treat("medkit", roll=10, wound=1)
    assert "maimed" not in t.marks("left_arm")


@pytest.mark.parametrize(("location", "points", "dies_in"), [("chest", 13, 1), ("abdomen", 12, 1), ("head", 12, None)])
def test_c9_an_m7_burn_kills(location, points, dies_in):
    t = morrow()
    t.hit(points, location, "burn")
    assert (t.dies_in, "dead" in t.conditions) == (dies_in, dies_in is None)


@pytest.mark.parametrize(("table", "points"), [(morrow, 6), (twilight, 10)])
def test_c9_a_burn_reopens_nothing(table, points):
    t = table()
    t.hit(points, "left_leg")
    t.rule("staunch", None)
    t.hit(points, "left_leg", "burn")
    assert t.bleeding("left_leg") is None


def test_c9_in_twilight_the_level_counts_burns_and_the_bleeding_does_not():
    t = twilight()
    t.hit(12, "left_leg", "burn")
    assert (t.at("left_leg")["level"], t.bleeding("left_leg")) == ("serious", None)
    with t.refused("not bleeding"):
        t.treat("firstaid")
    t.hit(10, "left_leg")
    assert (t.at("left_leg")["level"], t.bleeding("left_leg")) == ("critical", "1/6")
    assert t.target("firstaid") == 32  # Easy, as for the serious cut that it is


def test_c9_in_twilight_a_limb_burnt_to_amputation_level_must_come_off():
    t = twilight()
    t.hit(40, "left_leg", "burn")
    assert (t.dies_in, t.lost) == (7 * TWILIGHT_DAY, 0)
    t.treat("surgery", roll=2)
    t.wait(360)
    assert (t.marks("left_leg"), t.dies_in) == ({"amputated"}, None)


def test_c11_a_quadruped_has_its_own_d20():
    t = morrow(HORSE)
    for face in range(1, 21):
        t.hit(0, dice=[face])
    places = [t.pat.body.name(hit.location) for hit in t.events(events.Hit)]
    assert list(Counter(places).items()) == [
        ("right hind leg", 2),
        ("left hind leg", 2),
        ("hindquarters", 3),
        ("forequarters", 3),
        ("right foreleg", 3),
        ("left foreleg", 3),
        ("head", 4),
    ]


@pytest.mark.parametrize(("body", "sides"), [("bird", 20), ("bird", 10), ("quadruped", 10)])
def test_c11_otherwise_hits_fall_as_on_a_human(body, sides):
    for face in range(1, sides + 1):
        assert BODIES[body].hit_location(sides, face) == BODIES["human"].hit_location(sides, face)


@pytest.mark.parametrize("body", ["quadruped", "bird"])
def test_c11_points_and_exported_names_are_a_humans(body):
    assert morrow({"body": body}).status()["locations"] == morrow().status()["locations"]


@pytest.mark.parametrize(("body", "move"), [("human", 1), ("bird", 1), ("quadruped", 0.5)])
def test_c11_a_foreleg_is_an_arm_that_also_counts_for_movement(body, move):
    t = twilight({"body": body})
    t.hit(5, "left_arm")
    assert (t.status()["move"], t.status()["abilities"]["agl"]) == (move, 5)


def test_c11_m8_halves_movement_for_a_foreleg():
    t = morrow(HORSE)
    t.hit(4, "left_arm")
    assert "movement" in t.effects()["left foreleg at one point"]


@pytest.mark.parametrize("table", [morrow, twilight])
@pytest.mark.parametrize(("body", "human_words"), [("quadruped", ("arm", "chest", "abdomen")), ("bird", ("arm",))])
def test_c11_an_animal_is_described_in_its_own_words(table, body, human_words):
    t = table({"body": body})
    for location in LOCATIONS[1:]:
        t.hit(7, location, "crushing")
    told = [*t.rules.sheet_lines(t.pat), *status.appearance(t.game, t.rules, t.pat).words, *t.effects()]
    told += [label for _, label in t.rules.thresholds(t.pat)] + [t.rules.ability(t.game, t.pat)]
    assert [word for word in (*human_words, "First Aid", "Trauma Aid") if word in " ".join(told)] == []


@pytest.mark.parametrize(("table", "kind"), [(morrow, "firstaid"), (morrow, "medkit"), (twilight, "painkiller")])
@pytest.mark.parametrize("body", ["quadruped", "bird"])
def test_c11_an_animal_treats_nobody_not_even_itself(table, kind, body):
    t = table({"body": body})
    t.hit(3, "left_leg")
    with t.refused("can treat nobody"):
        t.treat(kind, medic=t.pat)
    t.treat(kind)


def test_c11_blood_passes_only_between_like_bodies():
    t = morrow(HORSE)
    mule = t.add("Mule", con=14, siz=26, **HORSE)
    t.bleed(20)
    t.bleed(5, who=t.doc)
    with t.refused("like bodies"):
        t.drip("direct", donor=t.doc)
    with t.refused("like bodies"):
        t.drip("direct", donor=mule, who=t.doc)
    with t.refused("Stored blood is human"):
        t.drip("blood")
    t.drip("direct", 2, donor=mule)
    assert t.lost_after(10) == [15]
    t.edit(body="bird")
    assert not t.pat.health.drip
