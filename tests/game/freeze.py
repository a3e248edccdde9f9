"""Writes the present format's frozen exports, until it is released: uv run python -m tests.game.freeze"""

import random
from contextlib import suppress
from pathlib import Path

import msgspec

from bot.errors import Refusal
from bot.game.saves import document
from bot.rules.combat import turns
from bot.rules.interface.context import RulesContext
from bot.rules.model.conditions import Definition
from bot.rules.model.state import Carried, Weapon
from bot.rules.sets.catalog import RULE_SETS, rules_for
from tests.rules.sequences import act, copy, dice_from, new_game


def fields(node, place=""):
    if isinstance(node, dict):
        place += str(node.get("is", ""))
        return {each for key, child in node.items() for each in fields(child, "" if key.isdigit() else key)}
    return {each for child in node for each in fields(child, place)} if isinstance(node, list) else {place}


def states(rules):
    for seed in range(200):
        game = new_game(rules, random.Random(seed))
        ctx = RulesContext(game, rules_for(game), dice_from(seed))
        for step in range(30):
            with suppress(Refusal):
                act(ctx, seed * 30 + step)
            yield copy(game)


def in_a_fight(game):
    """Arm everyone, keep a condition, and let the last of them pass."""
    game.weapons = [Weapon("Rifle", "2d6", hits=2, skill=12)]
    game.definitions = [Definition("Fever", lasts="2d6 days", penalty=2, resist="average", cure="first_aid")]
    turns.begin(game)
    for place, c in enumerate(game.characters):
        c.weapons = [Carried("Rifle", place or None)]
        c.initiative = place
    game.characters[-1].last_target = game.characters[0].id
    turns.spend_action(RulesContext(game, rules_for(game), dice_from(0)), game.characters[-1])
    return game


if __name__ == "__main__":
    for rules in RULE_SETS:
        richest = max(states(rules), key=lambda game: len(fields(msgspec.json.decode(msgspec.json.encode(game)))))
        (Path(__file__).parent / "formats" / f"{document.FORMAT}-{rules}.json").write_bytes(
            document.export(in_a_fight(richest))
        )
