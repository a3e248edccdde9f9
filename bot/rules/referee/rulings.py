"""The referee's last word, and other changes made from outside the fiction."""

from bot import limits
from bot.errors import Refusal, quote
from bot.rules.injury import blood, wounds
from bot.rules.interface.context import RulesContext
from bot.rules.model.conditions import Deadline, LooseDressing
from bot.rules.model.events import EndReason, Interrupted
from bot.rules.model.state import Character, Death, Health, Sheet
from bot.rules.model.types import Activity, Location
from bot.rules.treatment import supplies
from bot.rules.treatment.settle import end_drip, interrupt, settle, withdraw
from bot.rules.treatment.treating import break_off, require_location


def _require_alive(c: Character) -> None:
    if c.health.death:
        raise Refusal(f"{c.name} is dead. /referee revive or /referee reset brings them back.")


def heal(ctx: RulesContext, c: Character, points: int, location: Location | None) -> dict[Location, int]:
    """Heal one location, or with none named, each in order of urgency while the points last."""
    _require_alive(c)
    require_location(ctx.rules, location)
    maimed = [place for place, part in c.health.parts.items() if part.maimed_by and not part.wounds]
    places = [place for place in [*wounds.by_urgency(c), *maimed] if location in (None, place)]
    if not places:
        where = f" in the {c.body.name(location)}" if location else ""
        raise Refusal(f"{c.name} has no wound{where}. For lost blood, use /referee blood.")
    healed: dict[Location, int] = {}
    for place in places:
        if points:
            healed[place] = wounds.heal(c.health.parts[place], points)
            points -= healed[place]
            ctx.rules.healed(c, place)
    settle(ctx, c)
    return healed


def set_blood(ctx: RulesContext, c: Character, lost: int) -> None:
    _require_alive(c)
    full = ctx.rules.blood_max(c)
    if full is not None and not 0 <= lost <= full:
        raise Refusal(f"lost must be from 0 to {full:,}, not {quote(lost)}.")
    limits.within("lost", lost, 0, full or limits.POINTS)
    blood.set_level(c, lost, 0)
    ctx.rules.blood_set(c)
    settle(ctx, c)


def staunch(ctx: RulesContext, c: Character, location: Location | None) -> list[Location]:
    require_location(ctx.rules, location)
    loose = [dressing.location for dressing in c.all_of(LooseDressing)]
    leaking = [
        place for place, part in c.health.parts.items() if part.bleed_rate or part.control == "held" or place in loose
    ]
    places = [place for place in leaking if location in (None, place)]
    if not places:
        raise Refusal(f"{c.name} is not bleeding{f' from the {c.body.name(location)}' if location else ''}.")
    for place in places:
        blood.hold(c.health.parts[place], "stopped")
    settle(ctx, c)
    return places


def wake(ctx: RulesContext, c: Character) -> None:
    _require_alive(c)
    if not ctx.rules.unconscious(c):
        raise Refusal(f"{c.name} is already conscious.")
    ctx.rules.wake(c)
    settle(ctx, c)


def kill(ctx: RulesContext, c: Character) -> None:
    _require_alive(c)
    wounds.die(ctx, c, Death("referee", c.now))
    settle(ctx, c)


def revive(ctx: RulesContext, c: Character) -> None:
    if not c.health.death:
        raise Refusal(f"{c.name} is not dead. /referee heal and /referee blood help the living.")
    ctx.rules.revive(ctx, c)
    interrupt(ctx, c, c.health.treatments, EndReason("the patient is alive"))


def stop_treatments(ctx: RulesContext, c: Character) -> None:
    if not c.health.treatments and not ctx.game.work_of(c):
        raise Refusal(
            f"{c.name} is neither giving nor getting a treatment. To end a drip, use /ivdrip with fluid:stop."
        )
    break_off(ctx, c, c.health.treatments, EndReason("the referee interrupted it"))
    for patient, treatment in ctx.game.work_of(c):
        break_off(ctx, patient, [treatment], EndReason("the referee interrupted it", c.id))


def reset(ctx: RulesContext, c: Character) -> None:
    interrupt(ctx, c, c.health.treatments, EndReason("the patient is well"))
    end_drip(ctx, c, EndReason("the patient is well"))
    c.health = Health()
    c.checkpoint = None


def med_berth(ctx: RulesContext, c: Character, roll: int | None) -> None:
    if "medberth" not in ctx.rules.instead:
        _require_alive(c)
    ctx.rules.med_berth(ctx, c, roll)
    settle(ctx, c)


def bequest(c: Character) -> dict[str, int]:
    """What goes to the common stock when they leave the game. The table would see a hidden NPC's arrive."""
    return dict(c.supplies) if c.side == "party" and not c.hidden else {}


def remove(ctx: RulesContext, c: Character) -> None:
    withdraw(ctx, c, "the helper has gone")
    end_drip(ctx, c, EndReason("the patient has gone"))
    supplies.give(ctx.game, bequest(c), c, None)
    ctx.game.characters.remove(c)


def freeze(ctx: RulesContext, c: Character, frozen: bool) -> None:
    if frozen:
        withdraw(ctx, c, "the helper is out of time")
        interrupt(ctx, c, c.health.treatments, EndReason("the patient is out of time"))
        if c.health.drip and c.health.drip.donor:
            end_drip(ctx, c, EndReason("the patient is out of time"))
    c.frozen = frozen


def change_sheet(ctx: RulesContext, c: Character, sheet: Sheet) -> None:
    """Refused if the new figures would kill, at once or within a turn, or would end a treatment."""
    ctx.rules.check_sheet(sheet)
    alive = not c.health.death
    told = len(ctx.events)
    running = c.all_of(Deadline)
    if sheet.body != c.sheet.body:
        withdraw(ctx, c, "the helper's body has changed")
        if c.health.drip and c.health.drip.fluid in ("blood", "direct"):
            end_drip(ctx, c, EndReason("blood passes only between like bodies"))
    c.sheet = sheet
    c.on_duty &= bool(c.body.holding)
    full = ctx.rules.blood_max(c)
    if full is not None and c.health.lost > full:
        blood.set_level(c, full, 0)
    settle(ctx, c)
    begun = [deadline for deadline in c.all_of(Deadline) if deadline not in running]
    if alive and (c.health.death or any(deadline.due <= c.now + ctx.rules.turn for deadline in begun)):
        raise Refusal(f"With their present wounds and blood loss, that edit would kill {c.name}. Heal them first.")
    if lost := next((event for event in ctx.events[told:] if isinstance(event, Interrupted)), None):
        raise Refusal(
            f"That edit of {c.name} would end a treatment under way ({lost.label}). "
            "Wait for it to finish, or give it up with /abandon."
        )


def set_activity(ctx: RulesContext, c: Character, activity: Activity) -> bool:
    """Returns whether it makes any difference."""
    counts = ctx.rules.set_activity(ctx, c, activity)
    settle(ctx, c)
    return counts
