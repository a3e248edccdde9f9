"""What holds after any sequence of actions."""

import random
from collections import Counter
from contextlib import suppress

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules import status
from bot.rules.dice.expressions import Amount, all_ones
from bot.rules.injury import recovery
from bot.rules.interface.context import RulesContext
from bot.rules.model import events
from bot.rules.model.conditions import Deadline, Dose, NamedCondition, OutOfAction, Stabilised
from bot.rules.referee import hits, rulings
from bot.rules.referee.strike import strike
from bot.rules.sets import dials
from bot.rules.sets.catalog import RULE_SETS, rules_for
from bot.rules.time import rounds
from bot.rules.time.forecast import Forecaster, hindrances
from bot.rules.treatment import supplies
from bot.rules.treatment.settle import settle
from tests.rules.sequences import KINDS, POINTS, SPANS, act, copy, dice_from, new_game
from tests.rules.table import Script

EXAMPLES = 40
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=EXAMPLES, phases=[Phase.generate])
both = pytest.mark.parametrize("rules", list(RULE_SETS))
# The first seed sets up the game, and each later one is an action.
sequences = given(seeds=st.lists(st.integers(0, 2**32), min_size=25, max_size=50, unique=True))


def start(rules, seeds):
    game = new_game(rules, random.Random(seeds[0]))
    return RulesContext(game, rules_for(game), dice_from(seeds[0]))


def states(rules, seeds, every=1):
    ctx = start(rules, seeds)
    for count, seed in enumerate(seeds[1:], 1):
        with suppress(Refusal):
            act(ctx, seed)
        if count % every == 0:
            yield ctx


def fork(ctx, dice, luck=None):
    return RulesContext(copy(ctx.game), ctx.rules, dice, luck=luck)


def every_boundary_for_everyone(ctx, count):
    for _ in range(count):
        ctx.game.elapsed += 1
        changing, idle = rounds._moving(ctx)
        rounds._boundary(ctx, sorted(changing + idle, key=ctx.game.characters.index))
    recovery.tell(ctx)


def outcome(ctx):
    """Healing is told once for each advance, so it is added up."""
    healed = Counter()
    for event in ctx.events:
        if isinstance(event, events.Healed):
            healed[event.who, event.location] += event.points
    return ctx.game, [event for event in ctx.events if not isinstance(event, events.Healed)], healed, ctx.bled


@both
def test_the_sequences_reach_every_treatment_event_and_death(rules):
    seen = set()
    for game in range(100):
        *_, ctx = states(rules, range(game * 50, game * 50 + 50))
        for event in ctx.events:
            seen |= {type(event), getattr(event, "fluid", None), getattr(event, "cause", None)}
            if isinstance(event, events.Finished) or (isinstance(event, events.Treated) and not event.rounds):
                seen.add(event.label.partition(" (")[0])
    wanted = {procedure.label for procedure in ctx.rules.procedures.values()} | set(ctx.rules.strength)
    wanted |= {events.Interrupted, events.UnitRanIn, events.Healed, events.Supplied, *ctx.rules.causes.values()}
    wanted |= {events.Harmed, "Pox A"}
    if rules == "twilight":
        wanted |= {events.ConRoll, events.Strained}
    assert wanted - seen == set()


@both
@seeded
@sequences
def test_c1_n_rounds_at_once_equal_n_single_rounds(rules, seeds):
    for ctx, seed in zip(states(rules, seeds, every=5), seeds, strict=False):
        count = random.Random(seed).choice((2, 7, 30, 90, 400))
        at_once, singly, naively = (fork(ctx, dice_from(seed)) for _ in range(3))
        rounds.advance(at_once, count)
        for _ in range(count):
            rounds.advance(singly, 1)
        every_boundary_for_everyone(naively, count)
        for other in (singly, naively):
            assert outcome(other) == outcome(at_once)


