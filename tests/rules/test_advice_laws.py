"""The five laws of the advice, on seeded games, some against the exhaustive search."""

import random
from contextlib import suppress

import msgspec
import pytest

from bot.errors import Refusal
from bot.rules.advice import moves
from bot.rules.advice.advisor import Advisor
from bot.rules.advice.sharing import share
from bot.rules.care.last_chance import at_stake
from bot.rules.dice.expressions import Amount, all_ones
from bot.rules.interface.context import RulesContext
from bot.rules.model.bodies import LIMBS
from bot.rules.model.events import Healed, UnitRanIn
from bot.rules.referee import hits
from bot.rules.sets.catalog import RULE_SETS, rules_for
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster, unsettled
from bot.rules.treatment import treating
from tests.rules.exhaustive import Exhaustive, TooBig
from tests.rules.sequences import act, copy, dice_from, new_game
from tests.rules.table import morrow, twilight

both = pytest.mark.parametrize("rules", list(RULE_SETS))


def games(rules, count):
    """Whatever random play comes to."""
    for seed in range(count):
        game = new_game(rules, random.Random(seed))
        ctx = RulesContext(game, rules_for(game), dice_from(seed))
        for step in range(seed % 12):
            with suppress(Refusal):
                act(ctx, seed * 50 + step)
        yield ctx


def close_call(rules, seed, earlier=0):
    """One medic and a patient a few rounds from death, small enough for the exhaustive search: a dog treats nobody."""
    pick = random.Random(f"{rules} {seed}")
    facility = pick.choice(("field", "field", "hospital"))
    if rules == "morrow":
        skills = {"first_aid": pick.randint(30, 95), "medicine": pick.randint(5, 80), "surgery": pick.choice((0, 60))}
        t = morrow({"mass": pick.randint(60, 125), "body": "quadruped"}, skills, facility=facility)
        wounds = [(pick.randint(6, 11), pick.choice(("head", "head", "chest", "left_leg")))]
    else:
        t = twilight(
            {"body": "quadruped"},
            {"first_aid": pick.randint(0, 6), "surgery": pick.choice((0, 0, 3, 4))},
            facility=facility,
        )
        wounds = [(pick.choice((10, 12, 20, 25, 40)), place) for place in pick.sample(("abdomen", *LIMBS), 1)]
    t.game.house_rules = t.ctx.rules.presets[pick.choice(("standard", "standard", "gritty", "forgiving"))]
    t.rules = t.ctx.rules = rules_for(t.game)
    t.stock(**{item: pick.choice((0, 1, 3)) for item in ("dressing", "trauma_pack", "saline", "med_kit")})
    for wound in wounds:
        t.hit(*wound)
    t.wait(max(0, (t.forecast().dies_in or 0) - earlier - pick.randint(1, 14 if rules == "morrow" else 18)))
    return t


def command_of(step):
    move = step.move
    return move.kind, move.location, move.wound, move.fluid, move.improvised, step.medic


def left_alone(game, rules, c):
    """Where a patient ends: how long they last, then their limbs, wounds, blood and penalties."""
    ctx = RulesContext(copy(game), rules, all_ones)
    c = ctx.game.character(c.id)
    start = c.now
    if unsettled(ctx, c) or c.health.treatments:
        rounds.advance(ctx, rules.horizon, lambda _: not unsettled(ctx, c) and not c.health.treatments)
    lasts = c.health.death.at - start if c.health.death else float("inf")
    by_nature = sum(event.points for event in ctx.events if isinstance(event, Healed) and event.who == c.id)
    harm = c.health.lost + sum(part.damage for part in c.health.parts.values()) + by_nature
    return lasts, -sum(part.lost for part in c.health.parts.values()), -harm, -rules.impairment(ctx.game, c)


@both
def test_nothing_useless(rules):
    """The medic can begin it now; and on its best face it ends better in some way, or is a part of a rescue."""
    checked = 0
    for ctx in games(rules, 60):
        before = copy(ctx.game)
        for c in ctx.game.characters:
            advice = Advisor(ctx.game, ctx.rules, ctx.game.characters).advise(c)
            assert len({step.move.kind for step in advice.steps}) == len(advice.steps) <= 3
            for step in advice.steps:
                after = RulesContext(copy(ctx.game), ctx.rules, lambda sides: sides if sides == 3 else 1)
                patient = after.game.character(c.id)
                moves.begin(after, step.move, after.game.character(step.medic), patient, step.units, 1)
                then, now = left_alone(after.game, ctx.rules, c), left_alone(ctx.game, ctx.rules, c)
                if "reprieve" in [lack.kind for lack in advice.lacks] and then <= now:
                    continue  # it serves once the referee ends a condition: test_campaign_advice.py has those
                assert any(new > old for new, old in zip(then, now, strict=True)) or advice.life, step
                if step.move.donor:
                    assert advice.life or then[-1] > now[-1]
                if step.move.fluid and not advice.urgent:
                    rounds.advance(after, (step.units + 1) * ctx.rules.drip_period + 3)
                    assert sum(isinstance(e, UnitRanIn) and e.who == c.id for e in after.events) == step.units
                checked += 1
        assert ctx.game == before
    assert checked > 40


