"""C6, M14 and T8."""

import pytest

from bot.rules.model.events import BagHung, Caution, UnitRanIn
from bot.rules.treatment import drips
from tests.rules.table import morrow, twilight

TAKES = {
    "O-": "O-",
    "O+": "O- O+",
    "A-": "O- A-",
    "A+": "O- O+ A- A+",
    "B-": "O- B-",
    "B+": "O- O+ B- B+",
    "AB-": "O- A- B- AB-",
    "AB+": "O- O+ A- A+ B- B+ AB- AB+",
}


def short(lost, table=morrow, **patient):
    t = table(patient)
    t.bleed(lost)
    return t


def giant(t, name="Gus", **sheet):
    """A donor with 100 Blood Points, or in Twilight a chest that is serious at 36."""
    return t.add(name, **{"con": 18, "siz": 18, "mass": 125, **sheet})


def test_c6_a_unit_waits_until_all_of_it_counts_and_the_next_is_counted_from_it():
    t = morrow()
    t.hit(6, "left_leg", "crushing")
    t.drip("plasma", 2)
    assert t.lost_after(50, 1) == [5, 0]
    t.bleed(20)
    assert t.lost_after(9, 1) == [20, 15]


def test_c6_stored_blood_waits_only_for_its_real_blood():
    t = morrow()
    t.hit(6, "left_leg")
    t.bleed(2)
    t.drip("blood")
    assert t.lost_after(25, 1) == [3, 0]


def test_c6_a_unit_does_not_wait_while_a_deadline_runs():
    t = twilight()
    t.hit(40, "left_leg")
    t.drip("saline")
    t.wait(8)
    t.bleed(4)
    assert t.lost_after(1) == [4]


def test_c6_a_unit_does_not_wait_for_bleeding_that_would_kill():
    t = twilight()
    t.hit(37, "chest")
    t.drip("blood", 2)
    assert t.lost_after(8, 1) == [2, 1]
    assert "dead" not in t.conditions


def test_c6_without_bleeding_part_of_a_unit_counts_and_then_the_drip_ends():
    t = short(7)
    t.stock(saline=5)
    t.drip("saline", 4)
    assert t.game.supplies["saline"] == 1
    assert t.lost_after(10, 10, 9) == [2, 0, 0]
    assert t.under_way()
    t.wait()
    assert (t.under_way(), t.game.supplies["saline"]) == (False, 3)


def test_c6_a_drip_with_nothing_to_restore_waits_only_while_the_patient_bleeds():
    t = morrow()
    t.hit(6, "left_leg")
    t.bleed(0)
    t.drip("saline")
    t.wait(20)
    assert t.pat.health.drip
    t.rule("staunch", None)
    t.wait()
    assert not t.pat.health.drip


def test_c6_bleeding_paused_by_haemostats_holds_no_unit_back():
    t = twilight()
    t.hit(20, "left_leg")
    t.bleed(3)
    t.treat("minor", 20)
    t.drip("blood", medic=t.colleague())
    assert t.lost_after(8, 1) == [3, 0]


@pytest.mark.parametrize(("table", "roll", "wasted"), [(morrow, 71, 0), (twilight, 17, 3)])
def test_c6_a_failed_line_gives_its_units_back(table, roll, wasted):
    t = short(15, table)
    t.stock(plasma=3)
    t.drip("plasma", 3, roll)
    t.wait(wasted)
    assert (t.pat.health.drip, t.game.supplies, t.events(BagHung)) == (None, {"plasma": 3}, [])


@pytest.mark.parametrize(
    "end",
    [
        lambda t: drips.stop(t.ctx, t.pat),
        lambda t: t.rule("kill"),
        lambda t: t.rule("reset"),
        lambda t: t.rule("remove"),
    ],
)
def test_c6_unused_units_go_back(end):
    t = short(30)
    t.stock(saline=3)
    t.drip("saline", 3)
    t.wait(10)
    end(t)
    assert t.game.supplies == {"saline": 2}


def test_c6_units_hung_before_counting_began_do_not_go_back():
    t = short(30)
    t.drip("saline", 3)
    t.stock(dressing=1)
    drips.stop(t.ctx, t.pat)
    assert t.game.supplies == {"dressing": 1}


def test_c6_changing_the_bag_needs_no_roll_and_keeps_the_count():
    t = short(30)
    t.stock(saline=2, plasma=1)
    t.drip("saline", 2)
    t.wait(6)
    t.drip("saline", 2, roll=100)
    t.drip("plasma", roll=None)
    assert (t.dice.thrown, t.game.supplies) == ([], {"saline": 2, "plasma": 0})
    assert t.lost_after(3, 1, 10) == [30, 25, 25]


def test_c6_one_line_per_patient():
    t = short(15, twilight)
    sam = t.colleague()
    t.drip("blood")
    with t.refused("still being placed"):
        t.drip("blood", medic=sam)


