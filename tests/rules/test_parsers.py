"""Dice and lengths of time, as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules import dice, durations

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
    ],
)
def test_dice(text, least, most):
    amount = dice.parse(text)
    assert (amount.roll(dice.all_ones).total, amount.roll(lambda sides: sides).total) == (least, most)


@pytest.mark.parametrize(
    "text",
    ["", "lots", "0", "-3", "1d0", "1d1001", "101d6", "60d6+41d6", "100001", "2d", "1+", "1 2", "1.5", "٣", "1" * 5000],
)
def test_dice_that_are_refused(text):
    with pytest.raises(Refusal):
        dice.parse(text)


@seeded
@given(texts("d", "D", "+", "-", "−", " ", "0", "1", "6", "20", "999999", "²"))
def test_any_text_is_dice_or_a_refusal(text):
    try:
        amount = dice.parse(text)
    except Refusal:
        return
    assert 0 <= amount.roll(lambda sides: sides).total <= 100_000
    assert dice.parse(str(amount)) == amount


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
    ],
)
def test_durations(text, seconds):
    assert durations.parse(text) == seconds


@pytest.mark.parametrize("text", ["", "10", "m", "0m", "-1h", "1h30", "1 fortnight", "1e9s", "9" * 5000 + "s"])
def test_durations_that_are_refused(text):
    with pytest.raises(Refusal):
        durations.parse(text)


@seeded
@given(texts("s", "m", "h", "weeks", " ", ",", ".", "0", "1", "30", "999999", "²"))
def test_any_text_is_a_duration_or_a_refusal(text):
    try:
        seconds = durations.parse(text)
    except Refusal:
        return
    assert seconds >= 1


@pytest.mark.parametrize(
    ("rounds", "text"),
    [(1, "1 round"), (9, "9 rounds (1:48)"), (100, "20 min"), (305, "1 h 1 min"), (50_400, "1 wk"), (50_700, "1 wk")],
)
def test_spans(rounds, text):
    assert durations.span(rounds, 12) == text
