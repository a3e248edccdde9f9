import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import accumulate, combinations, pairwise
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from bot.rules.interface.diagrams import Curve, Spot
from bot.rules.model.bodies import BODIES
from bot.views.pictures import Picture, blood_chart, body_diagram
from bot.views.pictures.canvas import Canvas, Ink
from bot.views.pictures.lettering import words
from bot.views.pictures.timeline import Timeline, duration

LOCATIONS = ("head", "chest", "abdomen", "left_arm", "right_arm", "left_leg", "right_leg", "body")
THRESHOLDS = ((21, "skills −10"), (31, "skills halved"), (41, "no skills"), (51, "unconscious"), (61, "dying fast"))
BLEEDING = Curve(((-20, 0), (-20, 6), (0, 34)), ((0, 34), (25, 61), (30, 76)), THRESHOLDS, 30, 4)
ARM = Spot("left_arm", "left arm", "6/7", "disabled", 2, False, False)
WEEK = 604_800


def patient(*hurt: Spot) -> list[Spot]:
    spots = {
        location: Spot(location, location.replace("_", " "), "", "", 0, False, False) for location in LOCATIONS[:7]
    }
    return list((spots | {spot.location: spot for spot in hurt}).values())


def grey(picture: Picture) -> Image.Image:
    return Image.open(io.BytesIO(picture.png)).convert("L")


def assert_legible(draw, data, module: str) -> None:
    """Draw a picture and check that its texts are whole, inside it and clear of each other."""
    texts, boxes, put = [], [], Canvas.put

    def noting_words(text, *args, **options):
        stamp = words(text, *args, **options)
        uncut = words(text, Ink.TEXT, 18, bold=options.get("bold", False), room=9999)
        assert uncut.width <= options.get("room", 400), text
        texts.append(stamp)
        return stamp

    def noting_put(canvas, stamp, x=0, y=0):
        if any(stamp is text for text in texts) and (box := stamp.covered.getbbox()):
            x, y = round(x) + stamp.left, round(y) + stamp.top
            boxes.append((x + box[0], y + box[1], x + box[2], y + box[3]))
        put(canvas, stamp, x, y)

    with patch(f"bot.views.pictures.{module}.words", noting_words), patch.object(Canvas, "put", noting_put):
        picture = draw(data)
    width, height = grey(picture).size
    assert len(picture.alt) <= 1024
    assert len(boxes) >= 3
    for left, top, right, bottom in boxes:
        assert 0 < left < right < width
        assert 0 < top < bottom < height
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_both_are_opaque_landscape_pngs():
    for picture, name in ((body_diagram(patient(ARM)), "body.png"), (blood_chart(BLEEDING), "blood.png")):
        image = Image.open(io.BytesIO(picture.png))
        image.load()
        assert (picture.name, image.format, image.has_transparency_data) == (name, "PNG", False)
        assert image.width > image.height * 4 / 3


def test_body_alt_text_lists_the_wounds():
    leg, body = (
        Spot("right_leg", "right leg", "22", "maimed", 4, True, True),
        Spot("body", "body", "14", "slight", 1, False, False),
    )
    assert body_diagram(patient(ARM, leg, body)).alt == (
        "Body diagram, seen from the front. Left arm: 6/7, disabled. Right leg: 22, maimed, lost, bleeding. "
        "Whole body: 14, slight. Unhurt elsewhere."
    )
    assert body_diagram(patient()).alt.endswith("No wounds.")


def test_the_patients_left_is_on_the_readers_right():
    head = Spot("head", "head", "1", "slight", 1, False, False)
    before, after = grey(body_diagram(patient(head))), grey(body_diagram(patient(head, ARM)))
    assert ImageChops.difference(before, after).getbbox()[0] > before.width / 2


def test_each_severity_is_clearly_darker_than_the_last_in_greyscale():
    pictures = [body_diagram(patient(Spot("chest", "chest", "", "", severity, False, False))) for severity in range(5)]
    lightness = [ImageStat.Stat(grey(picture).crop((302, 92, 358, 148))).mean[0] for picture in pictures]
    assert all(lighter - darker > 25 for lighter, darker in pairwise(lightness))


def test_bleeding_and_loss_show_on_the_limb_itself():
    arms = [replace(ARM, bleeding=bleeding, lost=lost) for bleeding in (False, True) for lost in (False, True)]
    assert len({grey(body_diagram(patient(arm))).crop((372, 80, 430, 232)).tobytes() for arm in arms}) == 4


