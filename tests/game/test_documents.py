"""The stored and exported format. The files in formats/ are frozen: a new format adds files, and changes none."""

import contextlib
import json
import random
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from bot import limits
from bot.errors import Refusal
from bot.game.actions import timing
from bot.game.actions.characters import create
from bot.game.actions.looks import Look
from bot.game.audience import cards
from bot.game.audience.scenes import scene_of
from bot.game.context import Caller, GameContext
from bot.game.result import Result
from bot.game.saves import document, importing
from bot.rules.dice import expressions
from bot.rules.injury.wounds import heal
from bot.rules.interface.context import RulesContext
from bot.rules.model.figures import Figures
from bot.rules.model.state import CLOSED_KEPT
from bot.rules.referee import hits
from bot.rules.referee.strike import strike
from bot.rules.sets.catalog import rules_for
from bot.store.records import GameRecord, Person
from bot.views import cards as board_views
from bot.views.reports import narrate
from tests.cogs import scripts
from tests.support.playing import text

FORMATS = Path(__file__).parent / "formats"
FROZEN = sorted(FORMATS.glob("*.json"))


def covers(new, old):
    """A later format may add figures to a status, and change none."""
    return all(new[name][key] == value for name, status in old.items() for key, value in status.items())


def statuses(export):
    return {c["name"]: c["status"] for c in json.loads(export)["characters"]}


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.name)
def test_an_export_of_every_released_format_opens_whole(path):
    again = document.export(importing.read(path.read_bytes()))
    assert covers(statuses(again), statuses(path.read_bytes()))
    if json.loads(path.read_bytes())["format"] == document.FORMAT:
        assert json.loads(again) == json.loads(path.read_bytes())


@pytest.mark.parametrize("rules", ["morrow", "twilight"])
async def test_a_format_1_database_carries_on(table, rules):
    """The file was made by the release. Its figures are what the release went on to show."""
    expected = json.loads((FORMATS / "1-server.expected").read_bytes())
    game = expected["games"][rules]
    table.folder.mkdir(exist_ok=True)
    path = shutil.copy(FORMATS / "1-server.db", table.env.bot.service.store.path(table.guild.id))
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        for name in ("games", "channels", "posts"):
            db.execute(f"UPDATE {name} SET channel_id = ? WHERE channel_id = ?", (-table.channel.id, game["channel"]))
            db.execute(f"UPDATE {name} SET channel_id = channel_id / 2 WHERE channel_id > 0")  # out of the way
            db.execute(f"UPDATE {name} SET channel_id = -channel_id WHERE channel_id < 0")
        db.execute("DELETE FROM posts WHERE channel_id != ?", (table.channel.id,))
        for name, user_id in expected["people"].items():
            db.execute("UPDATE people SET discord_id = -? WHERE discord_id = ?", (getattr(table, name).id, user_id))
        db.execute("UPDATE people SET discord_id = -discord_id")

    async def shows(figures):
        return covers(statuses(await table.export_bytes()), figures)

    await table.restart()
    assert any("still owed" in text(message) for message in table.channel.history()) == (rules == "twilight")
    assert "Kodiak" in await table.ann("history")
    assert "Sniper" not in await table.ann("history")
    *earlier, last = game["undo_steps"]
    for figures in reversed(earlier):
        assert "Undone" in await table.ref("undo")
        assert await shows(figures)
    for _ in earlier:
        await table.ref("redo")
    assert await shows(last)
    await table.ref("round next", count=5, force=True)
    assert await shows(game["after_5_rounds"])
    await table.ref("round skip", duration="1h", force=True)
    assert await shows(game["an_hour_later"])


