"""A range of a numbered series, such as Raider 1-3."""

import re

from bot import limits, names
from bot.errors import Refusal, quote
from bot.normalize import evened
from bot.rules.model.state import Character

_RANGE = re.compile(r"(?P<stem>.*?\D) ?#?(?P<first>[0-9]{1,9}) ?(?:-|to|\.\.) ?#?(?P<last>[0-9]{1,9})")
_MEMBER = re.compile(r"(?P<stem>.*?\D) ?#?(?P<number>[0-9]+)")


def _series(stem: str, characters: list[Character]) -> dict[int, Character]:
    """The members, by number, of the series with this name, or else of the only one whose name begins so."""
    found: dict[str, dict[int, Character]] = {}
    for c in characters:
        if match := _MEMBER.fullmatch(names.key(c.name)):
            found.setdefault(match["stem"].strip(), {}).setdefault(int(match["number"]), c)
    begun = [members for name, members in found.items() if name.startswith(stem)]
    return found.get(stem) or (begun[0] if len(begun) == 1 else {})


def resolve(text: str, characters: list[Character]) -> list[Character]:
    """Everyone in a range, or the one character named. A character with that very name wins."""
    match = _RANGE.fullmatch(evened(names.key(text)))
    members = _series(match["stem"].strip(), characters) if match else {}
    if not match or not members or any(evened(names.key(c.name)) == match[0] for c in characters):
        return [names.resolve(text, characters)]
    numbers = range(int(match["first"]), int(match["last"]) + 1)
    if not numbers:
        raise Refusal(f"{quote(text)} runs backwards. Put the lower number first.")
    if len(numbers) > limits.BATCH:
        raise Refusal(f"One attack wounds at most {limits.BATCH} victims, and {quote(text)} is {len(numbers):,}.")
    if missing := [str(number) for number in numbers if number not in members]:
        known = names.listed([members[number].name for number in sorted(members)])
        raise Refusal(f"{quote(text)} takes in a number that nobody has: {names.listed(missing)}. There are {known}.")
    return [members[number] for number in numbers]