@both
def test_a_rescue_first_and_no_false_despair(rules):
    compared, despaired = 0, 0
    for seed in range(60):
        t = close_call(rules, seed)
        if t.pat.health.death or not t.forecast().dies_in:
            continue
        advice = Advisor(t.game, t.rules, t.game.characters).advise(t.pat)
        search = Exhaustive(t.game, t.rules)
        with suppress(TooBig):
            best = search.life(search.start)
            if advice.hopeless:
                assert best == 0, seed
                despaired += 1
            elif best:
                assert advice.life == pytest.approx(best, abs=0.1), seed
                first = search.after(search.start, command_of(advice.steps[0])) if advice.steps else None
                assert first is not None, seed
                assert first >= best - 0.03, seed
                compared += 1
    assert compared >= 10
    assert despaired >= 2


@both
def test_the_last_chance_is_the_last_round_in_which_the_exhaustive_search_saves(rules):
    found = 0
    for seed in range(25 if rules == "morrow" else 60):
        t = close_call(rules, seed, earlier=0 if rules == "morrow" else 13)
        while not t.pat.health.death and t.forecast().dies_in:
            stake = at_stake(Advisor(t.game, t.rules, t.game.characters), t.pat)
            assert (stake == "death") == (t.forecast().dies_in == 1)
            hopeless = stake == "last_chance" and Advisor(t.game, t.rules, t.game.characters).advise(t.pat).hopeless
            t.wait()
            if stake == "last_chance":
                assert not hopeless
                with suppress(TooBig):
                    search = Exhaustive(t.game, t.rules, 600)
                    assert search.life(search.start) == 0, seed
                    found += 1
    assert found >= 2


def ward(rules, seed):
    pick = random.Random(seed)
    t = morrow() if rules == "morrow" else twilight()
    t.stock(dressing=9, trauma_pack=9, saline=9)
    t.add("Sam", con=8, siz=12, first_aid=pick.choice((3, 6)) * (10 if rules == "morrow" else 1), medicine=80)
    patients = [t.pat, *(t.add(f"P{n}", **msgspec.structs.asdict(t.pat.sheet)) for n in range(2))]
    for c in patients:
        t.hit(pick.choice((7, 9) if rules == "morrow" else (10, 20)), pick.choice(("abdomen", "left_leg")), who=c)
        t.bleed(pick.choice((0, 25, 38)), who=c)
    forecaster = Forecaster(t.game, t.rules)
    return t, sorted(patients, key=lambda c: forecaster.of(c).dies_in)


@both
def test_medics_are_shared_out(rules):
    """Nobody has two jobs that take time, and no other order of the patients would save more."""
    for seed in range(6):
        t, patients = ward(rules, seed)
        saved = []
        for order in (patients, patients[::-1], patients[1:] + patients[:1]):
            shares = share(Advisor(t.game, t.rules, t.game.characters, steps=50_000), order)
            busy = [step.medic for advice in shares.values() for step in advice.steps if step.busy_for]
            assert len(busy) == len(set(busy))
            saved.append(sum(advice.life or 0 for advice in shares.values()))
        assert saved[0] >= max(saved) - 0.05


@both
def test_no_secret(rules):
    """For those who do not know of a hidden NPC, the advice is what it would be without them."""
    for ctx in games(rules, 25):
        known = ctx.game.characters
        expected = [Advisor(ctx.game, ctx.rules, known).advise(c) for c in known]
        game = copy(ctx.game)
        sheet = msgspec.structs.replace(known[-1].sheet, first_aid=99, medicine=99, surgery=99)
        hidden = type(known[0])("ffffffff", "Angel", "hidden", sheet, donor=True, supplies={"med_kit": 1, "plasma": 9})
        game.characters.insert(0, hidden)
        assert [Advisor(game, ctx.rules, game.characters[1:]).advise(c) for c in game.characters[1:]] == expected


@both
def test_the_searchs_quick_countdown_is_the_forecasts(rules):
    compared = 0
    for ctx in games(rules, 150):
        forecaster = Forecaster(ctx.game, ctx.rules)
        for c in ctx.game.characters:
            if (
                not c.health.death
                and not c.frozen
                and not any(other.bleed_rates or other.health.drip for other in ctx.game.characters if other is not c)
            ):
                assert Advisor(ctx.game, ctx.rules, ctx.game.characters).position(c).dies_in == forecaster.of(c).dies_in
                compared += bool(forecaster.of(c).dies_in)
    assert compared > 30


