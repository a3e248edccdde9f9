"""Writes docs/commands.md from the command tree: uv run python -m tests.reference"""

import asyncio
from pathlib import Path

from discord import AppCommandOptionType, app_commands

from bot import create_bot

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
HEAD = """# Commands

Generated from the command tree by `uv run python -m tests.reference`. Options in `[brackets]` may be left out.
[The referee's guide](referee.md) says who may use what, and [Files and limits](files.md) has the limits.
"""
KINDS = {
    AppCommandOptionType.string: "text",
    AppCommandOptionType.integer: "whole number",
    AppCommandOptionType.number: "number",
    AppCommandOptionType.boolean: "True or False",
    AppCommandOptionType.user: "person",
    AppCommandOptionType.mentionable: "person or role",
    AppCommandOptionType.channel: "channel",
    AppCommandOptionType.attachment: "file",
}


def section(command):
    lines = [f"## /{command.qualified_name}", "", f"{command.description}."]
    if command.parameters:
        lines += ["", "| Option | Takes | Meaning |", "|---|---|---|"]
    for option in command.parameters:
        takes = ", ".join(f"`{choice.value}`" for choice in option.choices) or KINDS[option.type]
        name = option.display_name if option.required else f"[{option.display_name}]"
        lines.append(f"| `{name}` | {takes} | {option.description} |")
    return "\n".join(lines) + "\n"


async def text():
    bot = create_bot("unused")
    await bot.add_commands()
    commands = [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    return "\n".join([HEAD, *map(section, commands)])


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(text()), "utf-8")
