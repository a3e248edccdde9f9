"""The laws of the plan, on seeded parties with work under way and scarce stock, judged by the real rules."""

import math
import random
from functools import cache

import msgspec
import pytest

from bot.rules.advice import hope, plan, prognosis, steps
from bot.rules.advice.steps import ABANDON
from bot.rules.care.last_chance import at_stake
from bot.rules.dice.expressions import all_ones
from bot.rules.interface.context import RulesContext
from bot.rules.model.events import Finished, Interrupted
from bot.rules.model.state import Character
from bot.rules.sets.catalog import RULE_SETS
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster
from bot.rules.treatment import treating
from tests.rules.exhaustive import Exhaustive, TooBig
from tests.rules.parties import any_step, close_call, party, plan_for, planner_for
from tests.rules.sequences import copy, dice_from
from tests.rules.table import morrow, twilight

both = pytest.mark.parametrize("rules", list(RULE_SETS))


@cache
def planned(rules):
    """Parties, each with its plan. No test changes them."""
    tables = [party(rules, seed) for seed in range(30)]
    return [(t, plan_for(t.ctx)) for t in tables]


def green(found):
    return [advice.step for advice in found.values() if advice.step]


def fork(t, dice=all_ones):
    return RulesContext(copy(t.game), t.rules, dice)


def countdowns(ctx):
    forecaster = Forecaster(ctx.game, ctx.rules)
    return {c.id: left for c in ctx.game.characters if (left := forecaster.of(c).dies_in)}


def lost(ctx):
    """If nothing more is done."""
    return len(countdowns(ctx)) + sum(bool(c.health.death) for c in ctx.game.characters)


def time_left(ctx):
    left = countdowns(ctx)
    return sum(math.log(left.get(c.id, ctx.rules.horizon)) for c in ctx.game.characters if not c.health.death)


def breaks_off(t, step):
    ctx = fork(t)
    steps.begin(ctx, step, None)
    return step.kind == ABANDON or any(
        isinstance(event, Interrupted) and "surgery" in event.loss.reason for event in ctx.events
    )


@both
def test_the_parties_are_hard(rules):
    tables = [t for t, _ in planned(rules)]
    assert sum(any(c.health.treatments for c in t.game.characters) for t in tables) >= 8
    assert sum(len(countdowns(t.ctx)) > 1 for t in tables) >= 15
    assert sum(any(a.life is not None and a.life < 0.9 for a in found.values()) for _, found in planned(rules)) >= 5


@both
def test_a_step_is_better_than_waiting(rules):
    """Over every grade of its roll, with seeded dice for the rest, and with nothing done afterwards."""
    checked = 0
    for seed, (t, found) in enumerate(planned(rules)):
        for step in [each for each in green(found) if not breaks_off(t, each)]:
            _, check = steps.prepare(t.ctx, step)
            deaths = gained = 0
            for face, chance in [(faces.lowest, faces.chance) for faces in check.grades()] if check else [(None, 1)]:
                ctx = fork(t, dice_from(seed))
                steps.begin(ctx, step, face)
                deaths += chance * (lost(ctx) - lost(t.ctx))
                gained += chance * (time_left(ctx) - time_left(t.ctx))
            assert deaths <= 1e-9, (seed, step)
            assert gained >= -1e-9, (seed, step)
            checked += 1
    assert checked >= 20


