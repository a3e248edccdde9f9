"""Groups: several characters in one option, by names with commas, a range such as Raider 1-3, or a side."""

import re
from collections.abc import Callable
from typing import get_args

import msgspec

from bot import limits, names
from bot.errors import Refusal, quote
from bot.game.context import GameContext
from bot.game.notices import NameList
from bot.normalize import evened
from bot.rules.model.state import Character
from bot.rules.model.types import Side

SIDES: tuple[Side, ...] = get_args(Side)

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


def _range(text: str, characters: list[Character]) -> list[Character]:
    """Everyone in a range, or the one character named."""
    match = _RANGE.fullmatch(evened(names.key(text)))
    members = _series(match["stem"].strip(), characters) if match else {}
    if not match or not members or any(evened(names.key(c.name)) == match[0] for c in characters):
        return [names.resolve(text, characters)]
    numbers = range(int(match["first"]), int(match["last"]) + 1)
    if not numbers:
        raise Refusal(f"{quote(text)} runs backwards. Put the lower number first.")
    if len(numbers) > limits.CHARACTERS:
        raise Refusal(f"A group holds at most {limits.CHARACTERS} characters, and {quote(text)} is {len(numbers):,}.")
    if missing := [str(number) for number in numbers if number not in members]:
        known = names.listed([members[number].name for number in sorted(members)])
        raise Refusal(f"{quote(text)} takes in a number that nobody has: {names.listed(missing)}. There are {known}.")
    return [members[number] for number in numbers]


def _side(ctx: GameContext, side: str, dead: bool) -> list[Character]:
    """A side's members, less its hidden NPCs. Only a referee sees the line that names those."""
    members = [c for c in ctx.viewer().characters if c.side == side and (dead or not c.health.death)]
    hidden = tuple(c.id for c in members if c.hidden)
    if len(hidden) == len(members):
        unseen = " Hidden NPCs are in no group, so name them." if hidden else ""
        raise Refusal(f"The group {quote(side)} has nobody{'' if dead else ' alive'} in it.{unseen}")
    if hidden:
        ctx.events.append(NameList("", "Left out, being hidden", hidden, deed=False))
    return [c for c in members if not c.hidden]


def named(ctx: GameContext, text: str, *, dead: bool = False) -> list[Character]:
    """Everyone that the text names, as often as it names them. A character with that very name wins over a group."""
    known = ctx.viewer().characters
    whole = names.meant(text, known) if "," in text else None
    found: list[Character] = []
    for piece in [whole.name] if whole else names.split(text, known) or [text]:
        is_side = names.key(piece) in SIDES and not names.exactly(piece, known)
        found += _side(ctx, names.key(piece), dead) if is_side else _range(piece, known)
        if len(found) > 2 * limits.CHARACTERS:
            raise Refusal(f"A group holds at most {limits.CHARACTERS} characters, and that names far more.")
    ctx.named_a_secret |= any(c.secret for c in found)
    return found


def find(ctx: GameContext, text: str, *, dead: bool = False) -> list[Character]:
    """A group's members, each once. A side takes in its dead only with `dead`."""
    return list({c.id: c for c in named(ctx, text, dead=dead)}.values())


def actors(ctx: GameContext, text: str | None, option: str, what: str) -> list[Character]:
    """Those whom the caller acts with: a group that is wholly theirs, or else their default."""
    if text is None:
        return [ctx.actor(None, option, what)]
    members = find(ctx, text)
    for c in members:
        ctx.require_control(c, what)
    return members


def require_one(members: list[Character], option: str) -> None:
    if len(members) > 1:
        raise Refusal(f"The {option} option suits one character, and that group has {len(members)}. Name just one.")


def require_few(members: list[Character]) -> None:
    if len(members) > limits.BATCH:
        raise Refusal(f"A group that rolls damage holds at most {limits.BATCH}, and that one has {len(members)}.")


def each(
    ctx: GameContext,
    members: list[Character],
    act: Callable[[Character], object],
    why: Callable[[Character], str] = lambda _: "",
) -> None:
    """Act on every member. One who is refused before they have been changed is named and passed over.

    The whole group is refused if all its members are, or if one is refused halfway. `why` gives the reason for
    passing someone over, in words that the table may see.
    """
    refusals: dict[str, Refusal] = {}
    for c in members:
        told = len(ctx.events)
        before = msgspec.msgpack.encode(c)
        try:
            act(c)
        except Refusal as refusal:
            if msgspec.msgpack.encode(c) != before:
                raise
            del ctx.events[told:]
            refusals[c.id] = refusal
    if len(refusals) == len(members):
        raise refusals[members[0].id]
    reasons = {c.id: why(c) for c in members if c.id in refusals}
    for reason in dict.fromkeys(reasons.values()):
        ids = tuple(who for who in reasons if reasons[who] == reason)
        ctx.events.append(NameList("", f"Passed over, {reason}" if reason else "Passed over", ids, deed=False))
