"""The hourly limits, in virtual time. tests/runtime/test_neighbours.py has the limits on commands that wait."""

import pytest

from bot import limits
from bot.rules.time import forecast
from bot.runtime.throttle import Throttle


@pytest.fixture
def tight(morrow, monkeypatch):
    """Four commands an hour for a person, and six for a server."""
    monkeypatch.setattr(limits, "USER_HOURLY", 4)
    monkeypatch.setattr(limits, "SERVER_HOURLY", 6)
    morrow.env.bot.throttle = Throttle()
    return morrow


async def test_a_person_past_their_limit_is_told_when_to_try_again(tight):
    for _ in range(4):
        await tight.ref("round next")
    for _ in range(5):  # refusals cost neither them nor the server anything
        assert "4 commands an hour. Nothing was changed: try again in 900 seconds" in await tight.ref.refused("undo")
    assert (await tight.ref.press("Next round")).refused
    assert await tight.ref.suggestions("status", "character", "Ko") == ["Kodiak"]
    await tight.ann("triage")
    await tight.wait(899)
    assert "try again in 1 second." in await tight.ref.refused("undo")
    await tight.wait(1)
    await tight.ref("undo")


async def test_a_server_past_its_limit_costs_no_other_anything(tight):
    for person in [tight.ann, tight.bob] * 3:
        await person("triage")
    assert "This server has reached the limit of 6 commands an hour" in await tight.ref.refused("triage")
    tight.guild = tight.env.create_guild()
    tight.channel = tight.guild.create_text_channel("table")
    await tight.join("eve")("game start", rules="morrow")


async def test_autocomplete_makes_no_forecast(morrow, monkeypatch):
    await morrow.ref("damage", character="Doc", amount="2", location="head")
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    monkeypatch.delattr(forecast.Forecaster, "of")
    assert await morrow.ref.suggestions("status", "character") == ["Kodiak", "Doc"]
