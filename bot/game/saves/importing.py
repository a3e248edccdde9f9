"""Reading an export back, and refusing one that the rules could not have made."""

from collections.abc import Iterator

import msgspec

from bot import limits, names, pacing
from bot.errors import Refusal, quote
from bot.game.saves import document
from bot.readers import uploads
from bot.rules.dice import durations
from bot.rules.dice.expressions import all_ones
from bot.rules.injury.wounding import wounds_held
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.bodies import LIMBS
from bot.rules.model.conditions import NamedCondition
from bot.rules.model.state import NO_STATUS, Character, Game
from bot.rules.referee import afflicting, armory, replay
from bot.rules.sets.catalog import rules_for
from bot.rules.treatment import items, supplies
from bot.rules.treatment.aiming import AtLocation
from bot.rules.treatment.settle import settle
from bot.store.schema import NewerFile

_LARGEST = 10**12  # far beyond any real count, and far short of what the store can hold
_MOST_BRACKETS = 600_000  # above the largest game, even with notes made of them; each is an object in memory
_LONGEST_TREATMENT = 2 * durations.HOUR


def read(data: bytes) -> Game:
    text = uploads.decoded(data).unicode_markup or ""
    if text.count("{") + text.count("[") > _MOST_BRACKETS:
        raise Refusal("That file is not an export: it holds far more than any game can.")
    try:
        game = document.upgrade(text)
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
    game.made_secret = {}  # that is about the history, which an export does not hold
    rules_ctx = RulesContext(game, rules_for(game), all_ones)
    for c in game.characters:
        pacing.pause()
        settle(rules_ctx, c)  # which changes nothing unless the file was edited
    return game


def _check_sizes(node: object, place: str) -> None:
    if isinstance(node, int) and node > _LARGEST:
        raise Refusal(f"The export is wrong at {place[:200]}: no figure passes {_LARGEST:,}.")
    if isinstance(node, dict | list | tuple):
        pacing.pause()
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            _check_sizes(child, f"{place}[{key}]" if isinstance(key, int) else f"{place}.{key}")


def _check(game: Game) -> None:
    rules = rules_for(game)
    game.name = names.one_line(game.name, "name", limits.NAME)
    limits.within("The number of open wounds", wounds_held(game), 0, limits.WOUNDS)
    _check_weapons(game)
    limits.within("calendar.counted_from", game.calendar.counted_from, 0, game.elapsed)
    limits.within("calendar.start", game.calendar.start, -game.elapsed * rules.round_seconds, _LARGEST)
    if game.fight:
        limits.within("fight.held_at", game.fight.held_at or 0, 0, game.elapsed)
    game.turn = NO_STATUS
    for c in game.characters:
        c.status = NO_STATUS
    _check_sizes(msgspec.to_builtins(game), "$")
    items.check(game)
    _check_definitions(game)
    for stock in [game.supplies, game.reserve, *(c.supplies for c in game.characters)]:
        for item, count in stock.items():
            # Until format 3 each pack could be full, and units from running drips could come back to a full stock.
            limits.within(
                f"supplies.{item}", count, 0, limits.STOCK + limits.CHARACTERS * (limits.STOCK + limits.BATCH)
            )
    rules_ctx = RulesContext(game, rules, all_ones)
    for index, c in enumerate(game.characters):
        pacing.pause()
        try:
            c.name = names.name(c.name)
            c.note = names.note(c.note)
            rules.check_sheet(c.sheet)
            for part in c.health.parts.values():
                for wound in part.wounds:
                    wound.note = names.note(wound.note)
            _check_names(c)
            if names.exactly(c.name, game.characters[:index]) or game.character(c.id) is not c:
                raise Refusal("An earlier character has the same name or id.")
            if field := next((field for field, holds in _claims(rules_ctx, c) if not holds), None):
                raise Refusal(f"Their {field} cannot be as the file says. Export the game again.")
        except Refusal as refusal:
            raise Refusal(f"The export is wrong at characters[{index}], {quote(c.name)}. {refusal}") from None


def _check_weapons(game: Game) -> None:
    for index, weapon in enumerate(game.weapons):
        try:
            game.weapons[index] = armory.checked(rules_for(game), weapon)
            if names.exactly(weapon.name, game.weapons[:index]):
                raise Refusal("An earlier weapon has the same name.")
        except Refusal as refusal:
            raise Refusal(f"The export is wrong at weapons[{index}], {quote(weapon.name)}. {refusal}") from None


