"""The referee's last word, and other changes made from outside the fiction."""

from bot import limits
from bot.errors import Refusal, quote
from bot.rules import blood, wounds
from bot.rules.care import require_location
from bot.rules.conditions import Deadline, LooseDressing
from bot.rules.events import Loss
from bot.rules.play import Play
from bot.rules.settle import end_drip, interrupt, settle, stop_work, withdraw
from bot.rules.state import Character, Death, Sheet
from bot.rules.terms import Activity, Location

# What `reset` leaves: who the character is, and not how they are.
_IDENTITY = ("id", "name", "visibility", "sheet", "side", "note", "donor", "on_duty", "facility", "frozen", "supplies")


def _require_alive(c: Character) -> None:
    if c.death:
        raise Refusal(f"{c.name} is dead. /referee revive or /referee reset brings them back.")


def heal(play: Play, c: Character, points: int, location: Location | None) -> dict[Location, int]:
    """Heal one location, or with none named, each in order of urgency while the points last."""
    _require_alive(c)
    require_location(play.rules, location)
    maimed = [place for place, part in c.parts.items() if part.maimed_by and not part.wounds]
    places = [place for place in [*wounds.by_urgency(c), *maimed] if location in (None, place)]
    if not places:
        where = f" in the {c.body.name(location)}" if location else ""
        raise Refusal(f"{c.name} has no wound{where}. For lost blood, use /referee blood.")
    healed: dict[Location, int] = {}
    for place in places:
        if points:
            healed[place] = wounds.heal(c.parts[place], points)
            points -= healed[place]
            play.rules.healed(c, place)
    settle(play, c)
    return healed


def set_blood(play: Play, c: Character, lost: int) -> None:
    _require_alive(c)
    full = play.rules.blood_max(c)
    if full is not None and not 0 <= lost <= full:
        raise Refusal(
            f"lost must be from 0 to all of {c.name}'s blood, not {quote(lost)}.",
            exact=(c.id, f"lost must be from 0 to {full:,}, not {quote(lost)}."),
        )
    limits.within("lost", lost, 0, full or limits.POINTS)
    blood.set_level(c, lost, 0)
    play.rules.blood_set(c)
    settle(play, c)


def staunch(play: Play, c: Character, location: Location | None) -> list[Location]:
    require_location(play.rules, location)
    loose = [dressing.location for dressing in c.all_of(LooseDressing)]
    leaking = [place for place, part in c.parts.items() if part.flow or part.control == "held" or place in loose]
    places = [place for place in leaking if location in (None, place)]
    if not places:
        raise Refusal(f"{c.name} is not bleeding{f' from the {c.body.name(location)}' if location else ''}.")
    for place in places:
        blood.hold(c.parts[place], "stopped")
    settle(play, c)
    return places


def wake(play: Play, c: Character) -> None:
    _require_alive(c)
    if not play.rules.unconscious(c):
        raise Refusal(f"{c.name} is already conscious.")
    play.rules.wake(c)
    settle(play, c)


def kill(play: Play, c: Character) -> None:
    _require_alive(c)
    wounds.die(play, c, Death("referee", c.now))
    settle(play, c)


def revive(play: Play, c: Character) -> None:
    if not c.death:
        raise Refusal(f"{c.name} is not dead. /referee heal and /referee blood help the living.")
    play.rules.revive(play, c)
    interrupt(play, c, c.treatments, Loss("the patient is alive"))


def stop_treatments(play: Play, c: Character) -> None:
    if not c.treatments and not play.game.work_of(c):
        raise Refusal(f"{c.name} is neither giving nor getting a treatment. To end a drip, use /ivdrip fluid:stop.")
    interrupt(play, c, c.treatments, Loss("the referee interrupted it"))
    stop_work(play, c, "the referee interrupted it")


def reset(play: Play, c: Character) -> None:
    interrupt(play, c, c.treatments, Loss("the patient is well"))
    end_drip(play, c, Loss("the patient is well"))
    well = Character(**{name: getattr(c, name) for name in _IDENTITY}, now=c.now, hits=c.hits)
    for name in c.__struct_fields__:
        setattr(c, name, getattr(well, name))


def med_berth(play: Play, c: Character, roll: int | None) -> None:
    if "medberth" not in play.rules.instead:
        _require_alive(c)
    play.rules.med_berth(play, c, roll)
    settle(play, c)


def remove(play: Play, c: Character) -> None:
    withdraw(play, c, "the helper has gone")
    end_drip(play, c, Loss("the patient has gone"))
    for item, count in c.supplies.items() if c.side == "party" else []:
        play.game.supplies[item] = min(limits.STOCK, play.game.supplies.get(item, 0) + count)
    play.game.characters.remove(c)


def freeze(play: Play, c: Character, frozen: bool) -> None:
    if frozen:
        withdraw(play, c, "the helper is out of time")
        interrupt(play, c, c.treatments, Loss("the patient is out of time"))
        if c.drip and c.drip.donor:
            end_drip(play, c, Loss("the patient is out of time"))
    c.frozen = frozen


def change_sheet(play: Play, c: Character, sheet: Sheet) -> None:
    """Refused if the new figures would kill, at once or within a turn."""
    play.rules.check_sheet(sheet)
    alive = not c.death
    running = c.all_of(Deadline)
    if sheet.body != c.sheet.body:
        withdraw(play, c, "the helper's body has changed")
        if c.drip and c.drip.fluid in ("blood", "direct"):
            end_drip(play, c, Loss("blood passes only between like bodies"))
    c.sheet = sheet
    c.on_duty &= bool(c.body.holding)
    full = play.rules.blood_max(c)
    if full is not None and c.lost > full:
        blood.set_level(c, full, 0)
    settle(play, c)
    begun = [deadline for deadline in c.all_of(Deadline) if deadline not in running]
    if alive and (c.death or any(deadline.due <= c.now + play.rules.turn for deadline in begun)):
        raise Refusal(f"With their present wounds and blood loss, that edit would kill {c.name}. Heal them first.")


def set_activity(play: Play, c: Character, activity: Activity) -> bool:
    """Returns whether it makes any difference."""
    counts = play.rules.set_activity(play, c, activity)
    settle(play, c)
    return counts