@both
def test_a_first_step_that_is_remembered_from_ahead_is_a_rescue_now(rules):
    compared = 0
    for seed in range(40):
        t = close_call(rules, seed, earlier=20)
        advice = Advisor(t.game, t.rules, t.game.characters).first_step(t.pat)
        if advice.urgent and advice.steps and (advice.life or 0) >= 0.99:
            search = Exhaustive(t.game, t.rules)
            with suppress(TooBig):
                assert search.after(search.start, command_of(advice.steps[0])) >= search.life(search.start) - 0.03, seed
                compared += 1
    assert compared >= 4


def test_a_second_try_that_there_is_no_time_for_is_not_counted():
    t = twilight({"con": 5}, {"edu": 5, "first_aid": 3, "surgery": 0})
    t.hit(10, "left_leg")
    t.bleed(39)
    t.wait(t.forecast().dies_in - 1)
    advice = Advisor(t.game, t.rules, t.game.characters).advise(t.pat)
    assert (advice.steps[0].move.kind, advice.life) == ("firstaid", pytest.approx(0.95))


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
        advice = Advisor(t.game, t.rules, t.game.characters).advise(t.pat)
        assert advice.urgent
        assert [step.move for step in advice.steps if step.move.fluid] == []


def hurt_party(rules, seed):
    """Three who are all medics, most of them hit, and some already at work on each other."""
    pick = random.Random(f"party {rules} {seed}")
    t = morrow() if rules == "morrow" else twilight()
    skills = (
        {"first_aid": 50, "medicine": 40} if rules == "morrow" else {"first_aid": 2, "surgery": pick.choice((0, 2))}
    )
    t.add("Sam", con=10 if rules == "morrow" else 5, siz=12, **skills)
    t.stock(**{item: pick.choice((0, 2)) for item in ("dressing", "trauma_pack", "saline", "med_kit")})
    t.ctx.dice = dice_from(seed)
    for c in t.game.characters:
        if c is t.pat or pick.random() < 0.7:
            points = pick.randint(5, 10) if rules == "morrow" else c.sheet.con * pick.choice((2, 4, 8))
            hits.hit(t.ctx, c, Amount((), points), pick.choice(("abdomen", "left_leg", "right_arm")), "impaling")
    for _ in range(pick.randint(0, 4)):
        any_move(t.ctx, pick, pick.choice(t.game.characters), roll=None)
    rounds.advance(t.ctx, pick.randint(0, (t.forecast().dies_in or 1) - 1))
    return t


def any_move(ctx, pick, patient, roll):
    medic = pick.choice(ctx.game.characters)
    choices = [*moves.treatments(ctx, patient), *moves.fluids(patient, []), moves.Move(moves.ABANDON)]
    with suppress(Refusal):
        moves.begin(ctx, pick.choice(choices), medic, patient, 2, roll)


def saved_by_luck(t, seed):
    """Anyone does anything for the patient, in the real game and on the best faces."""
    pick = random.Random(seed)
    ctx = RulesContext(copy(t.game), t.rules, lambda sides: sides if sides == 3 else 1)
    patient = ctx.game.characters[0]
    for _ in range(8):
        for _ in range(pick.randint(1, 12)):
            any_move(ctx, pick, patient, roll=1)
        if not (dies_in := Forecaster(ctx.game, t.rules).of(patient).dies_in):
            break
        rounds.advance(ctx, min(dies_in, pick.choice((1, 3, 12, 75, 360))))
    return not patient.health.death and not dies_in


@both
def test_no_false_despair_among_medics_who_are_hurt_or_busy(rules):
    despaired = 0
    for seed in range(60 if rules == "morrow" else 200):
        t = hurt_party(rules, seed)
        if not t.pat.health.death and Advisor(t.game, t.rules, t.game.characters).advise(t.pat, most=1).hopeless:
            assert not any(saved_by_luck(t, each) for each in range(20)), seed
            despaired += 1
    assert despaired >= 3


def surgeon_and_two_casualties():
    t = twilight({"con": 5, "first_aid": 0}, {"con": 6, "edu": 5, "first_aid": 3, "surgery": 4})
    dee = t.add("Dee", con=5)
    t.hit(42, "left_leg")
    t.hit(24, "abdomen", who=dee)
    return t, dee


def test_triage_counts_on_no_help_from_a_patient_whom_it_sends_to_surgery():
    t, dee = surgeon_and_two_casualties()
    shares = share(Advisor(t.game, t.rules, t.game.characters), [t.pat, dee])
    assert [(step.move.kind, step.medic) for step in shares[dee.id].steps] == [("firstaid", t.doc.id)]


def test_a_search_that_runs_out_keeps_the_chance_that_it_had_found():
    t, dee = surgeon_and_two_casualties()
    t.treat("amputate", 2)
    advice = Advisor(t.game, t.rules, t.game.characters, steps=0).advise(dee)
    assert advice.life >= 0.2  # she wakes, and dresses herself at the first try
    assert not advice.lacks