@both
@seeded
@sequences
def test_c1_weeks_at_once_equal_the_same_weeks_in_pieces(rules, seeds):
    for ctx, seed in zip(states(rules, seeds, every=8), seeds, strict=False):
        pieces = [random.Random(seed + size).randint(1, size) for size in (50, 3000, 20_000, 200_000)]
        at_once, in_pieces = (fork(ctx, dice_from(seed)) for _ in range(2))
        rounds.advance(at_once, sum(pieces))
        for piece in pieces:
            rounds.advance(in_pieces, piece)
        assert outcome(in_pieces) == outcome(at_once)


@both
@seeded
@sequences
def test_c1_healing_in_bulk_passes_through_every_state_that_matters(rules, seeds):
    """Against a boundary at every hour, on which all healing falls, with a fresh look at each."""
    *_, ctx = states(rules, seeds)
    for c in ctx.game.characters:
        with suppress(Refusal):
            rulings.staunch(ctx, c, None)
    dials.change(ctx, None, {"healing_hours": 1, "hospital_healing_hours": 1, "blood_hours": 1})
    hour = ctx.rules.rounds(3600)
    at_once, hourly = (fork(ctx, all_ones) for _ in range(2))
    seen = {c.id: [] for c in ctx.game.characters}

    def look(touched):
        for c in touched:
            seen[c.id].append([effect.name for effect in status.effects(at_once.game, ctx.rules, c)])

    look(at_once.game.characters)
    rounds.advance(at_once, 60 * hour, look)
    for _ in range(60):
        rounds.advance(hourly, hour - 1)
        every_boundary_for_everyone(hourly, 1)
        for c in hourly.game.characters:
            settle(hourly, c)
            assert [effect.name for effect in status.effects(hourly.game, ctx.rules, c)] in seen[c.id]
    assert hourly.game == at_once.game


def figures(ctx, c):
    """All that the law of a strike covers: rolled unconsciousness and deadlines are left out."""
    parts = {
        place: ([(w.at, w.points) for w in part.wounds], part.bleed_rate, part.healing_since, part.lost)
        for place, part in c.health.parts.items()
        if part.wounds or part.lost
    }
    kept = [each for each in c.health.conditions if not isinstance(each, Deadline | OutOfAction)]
    return parts, kept, c.health.lost, c.health.expander, c.health.blood_since, c.health.plasma_since, ctx.game.elapsed


@both
def test_a_strike_leaves_the_game_without_the_hit(rules):
    compared = 0
    for game in range(250):
        pick = random.Random(game)
        *_, ctx = states(rules, range(game * 50, game * 50 + pick.randint(2, 25)))
        everyone = ctx.game.characters
        for c in everyone:
            c.lose(*c.all_of(NamedCondition))
        if any(c.health.treatments or c.health.drip or c.condition(Dose) for c in everyone) or everyone[0].health.death:
            continue
        with_it, without = fork(ctx, dice_from(game)), fork(ctx, dice_from(game))
        gone = [place for place, part in everyone[0].health.parts.items() if part.amputated]
        places = [place for place in ctx.rules.locations if place not in gone]
        numbers = []
        mistake = pick.randrange(count := pick.choice((1, 1, 2, 3)))
        for n in range(count):
            place = pick.choice([*places, *(at for at in everyone[0].health.parts if at in places)])
            hit = (Amount((), pick.choice(POINTS[rules][:8])), place, pick.choice(KINDS))
            span = pick.choice((0, *SPANS))
            for each in (with_it,) if n == mistake else (with_it, without):
                hits.hit(each, each.game.characters[0], *hit, ignore_armor=True)
            numbers.append(with_it.game.characters[0].hits)
            for each in (with_it, without):
                rounds.advance(each, span)
        patient, twin = with_it.game.characters[0], without.game.characters[0]
        if (
            patient.health.death
            or twin.health.death
            or not any(
                w.number == numbers[mistake]
                for part in patient.health.parts.values()
                for w in part.wounds + part.closed
            )
        ):
            continue
        strike(with_it, patient, numbers[mistake])
        assert figures(with_it, patient) == figures(without, twin), game
        compared += 1
    assert compared > 50


