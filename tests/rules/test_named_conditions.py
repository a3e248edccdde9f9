"""C10."""

import pytest

from bot import limits
from bot.rules.injury.wounding import wounds_held
from bot.rules.interface.context import Budget
from bot.rules.model import events
from bot.rules.model.conditions import NamedCondition, Stabilised
from bot.rules.time import rounds
from tests.rules.campaigning import afflict
from tests.rules.table import MORROW_DAY, TWILIGHT_DAY, morrow, twilight

WEEK = 7 * MORROW_DAY


def damage_after(t, location, *spans):
    seen = []
    for span in spans:
        t.wait(span)
        seen.append(t.damage(location))
    return seen


def steps_in(t, count):
    t.ctx.budget = Budget()
    rounds.advance(t.ctx, count)
    return limits.STEPS - t.ctx.budget.left


def test_c10_a_penalty_holds_from_the_onset_until_it_has_lasted():
    t = morrow()
    t.hit(4, "left_leg")
    afflict(t, who=t.doc, onset=3, lasts=2, penalty=20)
    targets = []
    for _ in range(7):
        targets.append(t.target("firstaid"))
        t.wait()
    assert targets == [70, 70, 70, 50, 50, 70, 70]
    assert t.status(t.doc)["named_conditions"] == []


def test_c10_penalties_add_up_and_come_before_halving():
    t = morrow()
    t.hit(7, "chest")
    afflict(t, who=t.doc, penalty=20)
    afflict(t, "Fever", who=t.doc, penalty=9)
    assert t.target("firstaid") == 21


def test_c10_in_twilight_a_penalty_comes_off_the_asset_of_any_task():
    t = twilight()
    afflict(t, penalty=2)
    afflict(t, who=t.doc, penalty=3)
    t.hit(20, "left_leg")
    assert t.target("firstaid") == (8 - 3) * 2
    assert t.events(events.ConRoll)[0].throw.check.target == (5 - 2) * 2


def test_c10_lengths_of_time_are_rolled_once_when_it_is_added():
    t = morrow()
    rolls = afflict(t, onset="1d4 minutes", lasts="1d6 turns", damage=1, every="1d10 rounds", faces=[2, 3, 7])
    assert [(option, roll.total) for option, roll in rolls.lengths] == [("onset", 2), ("lasts", 3), ("every", 7)]
    held = t.pat.condition(NamedCondition)
    assert (held.starts, held.ends, held.harm.every) == (10, 85, 7)


def test_c10_dice_that_come_to_no_time_give_no_onset_and_one_round():
    t = morrow()
    afflict(t, onset="1d4-1 hours", lasts="1d4-1 hours", damage=1, every="1d4-1 rounds")
    assert damage_after(t, "chest", 1, 1) == [1, 1]


def test_c10_damage_falls_every_so_often_from_the_onset_and_last_at_the_end():
    t = morrow({"armor": 9})
    afflict(t, onset=2, lasts=6, damage=2, every=3)
    assert damage_after(t, "chest", 4, 1, 2, 1, 9) == [0, 2, 2, 4, 4]
    assert t.wounds("chest") == {1: 4}
    assert t.pat.health.parts["chest"].wounds[0].kind == "buffeting"


def test_c10_no_roll_is_made_for_the_part_of_a_period_at_the_end():
    t = morrow()
    afflict(t, lasts=5, damage=1, every=3)
    assert damage_after(t, "chest", 9) == [1]


def test_c10_t1_sends_buffeting_to_the_body():
    t = twilight()
    afflict(t, damage=2, location="left_arm")
    afflict(t, "Crush", damage=1, location="body", kind="slashing")
    t.wait()
    assert [(w.kind, w.points) for w in t.pat.health.parts["body"].wounds] == [("buffeting", 2), ("buffeting", 1)]


def test_c10_m4_charges_each_addition():
    t = morrow()
    afflict(t, damage=3, kind="crushing", location="left_leg", lasts=2)
    assert t.lost_after(1, 1) == [1, 2]
    assert [event.blood for event in t.events(events.Harmed)] == [1, 1]


def test_c10_m6_and_m7_judge_the_whole_wound_which_stops_at_p_plus_6():
    t = morrow()
    afflict(t, damage=5, kind="burn", location="left_arm")
    t.wait(2)
    assert (t.marks("left_arm"), t.conditions) == ({"disabled"}, set())
    t.wait(50)
    assert t.damage("left_arm") == 11
    assert (t.marks("left_arm"), t.conditions) == ({"disabled", "maimed"}, {"incapacitated"})


def test_c10_fire_in_the_chest_kills_a_round_after_its_m7_wound():
    t = morrow()
    afflict(t, damage=2, kind="burn")
    assert t.dies_in == 8
    t.wait(8)
    assert "dead" in t.conditions