def _check_definitions(game: Game) -> None:
    for index, definition in enumerate(game.definitions):
        try:
            definition.name = names.name(definition.name)
            afflicting.read(rules_for(game), definition)
            if names.exactly(definition.name, game.definitions[:index]):
                raise Refusal("An earlier condition has the same name.")
        except Refusal as refusal:
            place = f"definitions[{index}], {quote(definition.name)}"
            raise Refusal(f"The export is wrong at {place}. {refusal}") from None


def _check_names(c: Character) -> None:
    held = c.all_of(NamedCondition)
    limits.within("The number of named conditions", len(held), 0, limits.CONDITIONS)
    for condition in held:
        condition.name = names.name(condition.name)
    if len({names.key(condition.name) for condition in held}) < len(held):
        raise Refusal("Two of their conditions have the same name.")
    if c.health.death and c.health.death.name:
        c.health.death.name = names.name(c.health.death.name)


def _claims(rules_ctx: RulesContext, c: Character) -> Iterator[tuple[str, bool]]:
    """Each field, and whether it agrees with the rest of the game."""
    rules = rules_ctx.rules
    ids = {other.id for other in rules_ctx.game.characters}
    yield from _body_claims(rules, c)
    skills = {weapon.name: weapon.skill for weapon in rules_ctx.game.weapons}
    yield "weapons", len({each.name for each in c.weapons} & skills.keys()) == len(c.weapons)
    yield "weapons' skills", all((each.skill, skills[each.name]) != (None, None) for each in c.weapons)
    if c.checkpoint:
        earlier = replay.at_checkpoint(c, c.checkpoint)
        yield "checkpoint", earlier.now <= c.now and all(holds for _, holds in _body_claims(rules, earlier))
    yield (
        "trail",
        c.health.trail == sorted(c.health.trail, key=lambda point: point[0])
        and all(at <= c.now for at, _ in c.health.trail),
    )
    if death := c.health.death:
        yield "death", death.cause == "condition" if death.name else death.cause in rules.causes
        yield "death", death.location in (None, *rules.locations)
    for t in c.health.treatments:
        procedure = rules.procedures.get(t.kind)
        yield "treatments", procedure is not None and procedure.rounds > 0 and t.medic in ids
        yield (
            "treatments",
            t.location in c.health.parts if procedure and issubclass(procedure, AtLocation) else not t.location,
        )
        yield "treatments", t.due <= c.now + rules.rounds(_LONGEST_TREATMENT)
    placing = sum(t.kind == rules.line.kind for t in c.health.treatments)
    yield "drip", placing == (c.health.drip is not None and c.health.drip.due is None)
    if drip := c.health.drip:
        yield "drip's donor", drip.donor in ids - {c.id} if drip.fluid == "direct" else drip.donor is None
        stocked = len(drip.sources) == drip.units and supplies.key(drip.fluid, drip.blood_type) in supplies.KEYS
        yield "drip's sources", stocked or not drip.sources


def _body_claims(rules: RuleSet, c: Character) -> Iterator[tuple[str, bool]]:
    numbers = [wound.number for part in c.health.parts.values() for wound in part.wounds + part.closed]
    full = rules.blood_max(c)
    yield "parts", set(c.health.parts) <= set(rules.locations)
    yield "parts", all(location in LIMBS for location, part in c.health.parts.items() if part.lost)
    yield "wounds' numbers", len(set(numbers)) == len(numbers) and max(numbers, default=0) <= c.hits
    for part in c.health.parts.values():
        yield "wounds' points", all(w.points for w in part.wounds) and not any(w.points or w.note for w in part.closed)
        for lost in [lost for wound in part.wounds + part.closed for lost in wound.broke_off]:
            dripped = (lost.kind == rules.line.kind) == bool(lost.fluid) == bool(lost.units)
            yield "wounds' broke_off", dripped and lost.kind in rules.procedures
            yield "wounds' broke_off", lost.location in (None, *rules.locations)
    yield "lost", full is None or c.health.lost <= full
    yield "expander", c.health.expander <= (0 if full is None else c.health.lost)
    counts = [c.health.blood_since, c.health.plasma_since, *(part.healing_since for part in c.health.parts.values())]
    yield "counts of healing", all(since <= c.now for since in counts if since is not None)
    for condition in c.health.conditions:
        rule = rules.condition_rules.get(type(condition))
        yield "conditions", rule is not None and rule.possible(rules, c, condition)
