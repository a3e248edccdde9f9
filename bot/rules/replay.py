"""Playing a run of hits again from a checkpoint, which is how a strike finds the game without one of them.

Nothing marks a checkpoint as stale. It is trusted only if replaying every hit from it gives the present.
"""

import msgspec
from msgspec.structs import asdict, replace

from bot import limits
from bot.rules import rounds
from bot.rules.conditions import Condition
from bot.rules.play import Budget, OverBudget, Play
from bot.rules.settle import settle
from bot.rules.state import CLOSED_KEPT, Character, Checkpoint, Wound, copies, working_copies
from bot.rules.wounding import inflict

_LONGEST_RUN = limits.BATCH  # hits; after more, the next starts a new checkpoint
_STEPS = 2_000


def at_checkpoint(c: Character, checkpoint: Checkpoint) -> Character:
    return Character(c.id, c.name, c.visibility, c.sheet, facility=c.facility, **asdict(checkpoint))


def _replayed(play: Play, c: Character, without: int | None = None) -> Character | None:
    if not c.checkpoint:
        return None
    [ghost] = copies([at_checkpoint(c, c.checkpoint)])
    # With every die at its highest, a rolled deadline falls no sooner than it really does.
    again = Play(play.game.among([ghost]), play.rules, lambda sides: sides, budget=Budget(_STEPS))
    since = [
        (location, wound)
        for location, part in c.parts.items()
        for wound in part.wounds + part.closed
        if wound.number > ghost.hits and wound.number != without
    ]
    try:
        for location, wound in sorted(since, key=lambda each: each[1].number):
            _wait_until(again, ghost, wound.at)
            fresh = Wound(wound.number, wound.kind, wound.hit, wound.hit, wound.round, wound.at)
            inflict(again, ghost, location, fresh)
            settle(again, ghost)
        _wait_until(again, ghost, c.now)
    except OverBudget:
        return None
    return ghost


def _wait_until(play: Play, c: Character, when: int) -> None:
    if when > c.now:
        rounds.advance(play, when - c.now)


def _conditions(play: Play, c: Character, *, replayable: bool) -> list[Condition]:
    rules = [(play.rules.condition_rules[type(each)], each) for each in c.conditions]
    return [each for rule, each in rules if (rule.imposed or rule.rolled(each)) != replayable]


def _figures(play: Play, c: Character) -> object:
    parts = {
        location: ([(w.number, w.points) for w in part.wounds], part.control, part.flow, part.healing_since, part.lost)
        for location, part in c.parts.items()
        if part.wounds or part.lost
    }
    counts = (c.lost, c.expander, c.blood_since, c.plasma_since)
    return parts, counts, _conditions(play, c, replayable=True), c.death


def _explains_the_present(play: Play, c: Character) -> bool:
    if c.death or c.treatments or c.drip:
        return False
    ghost = _replayed(play, c)
    return ghost is not None and _figures(play, ghost) == _figures(play, c)


def checkpoint(play: Play, c: Character) -> Checkpoint | None:
    """What to keep with a hit that is about to land: the present checkpoint while it serves, or else a new one."""
    if c.death or c.treatments or c.drip:
        return None
    if c.checkpoint and c.hits - c.checkpoint.hits < _LONGEST_RUN and _explains_the_present(play, c):
        return c.checkpoint
    [copy] = working_copies([c])
    copy.conditions = [each for each in copy.conditions if not play.rules.condition_rules[type(each)].imposed]
    for location, part in copy.parts.items():
        part.wounds = [replace(wound, note="") for wound in part.wounds]
        part.spells = [replace(spell, wounds=dict(spell.wounds)) for spell in c.parts[location].spells]
    return msgspec.convert(copy, Checkpoint, from_attributes=True)


def rewrite_without(play: Play, c: Character, number: int) -> bool:
    """Give a character the figures and counts of a game without this hit, if they can be known. Says whether."""
    if not c.checkpoint or number <= c.checkpoint.hits or not _explains_the_present(play, c):
        return False
    ghost = _replayed(play, c, without=number)
    if not ghost or ghost.death:
        return False
    for location, part in list(c.parts.items()):
        notes = {wound.number: wound.note for wound in part.wounds}
        twin = ghost.parts.get(location)
        if twin is None:
            del c.parts[location]
            continue
        twin.wounds = [replace(wound, note=notes.get(wound.number, "")) for wound in twin.wounds]
        replayed = {number, *(wound.number for wound in twin.wounds + twin.closed)}
        closed_before = [wound for wound in part.closed if wound.number not in replayed]
        twin.closed = (closed_before + twin.closed)[-CLOSED_KEPT:]
        c.parts[location] = twin
    c.lost = ghost.lost
    c.expander = ghost.expander
    c.blood_since = ghost.blood_since
    c.plasma_since = ghost.plasma_since
    kept = _conditions(play, c, replayable=False)
    c.conditions = _conditions(play, ghost, replayable=True)
    for condition in kept:
        c.gain(condition)
    return True
