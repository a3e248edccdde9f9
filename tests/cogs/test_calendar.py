import pytest

from tests.support.playing import buttons, text


async def test_an_hour_starts_the_count_again_and_brings_the_date(morrow):
    await morrow.ref("damage", character="Kodiak", amount="3", location="chest", type="buffeting")
    assert (await morrow.ref("round skip", duration="59m")).text.startswith("Round 296 · 59:00 · 59 min later")
    assert (await morrow.ref("round skip", duration="1h")).text.startswith("Round 1 · Day 1, 09:59 · 1 h later")
    assert (await morrow.ref("round next")).text.startswith("Round 2 · 0:12 · Day 1, 09:59")
    await morrow.ref("damage", character="Kodiak", amount="1", location="head", type="buffeting")
    card = (await morrow.ann("status")).text.splitlines()
    assert [line.rpartition(" · ")[2] for line in card[-2:]] == ["Day 1, 08:00", "round 2"]
    assert "__Round 2 · Day 1, 09:59__" in await morrow.ann("history")
    assert (await morrow.export())["elapsed"] == 596
    for _ in range(2):
        await morrow.ref("undo")
    assert "It is round 296" in await morrow.ref("undo")


@pytest.mark.parametrize(
    ("typed", "time"), [("14:20", "14:20"), ("0630", "06:30"), ("12 AM", "00:00"), ("2.05pm", "14:05")]
)
async def test_the_calendar_is_set_and_nothing_else_moves(morrow, typed, time):
    await morrow.ref("round next", count=3)
    assert f"Day 10, {time}" in await morrow.ref("round time", day=10, at=typed)
    assert f"Day 2, {time}" in await morrow.ref("round time", day=2)
    assert (await morrow.ref("round next")).text.startswith(f"Round 5 · 0:48 · Day 2, {time}")


async def test_a_bad_date_is_refused_and_anyone_may_ask_the_time(morrow):
    for options in ({"at": "24:00"}, {"at": "noonish"}, {"at": "13pm"}, {"at": "7:60"}, {"day": 0}):
        await morrow.ref.refused("round time", **options)
    await morrow.ann.refused("round time", day=2)
    assert "Day 1, 08:00" in await morrow.ann("round time")
    assert "Day" not in await morrow.ref("round next")


async def test_a_wound_from_before_the_calendars_start_is_told_by_its_age(morrow):
    await morrow.ref("damage", character="Kodiak", amount="5", location="chest", type="buffeting")
    await morrow.ref("round skip", duration="1d")
    await morrow.ref("round time", day=1)
    assert "1 d ago" in await morrow.ann("status")


def ready_labels(table):
    return [b.label for message in table.channel.history() for b in buttons(message) if b.label.startswith("Ready")]


async def test_the_round_falls_when_every_player_is_ready(morrow):
    await morrow.ref("round auto", every="1d")
    assert ready_labels(morrow) == ["Ready · Kodiak and 1 more awaited"]
    assert "not awaited" in await morrow.ref.press("Ready")
    await morrow.ann.press("Ready")
    assert "waits for Doc" in await morrow.ann.press("Ready")
    assert ready_labels(morrow) == ["Ready · Doc awaited"]
    await morrow.restart()
    assert not await morrow.wait(5)
    old = morrow.channel.history()[-1]
    await morrow.bob.press("Ready")
    await morrow.wait(1)
    assert (await morrow.export())["elapsed"] == 1
    assert ready_labels(morrow)[-1] == "Ready · Kodiak and 1 more awaited"
    assert "another round" in await morrow.ann.press("Ready", old)
    await morrow.wait(86_000)
    assert (await morrow.export())["elapsed"] == 1  # the new round has its full time


async def test_nobody_waits_for_the_frozen_and_a_stand_in_answers_for_the_absent(morrow):
    cy = morrow.join("cy")
    await cy("character add", name="Vera", con=9, siz=9)
    await morrow.ref("character edit", character="Vera", frozen=True)
    await morrow.bob("character edit", character="Doc", stand_in=morrow.ann)
    await morrow.ref("round auto", every="10m")
    await morrow.ann.press("Ready")
    await morrow.wait(1)
    assert (await morrow.export())["elapsed"] == 1


async def test_ready_never_plays_a_round_that_kills(morrow):
    await morrow.ref("damage", character="Kodiak", amount="6", location="head")
    await morrow.ref("round next", count=11)
    await morrow.ref("round auto", every="1h")
    await morrow.bob.press("Ready")
    await morrow.wait(1)
    assert "paused" in text(morrow.channel.history()[-1])
    assert (await morrow.export())["elapsed"] == 11


async def test_a_fast_clock_has_no_ready_and_a_paused_one_awaits_nobody(morrow):
    await morrow.ref("round auto", every="9m")
    assert not ready_labels(morrow)
    await morrow.ref("round auto", every="10m")
    await morrow.ref("round pause")
    assert (await morrow.ann.press("Ready")).refused


async def test_a_quiet_round_is_posted_for_its_ready_unless_a_board_has_one_and_pings_are_off(morrow):
    await morrow.ref("game settings", reports="changes", pings=False)
    await morrow.ref("round auto", every="10m")
    assert len(await morrow.wait(601)) == 1
    await morrow.ref("board")
    assert not await morrow.wait(605)
    await morrow.ann.press("Ready")
    await morrow.bob.press("Ready")
    await morrow.wait(5)
    assert (await morrow.export())["elapsed"] == 3


async def test_a_slow_round_pings_those_awaited_and_reminds_them_once(morrow):
    await morrow.ref("game settings", reports="changes")
    await morrow.ref("board")
    await morrow.ref("round auto", every="1h")
    await morrow.ann.press("Ready")
    assert not await morrow.wait(2_690)
    [reminder] = await morrow.wait(20)
    assert "Waiting for Doc" in text(reminder)
    assert [user.id for user in reminder.mentions] == [morrow.bob.id]
    await morrow.restart()
    [report] = await morrow.wait(900)
    assert "Waiting for Kodiak, Doc" in text(report)
    assert {user.id for user in report.mentions} == {morrow.ann.id, morrow.bob.id}


async def test_ready_does_not_wait_for_a_medic_at_work(morrow):
    await morrow.ref("damage", character="Kodiak", amount="3", location="left_leg")
    await morrow.bob("medicine", patient="Kodiak")
    await morrow.ref("round auto", every="1h")
    assert ready_labels(morrow) == ["Ready · Kodiak awaited"]