def test_a_format_1_hit_can_be_struck_with_its_bleeding():
    wound = {"number": 1, "kind": "impaling", "hit": 6, "points": 6, "round": 1, "at": 0, "blood": 6}
    head = {"wounds": [wound], "flow": {"amount": 6, "every": 1, "due": 3}, "bled": 12}
    sheet = {"con": 18, "siz": 18}
    c = {"id": "0" * 8, "name": "A", "visibility": "player", "sheet": sheet, "now": 2, "hits": 1, "lost": 20}
    old = {"format": 1, "rules": "morrow", "elapsed": 2, "supplies": {}, "characters": [c | {"parts": {"head": head}}]}
    game = document.upgrade(json.dumps(old))
    assert strike(RulesContext(game, rules_for(game), expressions.all_ones), game.characters[0], 1) == 18


def test_a_state_that_could_not_be_read_back_is_not_stored():
    game = document.new("morrow")
    game.elapsed = -1
    with pytest.raises(msgspec.ValidationError):
        document.pack(game)


def test_the_present_format_has_its_frozen_files():
    assert {f"{document.FORMAT}-morrow.json", f"{document.FORMAT}-twilight.json"} <= {path.name for path in FROZEN}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_has_saved_again_opens(encoding):
    original = FROZEN[0].read_bytes()
    assert importing.read(original.decode().replace("\n", "\r\n").encode(encoding)) == importing.read(original)


@pytest.mark.parametrize("rules", ["morrow", "twilight"])
@pytest.mark.parametrize("seed", range(2))
async def test_any_game_survives_export_and_import(table, rules, seed):
    rng = random.Random(seed)
    await table.start(rules)
    table.env.bot.service.dice = lambda sides: rng.randint(1, sides)
    for _ in range(50):
        await scripts.play(table, scripts.action(rng, rules, ["Kodiak", "Kodiak", "Doc"]))
        game = document.unpack((await table.stored()).state)
        assert importing.read(document.export(game)) == game


def test_the_largest_game_can_be_exported_and_imported():
    t = GameContext(
        GameRecord("", 0, document.pack(document.new("twilight"))), Caller(0, 0, 0, 0), expressions.all_ones
    )
    for number in range(limits.CHARACTERS):
        c = create(t, f"{number:03}" + "𝔁" * 37, Figures(con=100), "open")
        c.note = "𝔁" * limits.NOTE
        for location in t.rules.locations:  # and as many closed wounds as are kept
            for _ in range(CLOSED_KEPT):
                hits.hit(t.rules_ctx, c, expressions.parse("1"), location)
            heal(c.health.parts[location], CLOSED_KEPT)
        for _ in range(limits.WOUNDS // limits.CHARACTERS):
            hits.hit(t.rules_ctx, c, expressions.parse("30"), "left_leg", note=c.note)
    with pytest.raises(Refusal, match="2,000"):
        hits.hit(t.rules_ctx, c, expressions.parse("1"))
    export = document.export(t.game)
    assert len(export) < limits.FILE_BYTES
    assert importing.read(export) == t.game


def edited(change):
    game = json.loads(FROZEN[0].read_bytes())
    change(game, game["characters"][0])
    return json.dumps(game).encode()


def wounds(c):
    return next(part["wounds"] for part in c["parts"].values() if "wounds" in part)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda game, c: game.update(format=99), "newer Corpsman"),
        (lambda game, c: game.pop("format"), "format"),
        (lambda game, c: game.update(rules="gurps"), "$.rules"),
        (lambda game, c: c.update(visiblity=c.pop("visibility")), "visiblity"),
        (lambda game, c: c["sheet"].update(con=101), "100, at $.characters[0].sheet.con"),
        (lambda game, c: c["sheet"].pop("siz"), "needs siz"),
        (lambda game, c: c.update(name="n" * 41), "40"),
        (lambda game, c: c.update(name="DOC"), "same name"),
        (lambda game, c: c.update(lost=10**6), "lost"),
        (lambda game, c: c["treatments"][0].update(medic="00000000"), "treatments"),
        (lambda game, c: wounds(c)[0].update(note="n" * 201), "200"),
        (lambda game, c: wounds(c).extend(wounds(c) * 2000), "2,000"),
        (lambda game, c: game["characters"].extend(json.loads(json.dumps([c] * 200))), "200"),
        (lambda game, c: c["parts"].update(head={"amputated": True}), "parts"),
        (lambda game, c: c.update(deadlines=7), "format 1"),
        (lambda game, c: game["supplies"].update(blood_Z=1), "blood_Z"),
        (lambda game, c: game["supplies"].update(Dressings=1), "Dressings"),
        (lambda game, c: game["supplies"].update(serum=1, Serum=1), "erum"),
        (lambda game, c: game["supplies"].update({f"drug {n}": 1 for n in range(51)}), "50"),
        (lambda game, c: game.update(reserve={"aid_bag": 1}), "aid_bag"),
        (lambda game, c: game.update(definitions=[{"name": "Pox", "lasts": "soon"}]), "definitions[0]"),
        (lambda game, c: game.update(definitions=[{"name": "Pox"}, {"name": "POX"}]), "same name"),
    ],
)
def test_a_bad_export_is_refused_with_its_field_and_cause(change, said):
    with pytest.raises(Refusal) as refused:
        importing.read(edited(change))
    assert said in refused.value.text


