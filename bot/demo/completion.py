"""What the command box offers for a line typed so far: commands, then options, then their values."""

import contextlib
import re
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

from bot.demo.line import Command, Reader, Split, plain
from bot.errors import Refusal

# The bot's own autocomplete: a command, an option, what is typed for it, and the other options.
Ask = Callable[[str, str, str, dict[str, object]], Awaitable[list[dict[str, Any]]]]


class Suggestion(msgspec.Struct):
    label: str
    detail: str
    line: str  # what the text before the caret becomes


class Completion(msgspec.Struct):
    suggestions: list[Suggestion] = []
    hint: str = ""
    takes_file: bool = False


def _commands(reader: Reader, line: str) -> Completion:
    typed = re.sub(r"\s+", " ", line.lstrip().lower()).removeprefix("/")
    names = sorted(name for name in reader.commands if f" {typed}" in f" {name}")
    names.sort(key=lambda name: not name.startswith(typed))
    return Completion([Suggestion(f"/{name}", reader.commands[name].description, f"/{name} ") for name in names])


def _options(split: Split, line: str) -> list[Suggestion]:
    """Those that are left, if the last word could begin one."""
    word = re.split(r"\s", line)[-1]
    head = line.removesuffix(word)
    if split.pairs and not head[split.pairs[-1].start :].strip():
        return []  # the last option has no value yet
    taken = {split.command.file_option, *(pair.name for pair in split.pairs)}
    return [
        Suggestion(f"{name}:", ("Needed. " if option.required else "") + option.description, f"{head}{name}:")
        for name, option in split.command.options.items()
        if name not in taken and name.startswith(word.lower())
    ]


def _filled(reader: Reader, split: Split) -> dict[str, object]:
    filled = {}
    for name, text, _ in split.pairs[:-1]:
        if name in split.command.options and name != split.command.file_option:
            with contextlib.suppress(Refusal):
                filled[name] = reader.value(split.command.options[name], text)
    return filled


def _as_typed(value: str) -> str:
    return f'"{value}"' if re.search(r"\s\w+:", value) else value


async def _values(reader: Reader, split: Split, line: str, ask: Ask) -> list[Suggestion]:
    name, _, start = split.pairs[-1]
    option = split.command.options[name]
    typed = plain(line[start:].lstrip())
    if option.autocomplete:
        offered = await ask(split.command.name, name, line[start:].strip(), _filled(reader, split))
        found = {str(choice["value"]): choice["name"] for choice in offered}
        if " " in typed:  # the value may be over, and the last word the start of an option
            found = {value: label for value, label in found.items() if plain(value).startswith(typed)}
    else:
        found = {value: value for value in reader.choices(option) if f" {typed}" in f" {plain(value)}"}
    return [Suggestion(label, "", f"{line[:start]}{_as_typed(value)} ") for value, label in found.items()]


def _hint(command: Command) -> str:
    return f"/{command.name} · {command.description}"


async def complete(reader: Reader, line: str, ask: Ask) -> Completion:
    if not line.strip():
        return Completion()
    if not (split := reader.split(line)):
        return _commands(reader, line)
    command = split.command
    takes_file = bool(command.file_option)
    if not (split.stray or split.pairs or line[-1].isspace()):
        return Completion(_commands(reader, line).suggestions, takes_file=takes_file)
    options = _options(split, line)
    if not split.pairs or not (option := command.options.get(split.pairs[-1].name)):
        return Completion(options, _hint(command), takes_file)
    values = await _values(reader, split, line, ask)
    in_value = values or not (options or line[-1].isspace()) or not split.pairs[-1].text
    hint = f"{option.name}: {option.description}" if in_value else _hint(command)
    return Completion(values + options, hint, takes_file)
