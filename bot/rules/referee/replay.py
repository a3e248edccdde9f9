"""Playing a run of hits again from a checkpoint, which is how a strike finds the game without one of them.

Nothing marks a checkpoint as stale. It is trusted only if replaying every hit from it gives the present.
"""

from msgspec.structs import asdict, replace

from bot import limits
from bot.rules.injury.wounding import inflict
from bot.rules.interface.context import Budget, OverBudget, RulesContext
from bot.rules.model.conditions import Condition
from bot.rules.model.state import CLOSED_KEPT, Character, Checkpoint, Wound, copies, working_copies
from bot.rules.time import rounds
from bot.rules.treatment.settle import settle

_LONGEST_RUN = limits.BATCH  # hits; after more, the next starts a new checkpoint
_STEPS = 2_000


def at_checkpoint(c: Character, checkpoint: Checkpoint) -> Character:
    return Character(c.id, c.name, c.visibility, c.sheet, facility=c.facility, **asdict(checkpoint))


def _replayed(ctx: RulesContext, c: Character, without: int | None = None) -> Character | None:
    if not c.checkpoint:
        return None
    [ghost] = copies([at_checkpoint(c, c.checkpoint)])

    def kindest(sides: int) -> int:
        """A rolled deadline falls no sooner than it really does, and the unconscious wake at their first try."""
        return 1 if sides == ctx.rules.die else sides

    again = RulesContext(ctx.game.among([ghost]), ctx.rules, kindest, budget=Budget(_STEPS))
    since = [
        (location, wound)
        for location, part in c.health.parts.items()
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


def _wait_until(ctx: RulesContext, c: Character, when: int) -> None:
    if when > c.now:
        rounds.advance(ctx, when - c.now)


def _conditions(ctx: RulesContext, c: Character, *, replayable: bool) -> list[Condition]:
    rules = [(ctx.rules.condition_rules[type(each)], each) for each in c.health.conditions]
    return [each for rule, each in rules if (rule.imposed or rule.rolled(each)) != replayable]


def _figures(ctx: RulesContext, c: Character) -> object:
    parts = {
        location: (
            [(w.number, w.points) for w in part.wounds],
            part.control,
            part.bleed_rate,
            part.healing_since,
            part.lost,
        )
        for location, part in c.health.parts.items()
        if part.wounds or part.lost
    }
    counts = (c.health.lost, c.health.expander, c.health.blood_since, c.health.plasma_since)
    return parts, counts, _conditions(ctx, c, replayable=True), c.health.death


def _explains_the_present(ctx: RulesContext, c: Character) -> bool:
    if c.health.death or c.health.treatments or c.health.drip:
        return False
    ghost = _replayed(ctx, c)
    return ghost is not None and _figures(ctx, ghost) == _figures(ctx, c)


def checkpoint(ctx: RulesContext, c: Character) -> Checkpoint | None:
    """What to keep with a hit that is about to land: the present checkpoint while it serves, or else a new one."""
    if c.health.death or c.health.treatments or c.health.drip:
        return None
    if c.checkpoint and c.hits - c.checkpoint.hits < _LONGEST_RUN and _explains_the_present(ctx, c):
        return c.checkpoint
    [copy] = working_copies([c])
    copy.health.conditions = [
        each for each in copy.health.conditions if not ctx.rules.condition_rules[type(each)].imposed
    ]
    for location, part in copy.health.parts.items():
        part.wounds = [replace(wound, note="") for wound in part.wounds]
        part.bleed_periods = [
            replace(bleed_period, wounds=dict(bleed_period.wounds))
            for bleed_period in c.health.parts[location].bleed_periods
        ]
    return Checkpoint(c.now, c.hits, copy.health)


def rewrite_without(ctx: RulesContext, c: Character, number: int) -> bool:
    """Give a character the figures and counts of a game without this hit, if they can be known. Says whether."""
    if not c.checkpoint or number <= c.checkpoint.hits or not _explains_the_present(ctx, c):
        return False
    ghost = _replayed(ctx, c, without=number)
    if not ghost or ghost.health.death:
        return False
    for location, part in list(c.health.parts.items()):
        was = {wound.number: wound for wound in part.wounds}
        twin = ghost.health.parts.get(location)
        if twin is None:
            del c.health.parts[location]
            continue
        for wound in twin.wounds:
            if wound.number in was:
                wound.note, wound.broke_off = was[wound.number].note, was[wound.number].broke_off
        replayed = {number, *(wound.number for wound in twin.wounds + twin.closed)}
        closed_before = [wound for wound in part.closed if wound.number not in replayed]
        twin.closed = (closed_before + twin.closed)[-CLOSED_KEPT:]
        c.health.parts[location] = twin
    c.health.lost = ghost.health.lost
    c.health.expander = ghost.health.expander
    c.health.blood_since = ghost.health.blood_since
    c.health.plasma_since = ghost.health.plasma_since
    kept = _conditions(ctx, c, replayable=False)
    c.health.conditions = _conditions(ctx, ghost, replayable=True)
    for condition in kept:
        c.gain(condition)
    return True
