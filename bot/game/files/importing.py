"""Reading an export back, and refusing one that the rules could not have made."""

from collections.abc import Iterator

import msgspec

from bot import limits
from bot.errors import Refusal, quote
from bot.game import document, names
from bot.game.files import uploads
from bot.rules import durations, supplies
from bot.rules.catalog import RULE_SETS
from bot.rules.dice import all_ones
from bot.rules.ruleset import Play, RuleSet
from bot.rules.settle import settle
from bot.rules.state import NO_STATUS, Character, Game
from bot.store.schema import NewerFile

_LARGEST = 10**12  # far beyond any real count, and far short of what the store can hold
_LONGEST_TIMER = 4 * durations.HOUR  # a dose of painkiller; no treatment takes as long


def read(data: bytes) -> Game:
    try:
        game = document.upgrade(uploads.text_of(data))
    except NewerFile:
        raise Refusal(
            f"That is from a newer Corpsman: this one reads format {document.FORMAT}. The bot needs upgrading."
        ) from None
    except msgspec.ValidationError as error:
        problem, _, place = str(error).rpartition(" - at ")
        detail = f"{problem[:200]}, at {place[:200]}" if problem else place[:200]
        raise Refusal(f"That file is not a valid export. {detail.replace('`', '')}.") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(
            f"That file is not an export ({str(error)[:100]}). Attach the JSON file that /game export gave; "
            "for a spreadsheet, use /game roster."
        ) from None
    _check(game)
    play = Play(game, RULE_SETS[game.rules], all_ones)
    for c in game.characters:
        settle(play, c)  # which changes nothing unless the file was edited
    return game


def _check_sizes(node: object, place: str) -> None:
    if isinstance(node, int) and node > _LARGEST:
        raise Refusal(f"The export is wrong at {place[:200]}: no figure passes {_LARGEST:,}.")
    if isinstance(node, dict | list | tuple):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            _check_sizes(child, f"{place}[{key}]" if isinstance(key, int) else f"{place}.{key}")


def _check(game: Game) -> None:
    rules = RULE_SETS[game.rules]
    game.name = names.one_line(game.name, "name", limits.NAME)
    limits.within("The number of open wounds", game.open_wounds, 0, limits.WOUNDS)
    for c in game.characters:
        c.status = NO_STATUS
    _check_sizes(msgspec.to_builtins(game), "$")
    for item, count in game.supplies.items():
        if item not in supplies.KEYS:
            raise Refusal(f"The export's supplies hold {quote(item)}, which is not an item.")
        # Units in running drips may come back to a full stock.
        limits.within(f"supplies.{item}", count, 0, limits.STOCK + limits.CHARACTERS * limits.BATCH)
    for index, c in enumerate(game.characters):
        try:
            c.name, c.note = names.name(c.name), names.note(c.note)
            rules.check_sheet(c.sheet)
            for part in c.parts.values():
                for wound in part.wounds:
                    wound.note = names.note(wound.note)
            if names.exactly(c.name, game.characters[:index]) or game.character(c.id) is not c:
                raise Refusal("An earlier character has the same name or id.")
            if field := next((field for field, holds in _claims(game, rules, c) if not holds), None):
                raise Refusal(f"Their {field} cannot be as the file says. Export the game again.")
        except Refusal as refusal:
            raise Refusal(f"The export is wrong at characters[{index}], {quote(c.name)}. {refusal}") from None


def _claims(game: Game, rules: RuleSet, c: Character) -> Iterator[tuple[str, bool]]:
    """Each field, and whether it agrees with the rest of the game."""
    ids = {other.id for other in game.characters}
    soon = c.now + rules.rounds(_LONGEST_TIMER)
    numbers = [wound.number for part in c.parts.values() for wound in part.wounds + part.closed]
    full = rules.blood_max(c)
    yield "parts", set(c.parts) <= set(rules.locations)
    yield "wounds' numbers", len(set(numbers)) == len(numbers) and max(numbers, default=0) <= c.hits
    for part in c.parts.values():
        yield "wounds' points", all(w.points for w in part.wounds) and not any(w.points or w.note for w in part.closed)
    yield "lost", full is None or c.lost <= full
    yield "expander", c.expander <= (0 if full is None else c.lost)
    yield "trail", c.trail == sorted(c.trail, key=lambda point: point[0]) and all(at <= c.now for at, _ in c.trail)
    yield "deadlines", all(d.kind in rules.causes and d.location in (None, *c.parts) for d in c.deadlines)
    yield "death", not c.death or c.death.cause in rules.causes
    yield "timers", all(due <= soon for due in [*rules.dues(c), *(t.due for t in c.treatments)])
    for t in c.treatments:
        procedure = rules.procedures.get(t.kind)
        timed = procedure is not None and (procedure.rounds > 0 or t.kind == "firstaid")
        placed = t.location is None if t.kind in ("line", "revive") else t.location in c.parts
        yield "treatments", timed and placed and t.medic in ids
    placing = sum(t.kind == "line" for t in c.treatments)
    yield "drip", placing == (c.drip is not None and c.drip.due is None)
    if drip := c.drip:
        yield "drip's donor", drip.donor in ids - {c.id} if drip.fluid == "direct" else drip.donor is None
        yield "drip's stock", not drip.stocked or supplies.key(drip.fluid, drip.blood_type) in supplies.KEYS
