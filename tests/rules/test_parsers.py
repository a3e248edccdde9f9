"""Dice and lengths of time, as people type them."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules.dice import durations, expressions

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def texts(*pieces):
    return st.text() | st.lists(st.sampled_from(pieces), max_size=7).map("".join)


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("6", 6, 6),
        ("d6", 1, 6),
        ("2D2 + 1", 3, 5),
        (" 1d6 − 2 ", 0, 4),
        ("1d8+2d4-1", 2, 15),
        ("10-1d4", 9, 6),
        ("100d1000", 100, 100_000),
        ("1d6+-1", 0, 5),
        ("1d6--1", 2, 7),
        ("1d6‑1", 0, 5),
        ("２ｄ６＋１", 3, 13),
        ("1d8+1d4/2", 2, 10),
        ("1d8+-1d3/2", 0, 6),
        ("(2d6+1)x2", 6, 26),
        ("2d6+1 × 2", 4, 14),
        ("2*(1d4-(1d2-1))", 2, 6),
        ("7/2", 4, 4),
        ("7/2*2", 8, 8),
        ("12/1d4", 12, 3),
        ("d%", 1, 100),
        ("(" * 10 + "2" + ")" * 10, 2, 2),
    ],
)
def test_dice(text, least, most):
    amount = expressions.parse(text)
    assert (amount.roll(expressions.all_ones).total, amount.roll(lambda sides: sides).total) == (least, most)


@pytest.mark.parametrize(
    "text",
    ["", "lots", "0", "-3", "1d0", "1d1001", "101d6", "60d6+41d6", "100001", "2d", "1+", "1 2", "1.5", "٣", "1" * 5000],
)
def test_dice_that_are_refused(text):
    with pytest.raises(Refusal):
        expressions.parse(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2d6/0", "divide by zero"),
        ("6/(1d3-2)", "divide by zero"),
        ("4D6/2D6/1D6", "a division, or one damage for each range"),
        ("(2d6+1", "bracket"),
        (")2d6(", "not a number or dice"),
        ("2(1d6)", "not a number or dice"),
        ("1d6²", "not a number or dice"),
        ("(" * 11 + "2" + ")" * 11, "10 deep"),
        ("60d6x(41d6)", "limit is 100"),
        ("100d1000*1000*1000", "100,000"),
        ("+".join(["d%"] * 30), "100 characters"),
    ],
)
def test_a_refused_amount_names_its_fault(text, said):
    with pytest.raises(Refusal, match=said):
        expressions.parse(text)


def test_dice_are_thrown_in_the_order_written():
    thrown = []
    expressions.parse("1d4/2+1d8+2x1d6").roll(lambda sides: thrown.append(sides) or 1)
    assert thrown == [4, 8, 6]


SUMS = st.recursive(
    st.sampled_from(["1", "2", "7", "d2", "d3", "-d3", "-2", "0"]),
    lambda inner: st.builds("{}{}{}".format, inner, st.sampled_from("+-x/"), inner) | inner.map("({})".format),
    max_leaves=5,
)


@seeded
@given(SUMS)
def test_least_and_most_are_those_of_every_throw(text):
    try:
        amount = expressions.parse(text)
    except Refusal:
        return
    thrown = []
    amount.roll(lambda sides: thrown.append(range(1, sides + 1)) or 1)
    totals = [amount.roll(lambda _, faces=faces: next(faces)).total for faces in map(iter, itertools.product(*thrown))]
    assert (amount.least, amount.most) == (min(totals), max(totals))


@seeded
@given(SUMS | texts("d", "D", "+", "-", "−", " ", "0", "1", "6", "20", "999999", "²", "(", ")", "x", "/", "%"))
def test_any_text_is_dice_or_a_refusal(text):
    try:
        amount = expressions.parse(text)
    except Refusal:
        return
    assert 0 <= amount.roll(lambda sides: sides).total <= 100_000
    assert expressions.parse(str(amount)) == amount


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("10s", 10),
        ("10m", 600),
        ("2H", 7200),
        ("3d", 259_200),
        ("1w", 604_800),
        ("1h30m", 5400),
        (" 1 hour, 5 mins ", 3900),
        ("1.5h", 5400),
        ("0.1s", 1),
        ("1 hour and 30 minutes", 5400),
        ("An hour", 3600),
        ("half an hour", 1800),
        ("a half-hour", 1800),
        ("an hour and a half", 5400),
        ("one and a half hours", 5400),
        ("1½ hours", 5400),
        ("1 1/2 hrs.", 5400),
        ("1,5h", 5400),
        ("a quarter of an hour", 900),
        ("three quarters of an hour", 2700),
        ("forty-five minutes", 2700),
        ("twenty seconds", 20),
        ("1,000 seconds", 1000),
        ("1d4h", 100_800),
        ("1d4h30m", 102_600),
        ("1 d 4 h", 100_800),
        ("1d 4 hours", 100_800),
    ],
)
def test_durations(text, seconds):
    assert durations.parse(text) == seconds


@pytest.mark.parametrize("text", ["", "10", "m", "0m", "-1h", "1h30", "1 fortnight", "1e9s", "9" * 5000 + "s"])
def test_durations_that_are_refused(text):
    with pytest.raises(Refusal):
        durations.parse(text)


@pytest.mark.parametrize("text", ["1d6 hours", "3 rounds", "1 turn"])
def test_real_time_takes_no_dice_or_rounds(text):
    with pytest.raises(Refusal, match="Real time takes no"):
        durations.parse(text)


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("3 rounds", 3, 3),
        ("6 phases", 6, 6),
        ("a melee round", 1, 1),
        ("2 turns", 50, 50),
        ("half a turn", 13, 13),
        ("1 turn and 13s", 27, 27),
        ("1d4 hours", 300, 1200),
        ("D6 days", 7200, 43_200),
        ("1d4 + 1 rounds", 2, 5),
        ("10+1d4 rounds", 11, 14),
        ("(1d4+1)x10 minutes", 100, 250),
        ("1d4-1 rounds", 0, 3),
        ("1 hour and 2d6 rounds", 302, 312),
        ("1d4h", 8400, 8400),
    ],
)
def test_game_time(text, least, most):
    duration = durations.read(text, 12, 25)
    assert (duration.least, duration.most) == (least, most)
    assert duration.roll(lambda sides: sides).rounds == most


def test_rolled_time_shows_its_dice():
    assert durations.read("1d4 hours", 5, 6).roll(lambda _: 3) == (2160, (expressions.Roll("1d4 hours", 3),))


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1d4hours", "1d4 hours.*1d 4hours"),
        ("1 d4 hours", "1d4 hours.*1d 4hours"),
        ("1w2d3 hours", "2d3 hours.*2d 3hours"),
        ("1:30", "1h30m or 1m30s"),
    ],
)
def test_time_that_reads_two_ways_is_refused_with_both(text, readings):
    with pytest.raises(Refusal, match=readings):
        durations.read(text, 12, 25)


@seeded
@given(texts("s", "h", " weeks", " ", ",", ".", "0", "1", "30", "999999", "²", "d", "half ", "an ", " and ", "/", "("))
def test_any_text_is_a_duration_or_a_refusal(text):
    try:
        duration = durations.read(text, 12, 25)
    except Refusal:
        return
    assert 0 <= duration.least <= duration.roll(expressions.all_ones).rounds <= duration.most
    assert duration.most >= 1


@pytest.mark.parametrize(
    ("rounds", "text"),
    [(1, "1 round"), (9, "9 rounds (1:48)"), (100, "20 min"), (305, "1 h 1 min"), (50_400, "1 wk"), (50_700, "1 wk")],
)
def test_spans(rounds, text):
    assert durations.span(rounds, 12) == text
