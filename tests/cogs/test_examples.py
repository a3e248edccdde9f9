"""Every command that the product prints can be typed as it is printed."""

import ast
import re
from pathlib import Path

from bot.demo.line import Reader
from bot.errors import Refusal
from bot.rules.sets.catalog import RULE_SETS

ROOT = Path(__file__).parents[2]
# In backticks, or else bare and followed by nothing but options. {} stands for what an f-string fills in.
PRINTED = re.compile(r"`(/[a-z][^`]*)`|(?<![^\s(])(/[a-z]+(?: (?!with )[a-z]+\b(?!:))?(?: [a-z_]+:[^\s,.;]*)*)")


def strings(node):
    if isinstance(node, ast.JoinedStr):
        for hint in {rules.sheet_hint for rules in RULE_SETS.values()}:
            yield "".join(
                part.value if isinstance(part, ast.Constant) else hint if "sheet_hint" in ast.dump(part) else "{}"
                for part in node.values
            )
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):  # a docstring
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def printed():
    texts = [path.read_text("utf-8") for path in ROOT.glob("data/manual/*.md")]
    for folder in ("cogs", "bot/game", "bot/readers", "bot/rules", "bot/runtime", "bot/store", "bot/views"):
        for path in (ROOT / folder).rglob("*.py"):
            texts += strings(ast.parse(path.read_text("utf-8")))
    return {(found[1] or found[2], bool(found[1])) for text in texts for found in PRINTED.finditer(text)}


def fault(reader, example, quoted):
    """A name alone is sound, since Discord then asks for the options. Anything more must be a whole command."""
    split = reader.split(example)
    if not split:
        is_group = any(name.startswith(f"{example[1:]} ") for name in reader.commands)
        return None if is_group or "{}" in example else "no such command"
    if not split.pairs and not (quoted and split.stray):
        return None
    # What is filled in as it runs cannot be judged here, so any value that its option takes will do.
    for name, value, _ in split.pairs:
        if "{}" in value and (option := split.command.options.get(name)):
            example = example.replace(f"{name}:{value}", f"{name}:{next(iter(reader.choices(option)), 1)}")
    try:
        reader.read(example)
    except Refusal as refusal:
        return refusal.text
    return None


async def test_every_printed_example_is_a_whole_command(table):
    reader = Reader(await table.env.bot.tree.fetch_commands(), {"friend": table.ann.member}, {})
    examples = printed()
    assert len(examples) > 50
    faults = [f"{example}: {why}" for example, quoted in sorted(examples) if (why := fault(reader, example, quoted))]
    assert not faults, "\n".join(faults)
    for wrong in ("/rules credits", "/character edit stand_in:", "/character edit donor:True", "/heal"):
        assert fault(reader, wrong, quoted=True)


async def test_the_examples_that_name_a_topic_or_make_a_character_are_carried_out(table):
    reader = Reader(await table.env.bot.tree.fetch_commands(), {}, {})
    for rules in RULE_SETS:
        table.channel = table.guild.create_text_channel(rules)
        started = await table.ref("game start", rules=rules)
        name, options = reader.read(re.search(r"`(/character add [^`]*)`", started.text)[1])
        assert "joins the game" in await table.ann(name, **options)
    topics = {example for example, _ in printed() if example.startswith("/rules topic:") and "{}" not in example}
    assert topics
    for example in topics:
        await table.ann("rules", **reader.read(example)[1])