def test_the_status_is_ignored():
    assert importing.read(edited(lambda game, c: c.update(status="anything"))) == importing.read(FROZEN[0].read_bytes())


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        if key != "status":
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.name)
def test_any_damaged_export_is_refused_or_can_be_played(path):
    rng, accepted = random.Random(1), 0
    for _ in range(160):
        game = json.loads(path.read_bytes())
        spots = list(places(game))
        for node, key in rng.sample(spots, rng.randint(1, 2)):
            with contextlib.suppress(LookupError):
                alike = [other[k] for other, k in spots if type(other[k]) is type(node[key]) and k != "characters"]
                node[key] = json.loads(
                    json.dumps(rng.choice([None, 0, 1, 10**11, 10**30, -1, *rng.choices(alike or [0], k=8)]))
                )
                if rng.random() < 0.25:
                    del node[key]
        try:
            state = document.pack(importing.read(json.dumps(game).encode()))
        except Refusal:
            continue
        accepted += 1
        t = GameContext(
            GameRecord("ab", 0, state, people=[Person("referee", 1)]), Caller(0, 0, 1, 0), expressions.all_ones
        )
        for c in t.game.characters:
            board_views.answer(Look(cards.card(t, t.viewer(), c), private=True))
        timing.skip(t, "2w", force=True)
        assert narrate(scene_of(t, Result(), t.viewer())).lines
        assert importing.read(document.export(t.game)) == t.game
    assert accepted > 20


HOSTILE = """
import resource
from bot.errors import Refusal
from bot.game.saves import importing
from bot.readers import formats

resource.setrlimit(resource.RLIMIT_DATA, (600 << 20, 600 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
size = (8 << 20) - 100
head = b'{"format":1,"rules":"morrow","elapsed":0,"supplies":{},"characters":['
for read, data in [
    (importing.read, b'{"x":' + b"[" * size),
    (importing.read, head + b"{}," * (size // 3)),
    (importing.read, head[:11] + b"9" * size),
    (importing.read, b"\\xff" * size),
    (formats.of_file, b"," * size),
    (formats.of_file, b"name,con" + b"," * size),
    (formats.of_file, b"name,con\\n" + b"a,1\\n" * (size // 4)),
    (formats.of_file, b"name,con\\n" + b"a" * size),
    (formats.of_file, b"\\n" * size),
    (formats.of_file, b"[" + b"[]," * (size // 3) + b"[]]"),
]:
    try:
        read(data)
    except Refusal as refusal:
        assert len(refusal.text) < 600
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's resource limits")
def test_the_worst_files_are_refused_under_a_cap_on_memory_and_time():
    run = subprocess.run([sys.executable, "-c", HOSTILE], capture_output=True, text=True, check=False)
    assert run.stdout.split() == ["refused"] * 10, run.stderr
