"""C3: taking a hit."""

from bot import pacing
from bot.rules.dice.expressions import Amount
from bot.rules.injury.wounding import inflict, locate, require_room
from bot.rules.interface.context import RulesContext
from bot.rules.model.events import EndReason, Hit, Shot
from bot.rules.model.state import BrokenOff, Character, Wound
from bot.rules.model.types import DamageType, Location
from bot.rules.referee import replay
from bot.rules.treatment.settle import stop_donating, stop_work
from bot.rules.treatment.treating import break_off, require_location


def hit(
    ctx: RulesContext,
    c: Character,
    amount: Amount,
    location: Location | None = None,
    kind: DamageType = "impaling",
    *,
    burst: int = 1,
    ignore_armor: bool = False,
    note: str = "",
    shot: Shot | None = None,
) -> None:
    """One attack on one victim. Each hit of a `burst` is rolled separately."""
    rules = ctx.rules
    require_location(rules, location)
    checkpoint = replay.checkpoint(ctx, c)
    for _ in range(burst):
        pacing.pause()
        require_room(ctx.game, c)
        place, place_roll = locate(ctx, c, location, kind)
        kind = "buffeting" if place == "body" else kind
        roll = amount.roll(ctx.dice)
        armor = 0 if ignore_armor else c.sheet.armor_at(place)
        points = max(0, roll.total - armor)
        if not points:
            ctx.events.append(Hit(c.id, place, place_roll, kind, roll, armor, None, 0, "", 0, note, shot))
            continue
        c.checkpoint = checkpoint
        wound = Wound(c.hits + 1, kind, points, points, ctx.game.elapsed + 1, c.now, note)
        inflict(ctx, c, place, wound)
        seriousness = rules.seriousness(c, place, points)
        event = Hit(
            c.id, place, place_roll, kind, roll, armor, wound.number, points, seriousness, wound.blood, note, shot
        )
        ctx.events.append(event)
        under_way = _under_way(ctx, c)
        break_off(ctx, c, [t for t in c.health.treatments if t.location == place], EndReason("a new hit there"))
        stop_work(ctx, c, "the medic was wounded")
        stop_donating(ctx, c, "the donor was wounded")
        left = _under_way(ctx, c) if under_way else []
        wound.broke_off = [each for each in under_way if each not in left]


def _under_way(ctx: RulesContext, c: Character) -> list[BrokenOff]:
    """The treatments and drips that a character has a part in. A line that is being placed counts as its drip."""
    found = []
    for patient in ctx.game.characters:
        placing = False
        for t in [t for t in patient.health.treatments if c.id in (patient.id, t.medic)]:
            if ctx.rules.procedure(t) is ctx.rules.line:
                placing = True
            else:
                found.append(BrokenOff(patient.id, t.kind, t.location, t.wound))
        if (drip := patient.health.drip) and (placing or c.id in (patient.id, drip.donor)):
            found.append(BrokenOff(patient.id, ctx.rules.line.kind, None, None, drip.fluid, drip.units, drip.donor))
    return found