@both
@seeded
@sequences
def test_a_character_left_alone_dies_on_the_forecast_round(rules, seeds):
    for ctx in states(rules, seeds, every=4):
        before = copy(ctx.game)
        forecaster = Forecaster(ctx.game, ctx.rules)
        for c in (c for c in ctx.game.characters if not c.health.death):
            dies_in = forecaster.of(c).dies_in
            later = fork(ctx, all_ones, "mean")
            rounds.advance(later, dies_in - 1 if dies_in else ctx.rules.horizon)
            assert not later.game.character(c.id).health.death
            if dies_in:
                rounds.advance(later, 1)
                assert later.game.character(c.id).health.death
        assert ctx.game == before


@both
def test_each_milestone_falls_on_its_round_of_the_real_advance(rules):
    def left_after(ctx, c, count):
        later = fork(ctx, all_ones, "mean")
        rounds.advance(later, count)
        return hindrances(later.game, ctx.rules, later.game.character(c.id))

    checked = 0
    for game in range(60):
        for ctx in states(rules, range(game * 50, game * 50 + 25), every=8):
            forecaster = Forecaster(ctx.game, ctx.rules)
            for c in ctx.game.characters:
                _, able_in, milestones = forecaster.recovery(c)
                for count, words in milestones:
                    assert words in left_after(ctx, c, count - 1), game
                    assert words not in left_after(ctx, c, count), game
                    checked += 1
                if able_in:
                    assert (bool(left_after(ctx, c, able_in - 1)), left_after(ctx, c, able_in)) == (True, []), game
    assert checked > 100


def check_morrow_conditions(c, found):
    full, spots = found["blood_max"], found["locations"]
    share, real = found["blood_lost"] * 100 // full, c.health.lost * 100 // full
    conditions = set(found["conditions"])
    assert ("unconscious" in conditions) == (
        share > 50 or real > 60 or spots["head"]["damage"] >= spots["head"]["points"]
    )
    assert bool(c.deadline("collapse")) == (share > 60)
    assert c.deadline("shock") or (share <= 50 and not c.condition(Stabilised))
    for spot in spots.values():
        assert ("disabled" in spot["conditions"]) == (spot["damage"] >= spot["points"])
        assert "disabled" in spot["conditions"] or not spot["bleeding"]


def check_twilight_conditions(c, found):
    con, spots = c.sheet.con, found["locations"]
    damage = {place: spot["damage"] + (c.health.lost if place == "chest" else 0) for place, spot in spots.items()}
    triggers = {"head": 1, "chest": 2, "body": 2}
    if "unconscious" in found["conditions"]:
        assert any(points >= con * triggers.get(place, 4) for place, points in damage.items())
    assert damage["head"] < 4 * con
    assert max(damage["chest"], damage["body"]) < 8 * con
    assert all(damage[deadline.location] >= 8 * con for deadline in c.all_of(Deadline))
    assert all(spot["damage"] >= 2 * con for spot in spots.values() if spot["bleeding"])


@both
@seeded
@sequences
def test_c4_a_condition_lifts_when_its_cause_does(rules, seeds):
    check = {"morrow": check_morrow_conditions, "twilight": check_twilight_conditions}[rules]
    for ctx in states(rules, seeds):
        for c in (c for c in ctx.game.characters if not c.health.death):
            check(c, status.exported(ctx.game, ctx.rules, c, Forecaster(ctx.game, ctx.rules)))
    for c in (c for c in ctx.game.characters if not c.health.death):
        with suppress(Refusal):
            rulings.heal(ctx, c, 100_000, None)
        rulings.set_blood(ctx, c, 0)
        c.lose(*c.all_of(NamedCondition))
        found = status.exported(ctx.game, ctx.rules, c, Forecaster(ctx.game, ctx.rules))
        assert set(found["conditions"]) <= {"on_painkillers"}
        assert all(set(spot["conditions"]) <= {"amputated"} for spot in found["locations"].values())