def test_c10_in_twilight_it_stops_at_amputation_level():
    t = twilight()
    afflict(t, damage=15, kind="burn", location="left_leg")
    assert damage_after(t, "left_leg", 2, 1, 9) == [30, 40, 40]
    assert "infected" in t.marks("left_leg")


def test_c10_it_interrupts_no_treatment_of_the_patient_or_by_the_medic():
    t = morrow()
    t.hit(4, "chest")
    t.treat("medicine", roll=30)
    afflict(t, damage=1, lasts=2)
    afflict(t, who=t.doc, damage=1, lasts=2)
    t.wait(75)
    assert not t.events(events.Interrupted)
    assert t.wounds("chest") == {1: 2, 2: 2}


def test_c10_the_first_addition_is_a_new_hit_and_later_ones_are_not():
    t = twilight()
    t.hit(10, "left_leg")
    t.rule("staunch", None)
    afflict(t, damage=1, kind="slashing", location="left_leg")
    t.wait()
    assert t.bleeding("left_leg") == "1/6"
    t.rule("staunch", None)
    t.wait(8)
    assert (t.damage("left_leg"), t.bleeding("left_leg"), t.events(events.ConRoll)) == (19, None, [])
    t.wait()
    assert (t.bleeding("left_leg"), len(t.events(events.ConRoll))) == ("1/3", 1)
    t.wait(3)
    assert len(t.events(events.ConRoll)) == 1


def test_c10_only_the_first_addition_ends_a_stabilisation_or_a_donation():
    t = morrow()
    sam = t.colleague()
    t.bleed(55)
    t.treat("stabilize", roll=5)
    t.drip("direct", donor=sam)
    afflict(t, damage=1)
    afflict(t, who=sam, damage=1)
    t.wait()
    assert not t.pat.condition(Stabilised)
    assert not t.pat.health.drip
    t.treat("stabilize", roll=5)
    t.drip("direct", donor=sam)
    t.wait(2)
    assert t.pat.condition(Stabilised)
    assert t.pat.health.drip


def test_c10_in_morrow_a_stopped_bleed_starts_afresh_only_on_a_rise():
    t = morrow()
    afflict(t, damage=2, kind="impaling", location="left_leg")
    t.wait()
    t.treat("firstaid", roll=50)
    seen = []
    for _ in range(6):
        t.wait()
        seen.append((t.damage("left_leg"), t.bleeding("left_leg")))
        if t.pat.bleed_rates:
            t.rule("staunch", None)
    assert seen == [(3, None), (5, None), (7, "1/25"), (9, None), (11, None), (12, "6/25")]


def test_c10_a_wound_at_its_largest_grows_again_once_healed_and_keeps_its_step():
    t = morrow()
    afflict(t, damage=20, every=10)
    t.wait(33)
    t.rule("heal", 4, None)
    assert damage_after(t, "chest", 6, 1) == [9, 13]


def test_c10_a_year_at_the_largest_costs_two_steps_for_each_point_healed():
    t = morrow()
    afflict(t, damage=20)
    assert steps_in(t, 52 * WEEK) <= 2 * 52 + 2
    assert sum(event.points for event in t.events(events.Harmed)) == 13 + 51


def test_c10_a_year_of_a_penalty_costs_its_onset_and_its_end():
    t = morrow()
    afflict(t, onset="1w", lasts="30w", penalty=5)
    assert steps_in(t, 52 * WEEK) == 2


def test_c10_damage_that_is_nothing_at_its_least_costs_that_forecast_nothing():
    t = morrow()
    afflict(t, damage="1d6-1", kind="burn", lasts="50w", fatal=True)
    assert (t.dies_in, t.forecast().cut_short) == (50 * WEEK, False)
    t.wait(2, dice=[1, 4])
    assert t.wounds("chest") == {1: 3}
    t.ctx.luck = "least"
    assert steps_in(t, 40 * WEEK) < 10


def test_c10_the_forecast_sees_a_wound_at_its_largest_heal_and_grow_again():
    t = morrow({"mass": 60})
    afflict(t, damage=11, kind="slashing", location="left_arm")
    t.wait()
    t.rule("staunch", None)
    assert t.dies_in > WEEK


@pytest.mark.parametrize("undo", [lambda t: t.rule("heal", 9, None), lambda t: t.strike(1)], ids=["healed", "struck"])
def test_c10_when_its_wound_is_gone_the_next_addition_opens_another(undo):
    t = morrow()
    afflict(t, damage=2, kind="impaling")
    t.wait(2)
    undo(t)
    t.wait()
    assert t.wounds("chest") == {2: 2}


def test_c10_striking_its_wound_gives_back_the_blood_of_every_addition():
    t = morrow()
    t.hit(3, "left_leg")
    afflict(t, damage=4, kind="slashing", lasts=2)
    t.wait(30)
    assert t.lost == 3 + 16 + 8
    t.strike(2)
    assert (t.lost, t.damage("chest"), t.damage("left_leg")) == (3, 0, 3)