def test_c6_a_drip_that_cannot_be_had_or_could_do_no_good_is_refused():
    t = morrow()
    with t.refused("no blood is missing"):
        t.drip("blood")
    with t.refused("no drip"):
        drips.stop(t.ctx, t.pat)
    t.bleed(30)
    t.stock(saline=1)
    for words, bag in (("2 × saline", ("saline", 2)), ("whole blood", ("blood", 1)), ("20", ("saline", 21))):
        with t.refused(words):
            t.drip(*bag)


@pytest.mark.parametrize("own", TAKES)
def test_c6_whole_blood_needs_the_right_type(own):
    for given in TAKES:
        t = short(10, blood_type=own)
        if given in TAKES[own].split():
            t.drip("blood", blood_type=given)
            assert (t.pat.health.drip.blood_type, t.events(Caution)) == (given, [])
        else:
            with t.refused("wrong type"):
                t.drip("blood", blood_type=given)


@pytest.mark.parametrize(("own", "given"), [(None, "A+"), ("A+", None), (None, None)])
def test_c6_an_unknown_type_passes_with_a_caution(own, given):
    t = short(10, blood_type=own)
    t.drip("blood", blood_type=given)
    assert (bool(t.pat.health.drip), len(t.events(Caution))) == (True, 1)


def test_c6_stored_blood_with_no_type_named_is_the_patients_own_before_o_negative():
    t = short(30, blood_type="A+")
    t.stock(**{"blood_O-": 2, "blood_A+": 1, "blood_B+": 9})
    t.drip("blood")
    assert t.pat.health.drip.blood_type == "A+"
    t.drip("blood", 2)
    assert t.game.supplies == {"blood_O-": 0, "blood_A+": 1, "blood_B+": 9}


def test_c6_a_donors_type_counts_and_is_not_told():
    t = short(10, blood_type="A-")
    donor = giant(t, blood_type="B+")
    with t.refused("wrong type") as caught:
        t.drip("direct", donor=donor)
    assert "B+" not in caught.value.text


def test_c6_a_donor_is_alive_not_the_patient_and_on_one_line():
    t = short(10)
    t.bleed(10, who=t.doc)
    busy, dead = giant(t), giant(t, "Ned")
    t.rule("kill", who=dead)
    t.drip("direct", donor=busy, who=t.doc)
    for words, donor in (("needs a donor", None), ("own donor", t.pat), ("dead", dead), ("another line", busy)):
        with t.refused(words) as caught:
            t.drip("direct", donor=donor)
        assert "Doc" not in caught.value.text
    with t.refused("fluid:direct"):
        t.drip("saline", donor=busy)


def test_c6_a_donors_limit_is_checked_before_each_unit():
    t = short(30)
    donor = giant(t)
    t.drip("direct", 3, donor=donor)
    t.bleed(20, who=donor)
    assert t.lost_after(10, 10) == [25, 25]
    assert (t.pat.health.drip, donor.health.lost) == (None, 25)


@pytest.mark.parametrize(
    "end",
    [
        lambda t, donor: t.hit(1, "left_arm", "buffeting", who=donor),
        lambda t, donor: t.rule("kill", who=donor),
        lambda t, donor: t.rule("remove", who=donor),
        lambda t, donor: t.rule("freeze", True, who=donor),
    ],
)
def test_c6_a_wound_to_the_donor_or_their_going_ends_the_line(end):
    t = short(30)
    t.drip("direct", donor=(donor := giant(t)))
    end(t, donor)
    assert (t.pat.health.drip, t.lost_after(10)) == (None, [30])


@pytest.mark.parametrize(("first_aid", "medicine"), [(70, 60), (20, 70)])
def test_m14_a_line_takes_the_better_of_first_aid_and_medicine(first_aid, medicine):
    assert morrow(medic={"first_aid": first_aid, "medicine": medicine, "surgery": 99}).target("line") == 70


@pytest.mark.parametrize(
    ("fluid", "real", "volume"), [("saline", 30, 25), ("plasma", 30, 25), ("blood", 27, 25), ("direct", 25, 25)]
)
def test_m14_one_unit_every_ten_rounds(fluid, real, volume):
    t = short(30)
    t.drip(fluid, 2, donor=t.doc if fluid == "direct" else None)
    assert t.lost_after(9, 1) == [30, volume]
    assert (t.status()["real_blood_lost"], t.doc.health.lost) == (real, 5 if fluid == "direct" else 0)
    assert t.lost_after(9, 1) == [25, 20]


def test_m14_real_blood_pushes_expander_out():
    t = short(10)
    t.drip("saline", 2)
    t.wait(20)
    t.drip("blood")
    t.wait(10)
    assert (t.lost, t.pat.health.lost, t.pat.health.expander) == (0, 7, 7)


