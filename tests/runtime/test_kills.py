"""kill -9 at random moments, under load and with clocks running.

KILLS=200 uv run pytest -m slow -n 0 -s tests/runtime/test_kills.py
"""

import asyncio
import contextlib
import os
import random
import shutil
import sqlite3

import pytest

from bot.game.saves import document
from tests.runtime.alongside import alongside
from tests.runtime.games import Game, hurry_clocks, rounds_in
from tests.support.standin import NoReply, launch, until

KILLS = int(os.environ.get("KILLS", "4"))
KILLS_PER_FOLDER = 10
BATCHES = [min(KILLS_PER_FOLDER, KILLS - done) for done in range(0, KILLS, KILLS_PER_FOLDER)]
SEED = int(os.environ.get("KILL_SEED") or 1)


class Busy(Game):
    """A game that is played without a pause, and remembers what the bot confirmed."""

    def __init__(self, discord, by_hand):
        super().__init__(discord)
        self.by_hand = by_hand  # whether the referee moves rounds too, which keeps putting the clock off
        self.done = {"saline": 0, "characters": 1, "rounds": 0}
        self.in_doubt = None  # the action that had no answer when the process died
        self.confirmed = self.names = 0

    async def play(self, chance):
        with contextlib.suppress(NoReply):
            while True:
                draw = chance.random()
                if draw < 0.05 and self.done["characters"] < 100:
                    self.in_doubt, self.names = "characters", self.names + 1
                    await self("character add", name=f"Recruit {self.names}", con=10, siz=10)
                elif draw < 0.3 and self.by_hand and self.done["rounds"] < 1000:
                    self.in_doubt = "rounds"
                    await self("round next")
                else:
                    self.in_doubt = "saline"
                    await self("supplies add", item="saline")
                self.done[self.in_doubt] += 1
                self.confirmed += 1

    def audit(self, folder):
        """Every table tells the same story, and it holds all that was confirmed and at most one action more."""
        with contextlib.closing(sqlite3.connect(self.path(folder))) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            ((revision, state),) = db.execute("SELECT number, state FROM revisions JOIN games ON number = revision")
            told = [text for (text,) in db.execute("SELECT text FROM history WHERE line = 0 ORDER BY entry")]
            seated = {each for (each,) in db.execute("SELECT character_id FROM people WHERE character_id != ''")}
            owed = rounds_in(body for (body,) in db.execute("SELECT body FROM posts"))
        game = document.unpack(state)
        saline, rounds = game.supplies.get("saline", 0), list(range(2, game.elapsed + 2))

        assert rounds_in(told) == rounds
        assert game.characters[0].health.lost == 1 + game.elapsed
        assert sum("Added 1" in text for text in told) == saline
        assert sum("joins the game" in text for text in told) == len(game.characters)
        assert seated == {c.id for c in game.characters}
        assert revision == 2 + saline + len(game.characters) + game.elapsed
        assert self.reported == sorted(set(self.reported))
        assert {*self.reported, *owed} <= set(rounds)

        timed = len({*self.reported, *owed})
        stored = {"saline": saline, "characters": len(game.characters), "rounds": game.elapsed - timed}
        for kind, count in self.done.items():
            assert stored[kind] in ((count, count + 1) if kind == self.in_doubt else (count,)), kind
        self.done, self.in_doubt = stored, None


@pytest.mark.parametrize("batch", range(len(BATCHES)))
@alongside(seconds=1200, slow=True)
async def test_nothing_confirmed_is_lost(discord, tmp_path, batch):
    print(f"KILL_SEED={SEED}")
    chance, folder = random.Random(f"{SEED} {batch}"), tmp_path / "data"
    discord.rate_limits.per_channel, discord.posts.nonce_seconds = (100, 1.0), 1200
    games, env = [Busy(discord, by_hand=n == 0) for n in range(5)], {"DATA_DIR": folder}
    async with launch(discord, env=env):
        for game in games:
            await game.start()
            await game("round auto", every="1h")
    hurry_clocks(folder)

    def reports():
        return sum(len(game.reported) for game in games)

    for kill in range(BATCHES[batch]):
        before = reports()
        async with launch(discord, env=env) as bot, asyncio.TaskGroup() as load:
            for game in games:
                load.create_task(game.play(chance))
            if kill % 4 == 1:  # as it recovers from the last kill, and resumes its clocks
                await asyncio.sleep(chance.uniform(0, 3))
            else:
                await until(lambda before=before: reports() > before)
                # The clocks tick together, so half of these kills aim at the next tick.
                await asyncio.sleep(chance.uniform(0, 1.2) if kill % 2 else chance.uniform(0.9, 1.05))
            await bot.kill()
        assert "Traceback" not in bot.output
        # A copy, so that recovering the real files is left to the bot.
        shutil.copytree(folder, tmp_path / "audit")
        for game in games:
            game.audit(tmp_path / "audit")
        shutil.rmtree(tmp_path / "audit")

    async with launch(discord, env=env):
        for game in games:
            await game("round pause")
            export = await game.export()
            assert export["supplies"].get("saline", 0) == game.done["saline"]
            assert len(export["characters"]) == game.done["characters"]
            timed = export["elapsed"] - game.done["rounds"]
            await until(lambda game=game, timed=timed: len(game.reported) == timed)
            assert game.reported == sorted(set(game.reported))
    confirmed = sum(game.confirmed for game in games)
    print(f"{BATCHES[batch]} kills, {confirmed} confirmed actions, {reports()} timed rounds")