@pytest.mark.parametrize("body", list(BODIES))
def test_the_fullest_body_is_legible(body):
    name = BODIES[body].name
    spots = [Spot(location, name(location), "100000/35", "incapacitate", 4, True, True) for location in LOCATIONS]
    assert_legible(lambda spots: body_diagram(spots, body), spots, "body")


@pytest.mark.parametrize(("body", "on_the_right"), [("quadruped", False), ("bird", True)])
def test_an_animals_left_is_where_its_view_puts_it(body, on_the_right):
    head = Spot("head", "head", "1", "slight", 1, False, False)
    before = grey(body_diagram(patient(head), body))
    left, _, right, _ = ImageChops.difference(before, grey(body_diagram(patient(head, ARM), body))).getbbox()
    assert (left > before.width / 2, right > before.width / 2) == (on_the_right, on_the_right)
    assert before.width > before.height * 4 / 3


@pytest.mark.parametrize(
    ("curve", "expected"),
    [
        (BLEEDING, "34 now, from 0 as of 1 min 20 s ago. Forecast: dies in 2 min."),
        (BLEEDING, "skills halved at 31 (reached); no skills at 41;"),
        (replace(BLEEDING, dies_in=None), "Forecast: 76 in 2 min."),
        (Curve(((0, 3),), ((0, 3),), (), None, 30), "3 now. Forecast: not worsening."),
    ],
)
def test_chart_alt_text_tells_the_story(curve, expected):
    assert expected in blood_chart(curve).alt


def test_death_is_marked_on_the_plot():
    dying, living = grey(blood_chart(BLEEDING)), grey(blood_chart(replace(BLEEDING, dies_in=None)))
    assert ImageChops.difference(dying, living).crop((0, 56, 660, 316)).getbbox()


def test_a_long_past_leaves_the_forecast_its_room():
    timeline = Timeline.fit(0, 400, 52 * WEEK, 4)
    assert timeline.x(4) - timeline.x(0) >= 160
    assert timeline.broken
    assert not Timeline.fit(0, 400, 120, 180).broken


@pytest.mark.parametrize(
    ("seconds", "text"), [(4, "4 s"), (260, "4 min 20 s"), (3605, "1 h"), (90_000, "1 d 1 h"), (52 * WEEK, "52 wk")]
)
def test_durations_are_in_human_units(seconds, text):
    assert duration(seconds) == text


def test_only_letters_that_the_font_has_are_drawn():
    def drawn(text):
        return words(text, Ink.TEXT).indexes.tobytes()

    assert drawn("−10 é 血") == drawn("-10 e ?")
    # Letters that the font lacks would all come out as the same box.
    letters = [chr(code) for code in range(32, 127)]
    assert len({drawn(letter) for letter in letters}) == len(letters)


def test_a_huge_history_and_too_many_thresholds_still_fit():
    past = tuple((rounds, rounds % 50) for rounds in range(-5000, 1))
    curve = Curve(past, ((0, 0),), tuple((level, "abilities halved") for level in range(1, 60)), None, 4)
    assert_legible(blood_chart, curve, "blood")


@st.composite
def curves(draw):
    seconds = draw(st.sampled_from((4, 30)))
    lost = st.integers(0, draw(st.sampled_from((1, 70, 200_000))))
    gaps = st.lists(st.integers(0, draw(st.sampled_from((1, 100, 13 * WEEK // seconds)))), max_size=4)
    now = (0, draw(lost))
    past = [(-rounds, draw(lost)) for rounds in accumulate(draw(gaps))]
    future = (now, *((rounds, draw(lost)) for rounds in accumulate(draw(gaps))))
    names = st.sampled_from(("dead", "skills −10", "abilities down one"))
    thresholds = tuple(sorted(draw(st.lists(st.tuples(lost, names), max_size=7))))
    return Curve((*reversed(past), now), future, thresholds, draw(st.sampled_from((None, future[-1][0]))), seconds)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(curves())
def test_any_chart_is_legible(curve):
    assert_legible(blood_chart, curve, "blood")


def test_threads_draw_what_one_thread_draws():
    def card(number):
        return body_diagram(patient(replace(ARM, figure=str(number)))), blood_chart(
            replace(BLEEDING, round_seconds=number)
        )

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(card, range(1, 17)))
    words.cache_clear()
    assert together == [card(number) for number in range(1, 17)]