@both
@seeded
@sequences
def test_every_action_leaves_everyone_settled(rules, seeds):
    for ctx in states(rules, seeds):
        again = fork(ctx, Script())
        for c in again.game.characters:
            settle(again, c)
            assert len(work := again.game.work_of(c)) <= 1
            assert not (work and c.frozen)
        assert (again.game, again.events, again.dice.thrown) == (ctx.game, [], [])


def held(game):
    """The supplies, with what is carried and what hangs on a line."""
    stock = Counter(game.supplies)
    for c in game.characters:
        stock.update(c.supplies)
        if c.health.drip and c.health.drip.sources:
            stock[supplies.key(c.health.drip.fluid, c.health.drip.blood_type)] += c.health.drip.units
    return stock


@both
@seeded
@sequences
def test_blood_stays_in_bounds_and_supplies_are_neither_made_nor_lost(rules, seeds):
    at_first = held(start(rules, seeds).game)
    for ctx in states(rules, seeds):
        for c in ctx.game.characters:
            full = ctx.rules.blood_max(c)
            assert 0 <= c.health.expander <= c.health.lost <= (full or c.health.lost)
            assert c.health.death or c.health.expander <= (full or 0) // 2
        assert all(count >= 0 for count in ctx.game.supplies.values())
    gone = Counter()
    for item, count in (at_first - held(ctx.game)).items():
        gone[item.split("_")[0] if item in supplies.BLOOD else item] += count
    used = Counter(e.fluid for e in ctx.events if isinstance(e, events.UnitRanIn) and e.fluid != "direct")
    for event in ctx.events:
        if isinstance(event, events.Supplied) and event.item in (
            "dressing",
            "trauma_pack",
            "painkiller",
            "med_kit",
            "serum",
        ):
            used[event.item] += event.used
    assert not held(ctx.game) - at_first
    assert gone == (used if at_first else Counter())


@both
@seeded
@sequences
def test_a_refused_action_changes_nothing_and_rolls_nothing(rules, seeds):
    ctx = start(rules, seeds)
    for seed in seeds[1:]:
        before, happened, thrown, dice = msgspec.json.encode(ctx.game), len(ctx.events), [], dice_from(seed)
        ctx.dice = lambda sides, thrown=thrown, dice=dice: thrown.append(sides) or dice(sides)
        try:
            act(ctx, seed)
        except Refusal:
            assert (msgspec.json.encode(ctx.game), len(ctx.events), thrown) == (before, happened, [])
        assert not ctx.rolls


@both
@seeded
@sequences
def test_saving_and_loading_changes_nothing(rules, seeds):
    reloaded = start(rules, seeds)
    for ctx, seed in zip(states(rules, seeds), seeds[1:], strict=True):
        with suppress(Refusal):
            act(reloaded, seed)
        reloaded.game = copy(reloaded.game)
        assert reloaded.game == ctx.game


@both
@seeded
@sequences
def test_any_state_can_be_described_without_being_changed(rules, seeds):
    for ctx in states(rules, seeds, every=2):
        game, ruleset, before = ctx.game, ctx.rules, copy(ctx.game)
        for c in game.characters:
            words = [ruleset.ability(game, c), *ruleset.sheet_lines(c), *status.appearance(game, ruleset, c).words]
            words += [effect.name for effect in status.effects(game, ruleset, c) + ruleset.effects(game, c)]
            assert all(words)
            assert not any(map(str.isdigit, "".join(status.appearance(game, ruleset, c).words)))
            assert all(len(ruleset.spot(game, c, place).word) <= 12 for place in ruleset.locations)
            assert all(len(label) <= 18 for _, label in ruleset.thresholds(c))
            assert msgspec.json.encode(status.exported(game, ruleset, c, Forecaster(game, ruleset)))
        assert game == before