def obeyed(ctx):
    """How many are lost if the first green step is always taken."""
    for _ in range(60):
        if not (left := countdowns(ctx)):
            break
        if found := green(plan_for(ctx)):
            steps.begin(ctx, found[0])
        else:
            ctx.events.clear()
            span = max(1, min(left.values()) // 2)
            rounds.advance(ctx, span, lambda _: any(isinstance(event, Finished) for event in ctx.events))
    return lost(ctx)


def test_breaking_off_is_better_than_waiting():
    """It pays only through what follows, so the plan is obeyed to the end."""
    cases = [t for rules in RULE_SETS for t, found in planned(rules) if any(breaks_off(t, s) for s in green(found))]
    assert len(cases) >= 3
    for seed, t in enumerate(cases[:4]):
        assert obeyed(fork(t, dice_from(seed))) <= lost(t.ctx)


def saved_by_luck(t, patient, seed):
    """Anyone does anything for the patient, in the real game and on the best faces."""
    pick = random.Random(seed)
    ctx = fork(t, lambda sides: sides if sides == 3 else 1)
    c = ctx.game.character(patient)
    for _ in range(8):
        for _ in range(pick.randint(1, 12)):
            any_step(ctx, pick, c, roll=1)
        if not (dies_in := Forecaster(ctx.game, t.rules).of(c).dies_in):
            break
        rounds.advance(ctx, min(dies_in, pick.choice((1, 3, 12, 75, 360))))
    return not c.health.death and not dies_in


@both
def test_a_rescue_first_and_no_false_despair_in_a_party(rules):
    despaired = rescued = 0
    for seed, (t, found) in enumerate(planned(rules)):
        for patient in countdowns(t.ctx):
            advice = found[patient]
            if advice.life:
                c = t.game.character(patient)
                assert advice.step or advice.wait or c.health.treatments or c.health.drip, (seed, advice)
                rescued += 1
            elif any(saved_by_luck(t, patient, each) for each in range(8)):
                assert not advice.hopeless, seed
                assert any(other.life for other in found.values()), seed  # only another's life may come first
            else:
                despaired += advice.hopeless
    assert rescued >= 30
    assert despaired >= 1


@both
def test_a_rescue_first_and_no_false_despair_by_exhaustive_search(rules):
    compared = despaired = too_big = 0
    for seed in range(20):
        t = close_call(rules, seed)
        if t.pat.health.death or not t.forecast().dies_in:
            continue
        advice = plan_for(t.ctx)[t.pat.id]
        search = Exhaustive(t.game, t.rules, 150)
        try:
            best = search.life(search.start)
            step = advice.step
            command = step and (step.kind, step.location, step.wound, step.fluid, step.improvised, step.medic)
            first = search.after(search.start, command) if step else 0
        except TooBig:
            too_big += 1
            continue
        assert not (advice.hopeless and best), seed
        despaired += advice.hopeless
        if best:
            assert advice.life == pytest.approx(best, abs=0.1), seed
            assert first >= best - 0.03, seed
            compared += 1
    assert compared >= 5
    assert despaired >= 1
    assert too_big <= 3


@both
def test_it_can_all_be_done(rules):
    several = 0
    for seed, (t, found) in enumerate(planned(rules)):
        before = copy(t.game)
        together = fork(t, dice_from(seed))
        for step in green(found):
            steps.begin(fork(t), step)
            steps.begin(together, step)  # the rules refuse a second job for a medic, and an item that is gone
        for step in planner_for(t.ctx).others(t.pat, found[t.pat.id]) if t.pat.id in found else []:
            steps.prepare(t.ctx, step)
        several += len(green(found)) > 1
        assert t.game == before
    assert several >= 6


@both
def test_what_is_not_urgent_is_likely_and_never_a_comfort(rules):
    steps_seen = [a.step for _, found in planned(rules) for a in found.values() if a.step and not a.urgent]
    assert all(step.chance is None or step.chance >= 25 for step in steps_seen)
    assert not any(step.kind == "painkiller" for _, found in planned(rules) for step in green(found))
    assert steps_seen or rules == "twilight"


@both
def test_one_plan_whatever_is_remembered(rules):
    caches = (plan._remembered, prognosis._effects, prognosis._prognoses, hope._remembered)
    for t, found in planned(rules)[:5]:
        work = set()
        for forgotten in (caches, caches[:1], ()):
            for each in forgotten:
                each._entries.clear()
            planner = planner_for(t.ctx)
            assert planner.plan() == found
            work.add(planner.work)
        assert len(work) == 1


@both
def test_true_reasons(rules):
    """Whoever is said to wait behind another patient does so for a medic who has that patient in hand, or next."""
    waits = 0
    for seed, (t, found) in enumerate(planned(rules)):
        for advice in [each for each in found.values() if each.wait]:
            step, later, behind = advice.wait
            assert later >= 1
            assert not advice.step
            if behind and behind != advice.patient:
                at_work = [c.id for c, _ in t.game.work_of(t.game.character(step.medic))]
                theirs = found.get(behind)
                coming = theirs and (theirs.step or (theirs.wait and theirs.wait.step))
                assert behind in at_work or (coming and coming.medic == step.medic), (seed, advice)
                waits += 1
    assert waits >= (1 if rules == "morrow" else 10)


@both
def test_no_secret(rules):
    """For those who do not know of a hidden NPC, the plan is what it would be without them."""
    for t, found in planned(rules)[:8]:
        ctx = fork(t)
        known = list(ctx.game.characters)
        sheet = msgspec.structs.replace(known[1].sheet, first_aid=99, medicine=99, surgery=99)
        packed = {"med_kit": 1, "plasma": 9}
        ctx.game.characters.insert(0, Character("ffffffff", "Angel", "hidden", sheet, donor=True, supplies=packed))
        plan._remembered._entries.clear()
        assert plan_for(ctx, known, known) == found


@both
def test_the_last_chance_is_the_last_round_in_which_the_exhaustive_search_saves(rules):
    def best_faces_save(t):
        search = Exhaustive(t.game, t.rules, 600, best_faces=True)
        return search.life(search.start) > 0

    found = 0
    for seed in range(16 if rules == "morrow" else 30):
        t = close_call(rules, seed, earlier=2 if rules == "morrow" else 13)
        while not t.pat.health.death and t.forecast().dies_in:
            stake = at_stake(t.ctx, t.game.characters, t.pat, t.forecast())
            assert (stake == "death") == (t.forecast().dies_in == 1)
            assert stake != "last_chance" or best_faces_save(t), seed
            t.wait()
            assert stake != "last_chance" or not best_faces_save(t), seed
            found += stake == "last_chance"
    assert found >= 2


def test_a_second_try_that_there_is_no_time_for_is_not_counted():
    t = twilight({"con": 5}, {"edu": 5, "first_aid": 3, "surgery": 0})
    t.hit(10, "left_leg")
    t.bleed(39)
    t.wait(t.forecast().dies_in - 1)
    advice = plan_for(t.ctx, helpers=[t.doc])[t.pat.id]
    assert (advice.step.kind, advice.life) == ("firstaid", pytest.approx(0.95))


def test_a_bag_is_not_changed_for_a_worse_one():
    t = twilight({"con": 9}, {"edu": 6, "first_aid": 4, "surgery": 2})
    t.hit(53, "right_arm")
    t.bleed(60)
    t.treat("firstaid", 12, "right_arm")
    t.wait(12)
    t.treat("surgery", 19, "right_arm")
    treating.abandon(t.ctx, t.doc)
    t.drip("blood", 12)
    for _ in range(3):
        t.wait(3)
        advice = plan_for(t.ctx)[t.pat.id]
        assert advice.urgent
        assert not (advice.step and advice.step.fluid)


def test_the_plan_counts_on_no_help_from_a_patient_whom_it_sends_to_surgery():
    t = twilight({"con": 5, "first_aid": 9}, {"con": 6, "edu": 5, "first_aid": 3, "surgery": 4})
    dee = t.add("Dee", con=5)
    t.hit(42, "left_leg")
    t.bleed(35)
    t.rule("wake")
    t.hit(24, "abdomen", who=dee)
    found = plan_for(t.ctx)
    assert found[t.pat.id].step.kind == "amputate"
    assert t.pat.id not in [step.medic for step in green(found)]


@pytest.mark.parametrize("waited", range(12, 16))
def test_someone_in_shock_is_rescued_for_as_long_as_a_drip_can_beat_the_deadline(waited):
    t = morrow()
    t.hit(6, "left_leg")
    t.hit(7, "chest")
    t.bleed(52)
    t.wait(waited)
    assert t.dies_in == 25 - waited >= t.rules.drip_period
    advice = plan_for(t.ctx, helpers=[t.doc])[t.pat.id]
    assert advice.step
    assert advice.life > 0.25