def test_m14_expander_stops_at_half_rounded_down():
    t = short(14, mass=36)  # 29 Blood Points
    t.drip("saline", 3)
    t.wait(30)
    t.hit(3, "chest")
    assert (t.pat.health.expander, t.lost) == (14, 3)
    with t.refused("whole blood"):
        t.drip("plasma")


@pytest.mark.parametrize(("real", "band", "out"), [(30, 0, False), (31, 21, False), (60, 21, False), (61, 21, True)])
def test_m14_expander_is_not_blood(real, band, out):
    t = short(30)
    t.drip("saline", 6)
    t.wait(60)
    for _ in range(real - 30):
        t.hit(1, "chest")
        t.rule("heal", 1, None)
    if real > 40:
        t.drip("saline", 4)
        t.wait(40)
    assert t.lost <= 20
    assert (t.status()["band"], "unconscious" in t.conditions, t.dies_in) == (band, out, None)
    assert ("needs whole blood" in t.effects().values()) == bool(band)


@pytest.mark.parametrize(("already", "warned"), [(0, False), (1, True), (10, True)])
def test_m14_a_donation_past_an_eighth_draws_a_warning(already, warned):
    t = short(30, blood_type="O+")
    donor = giant(t, mass=100, blood_type="O+")  # 80 Blood Points
    t.bleed(already, who=donor)
    t.drip("direct", 2, donor=donor)
    assert [caution.who for caution in t.events(Caution)] == [donor.id] * warned


@pytest.mark.parametrize(("table", "already"), [(morrow, 16), (twilight, 26)])
def test_m14_t8_too_large_a_donation_is_refused_with_the_most_that_can_be_given(table, already):
    t = short(15, table)
    t.bleed(already, who=(donor := giant(t)))
    with t.refused("can give 1 at most"):
        t.drip("direct", 2, donor=donor)
    t.bleed(already - 1, who=donor)
    t.drip("direct", 2, donor=donor)
    t.wait(30)
    assert (t.lost, donor.health.lost) == (5, already + 9)


def test_m14_lack_of_real_blood_fells_a_medic_in_the_middle_of_a_skip():
    t = short(45)
    t.drip("saline", 9)
    t.wait(90)
    t.hit(6, "left_leg")
    t.hit(2, "chest", who=t.doc)
    t.wait(200)
    t.treat("medicine", 1, who=t.doc, medic=t.pat)
    t.wait(75)
    assert (t.pat.health.lost, t.lost, t.doc.damage("chest")) == (62, 17, 2)


def test_m14_expander_stays_within_half_of_a_smaller_body():
    t = short(40)
    t.drip("saline", 8)
    t.wait(80)
    t.edit(mass=87.5)  # 70 Blood Points
    assert t.lost == 5


@pytest.mark.parametrize(("first_aid", "surgery", "target"), [(3, 2, 16), (3, 4, 18), (0, 0, 5), (0, 1, 12)])
def test_t8_a_line_takes_the_better_of_average_trauma_aid_and_surgery(first_aid, surgery, target):
    assert twilight(medic={"first_aid": first_aid, "surgery": surgery}).target("line") == target


def test_t8_a_failed_line_wastes_three_rounds():
    t = short(15, twilight)
    t.drip("blood", roll=17)
    t.wait(2)
    assert t.game.work_of(t.doc)
    t.wait()
    assert not t.game.work_of(t.doc)


@pytest.mark.parametrize(
    ("fluid", "restored"), [("saline", [2, 2, 1]), ("plasma", [5, 5, 1]), ("blood", [5, 5, 5, 5, 3])]
)
def test_t8_a_pint_every_six_rounds_up_to_its_cap(fluid, restored):
    t = short(23, twilight)
    t.drip(fluid, 9)
    assert t.lost_after(8, 1, 5, 1) == [23, 23 - restored[0], 23 - restored[0], 23 - 2 * restored[0]]
    t.wait(100)
    assert [unit.restored for unit in t.events(UnitRanIn)] == restored


@pytest.mark.parametrize(("first", "second"), [("saline", "plasma"), ("plasma", "saline")])
def test_t8_saline_and_plasma_together_never_pass_half(first, second):
    t = short(23, twilight)
    t.drip(first, 2)
    t.wait(50)
    t.drip(second, 9)
    assert t.lost_after(100) == [12]
    with t.refused("whole blood"):
        t.drip("saline")


def test_t8_total_loss_includes_what_was_replaced_until_the_wound_is_closed():
    t = short(16, twilight)
    t.drip("blood", 2)
    t.wait(50)
    t.drip("saline", 9)
    assert t.lost_after(100) == [2]
    t.drip("blood")
    t.wait(50)
    t.hit(10, "left_leg")
    t.wait(24)
    t.rule("staunch", None)
    t.drip("saline", 9)
    assert t.lost_after(100) == [3]