def test_c10_a_strike_leaves_a_condition_and_its_wound_as_they_are():
    t = morrow()
    afflict(t, "Fever", penalty=5, lasts=99)
    t.hit(6, "left_leg")
    afflict(t, damage=1, kind="burn")
    t.wait(3)
    t.strike(1)
    assert (t.lost, t.wounds("chest"), t.status()["named_conditions"]) == (0, {2: 3}, ["Fever", "Venom"])
    t.wait()
    assert t.wounds("chest") == {2: 4}


def test_c10_a_condition_that_was_removed_does_not_come_back_with_a_strike():
    t = morrow()
    afflict(t, damage=1, lasts=5, fatal=True)
    t.hit(6, "left_leg")
    t.pat.lose(t.pat.condition(NamedCondition))
    t.hit(3, "left_leg")
    t.wait(30)
    t.strike(2)
    assert (t.lost, t.status()["named_conditions"], t.conditions) == (7, [], set())


def test_c10_striking_a_fatal_hit_brings_the_condition_back_with_the_character():
    t = morrow()
    afflict(t, lasts=50, fatal=True)
    t.hit(12, "head")
    assert (t.conditions & {"dead", "dying"}, t.status()["named_conditions"]) == ({"dead"}, [])
    t.wait(10)
    t.strike(1)
    assert t.dies_in == 40


@pytest.mark.parametrize("table", [morrow, twilight])
def test_c10_a_revival_starts_a_fatal_one_again_and_drops_what_has_ended(table):
    t = table()
    afflict(t, lasts=50, fatal=True)
    afflict(t, "Fever", lasts=5, penalty=1)
    t.rule("kill")
    t.wait(80)
    t.rule("revive")
    assert (t.dies_in, t.status()["named_conditions"]) == (50, ["Venom"])


def test_c10_it_ends_with_its_limb_and_none_can_be_put_there():
    t = twilight()
    afflict(t, damage=40, kind="burn", location="left_leg", penalty=1)
    t.wait()
    t.treat("amputate", roll=2)
    assert steps_in(t, 30 * TWILIGHT_DAY) < 5
    assert (t.damage("left_leg"), t.status()["named_conditions"], t.dies_in) == (0, [], None)
    with t.refused("has lost that left leg"):
        afflict(t, "Rot", damage=1, kind="burn", location="left_leg", lasts="1d4 days")


@pytest.mark.parametrize("table", [morrow, twilight])
def test_c10_a_fatal_one_is_a_deadline_from_when_it_is_added(table):
    t = table()
    afflict(t, "Radiation", onset=4, lasts=6, fatal=True)
    assert (t.conditions, t.dies_in) == ({"dying"}, 10)
    t.wait(9)
    assert "dead" not in t.conditions
    t.wait()
    assert [event.cause for event in t.events(events.Died)] == ["Radiation"]
    t.rule("revive")
    assert t.dies_in is None


def test_c10_it_stands_still_for_the_frozen_and_ends_with_a_reset():
    t = morrow()
    afflict(t, lasts=5, fatal=True, damage=1)
    t.rule("freeze", True)
    t.wait(50)
    t.rule("freeze", False)
    assert (t.dies_in, t.damage("chest")) == (5, 0)
    t.rule("reset")
    assert t.status()["named_conditions"] == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"penalty": -1}, "from 0 to 200"),
        ({"penalty": 201}, "from 0 to 200"),
        ({"onset": "53w"}, "onset must be from 1 round to 52 weeks"),
        ({"lasts": "1d100 weeks"}, "lasts must be .* can be more"),
        ({"damage": 1, "every": "400d"}, "every must be"),
        ({"fatal": True}, "lasts"),
        ({"kind": "burn"}, "Give damage too"),
        ({"damage": 1, "every": "1h", "lasts": "10m"}, "end before"),
        ({"damage": 1, "location": "body"}, "no location"),
    ],
)
def test_c10_what_is_out_of_range_or_could_do_nothing_is_refused(options, words):
    t = morrow()
    with t.refused(words):
        afflict(t, **options)


def test_c10_a_character_has_twenty_at_most_and_the_dead_take_none():
    t = morrow()
    for n in range(20):
        afflict(t, f"Pox {n}")
    with t.refused("at most 20"):
        afflict(t)
    t.rule("kill", who=t.doc)
    with t.refused("dead"):
        afflict(t, who=t.doc)


def test_c10_a_place_is_kept_for_its_wound_so_that_time_never_passes_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "WOUNDS", 3)
    t = morrow()
    afflict(t, damage=1)
    t.hit(1, "left_leg", burst=2)
    with t.refused("at most 3 open wounds"):
        t.hit(1, "left_leg")
    with t.refused("at most 3 open wounds"):
        afflict(t, "Rot", damage=1)
    t.wait(3)
    assert t.game.open_wounds == wounds_held(t.game) == 3
