"""A command as the docs write it, /damage character:Raider 1 amount:6, read into what Discord would send."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from discord import AppCommandOptionType as Kind
from discord.app_commands import AppCommand, AppCommandGroup, Argument

from bot.errors import Refusal, quote

# An option's name opens a value, which runs on to the next name. Quotes keep a colon inside a value.
_OPTION = re.compile(r'(?<!\S)(?P<name>[a-z_]+):(?:\s*"(?P<quoted>[^"]*)"(?!\S))?', re.IGNORECASE)
TRUTHS = {"true": True, "false": False}
ENTITIES = (Kind.user, Kind.mentionable, Kind.channel)


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    description: str
    options: dict[str, Argument]

    @property
    def usage(self) -> str:
        needed = [name for name, option in self.options.items() if option.required] or list(self.options)[:1]
        return " ".join([f"/{self.name}", *(f"{name}:…" for name in needed)])

    @property
    def file_option(self) -> str | None:
        return next((name for name, option in self.options.items() if option.type is Kind.attachment), None)


class Pair(NamedTuple):
    name: str
    text: str
    start: int  # of the value, in the line


class Split(NamedTuple):
    command: Command
    stray: str  # what stands between the command and its first option
    pairs: list[Pair]


def _leaves(node: AppCommand | AppCommandGroup, name: str) -> Iterator[Command]:
    groups = [each for each in node.options if isinstance(each, AppCommandGroup)]
    for group in groups:
        yield from _leaves(group, f"{name} {group.name}")
    if not groups:
        yield Command(name, node.description, {each.name: each for each in node.options if isinstance(each, Argument)})


def plain(text: str) -> str:
    return text.casefold().replace("_", " ").replace("’", "'").lstrip("@#")


def _pairs(line: str, start: int) -> list[Pair]:
    found = list(_OPTION.finditer(line, start))
    ends = [*(each.start() for each in found), len(line)][1:]
    pairs = []
    for match, end in zip(found, ends, strict=True):
        opens = match.end("name") + 1
        is_quoted = match["quoted"] is not None and not line[match.end() : end].strip()
        pairs.append(Pair(match["name"].lower(), match["quoted"] if is_quoted else line[opens:end].strip(), opens))
    return pairs


class Reader:
    """Reads lines by the commands that the bot has synced. `people` and `channels` are by name."""

    def __init__(
        self, synced: Iterable[AppCommand], people: Mapping[str, object], channels: Mapping[str, object]
    ) -> None:
        self.commands = {leaf.name: leaf for root in synced for leaf in _leaves(root, root.name)}
        self._people = people
        self._channels = channels

    def split(self, line: str) -> Split | None:
        """None until the line names a whole command."""
        words = list(re.finditer(r"\S+", line))
        for count, last in enumerate(words[:3], 1):
            name = " ".join(word[0].lower() for word in words[:count])
            if name.startswith("/") and (command := self.commands.get(name[1:])):
                first = _OPTION.search(line, last.end())
                stray = line[last.end() : first.start() if first else None]
                return Split(command, stray.strip(), _pairs(line, last.end()))
        return None

    def choices(self, option: Argument) -> Mapping[str, object]:
        """Every value that an option takes, by how it is typed. Empty if it is not limited to a list."""
        if option.type is Kind.boolean:
            return TRUTHS
        if option.type in ENTITIES:
            return self._channels if option.type is Kind.channel else self._people
        return {str(choice.value): choice.value for choice in option.choices}

    def value(self, option: Argument, text: str) -> object:
        if not text:
            raise Refusal(f"{option.name}: has no value. Type one after the colon, or take the option out.")
        if choices := self.choices(option):
            labelled = {choice.name: choice.value for choice in option.choices}
            for name, value in [*choices.items(), *labelled.items()]:
                if plain(name) == plain(text):
                    return value
            raise Refusal(f"{option.name} cannot be {quote(text)}. It takes: {', '.join(choices)}.")
        if option.type not in (Kind.integer, Kind.number):
            return text
        try:
            return int(text) if option.type is Kind.integer else float(text)
        except ValueError:
            wanted = "a whole number" if option.type is Kind.integer else "a number"
            raise Refusal(f"{option.name} takes {wanted}, not {quote(text)}.") from None

    def read(self, line: str, file: tuple[str, bytes] | None = None) -> tuple[str, dict[str, object]]:
        """The command's name and its options. Nothing is guessed: what is not understood is refused."""
        if not (split := self.split(line)):
            raise Refusal(self._unknown(line))
        command = split.command
        if split.stray:
            takes = (
                f"Each value follows its option's name: {command.usage}" if command.options else "It has no options."
            )
            raise Refusal(f"/{command.name} cannot use {quote(split.stray)}. {takes}")
        options: dict[str, object] = {}
        for name, text, _ in split.pairs:
            if name not in command.options:
                raise Refusal(_no_such_option(command, name))
            if name in options:
                raise Refusal(f"{name}: is given twice. Take one out.")
            if name != command.file_option:
                options[name] = self.value(command.options[name], text)
        if command.file_option and file:
            options[command.file_option] = file
        for name, option in command.options.items():
            if option.required and name not in options:
                wanted = (
                    "a file. Choose one below" if name == command.file_option else f"{name}: ({option.description})"
                )
                raise Refusal(f"/{command.name} needs {wanted}.")
        return command.name, options

    def _unknown(self, line: str) -> str:
        first = "".join(line.split()[:1]).lower()
        if not first.startswith("/"):
            return f"{quote(line)} is no command: those begin with a slash. Type / to see them all."
        if group := [name.partition(" ")[2] for name in self.commands if name.startswith(f"{first[1:]} ")]:
            return f"{first} goes on with one of: {', '.join(group)}."
        return f"There is no command {quote(first)}. Type / to see them all."


def _no_such_option(command: Command, name: str) -> str:
    known = f'It has: {", ".join(command.options)}. If the word is part of a value, put that value in "quotes".'
    return f"/{command.name} has no option {quote(name)}. {known if command.options else 'It has none.'}"
