"""C3: taking a hit, and taking one back."""

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.rules import blood, wounds
from bot.rules.dice import Amount
from bot.rules.events import Hit
from bot.rules.ruleset import Play, RuleSet
from bot.rules.settle import interrupt, stop_donating, stop_work
from bot.rules.state import CONTROLS, Character, DamageType, Location, Part, Wound, named


def require_location(rules: RuleSet, location: Location | None) -> None:
    if location and location not in rules.locations:
        choices = ", ".join(map(named, rules.locations))
        raise Refusal(f"{rules.title} has no location “{location}”. Choose one of: {choices}.")


def hit(
    play: Play,
    c: Character,
    amount: Amount,
    location: Location | None = None,
    kind: DamageType = "impaling",
    *,
    ignore_armor: bool = False,
    note: str = "",
) -> None:
    rules = play.rules
    require_location(rules, location)
    if play.game.open_wounds >= limits.WOUNDS:
        raise Refusal(f"A game holds at most {limits.WOUNDS:,} open wounds. /npc clear makes room.")
    location, location_roll = rules.locate(play, c, location, kind)
    kind = "buffeting" if location == "body" else kind
    roll = amount.roll(play.dice)
    armor = 0 if ignore_armor else c.sheet.armor_at(location)
    points = max(0, roll.total - armor)
    if not points:
        play.events.append(Hit(c.id, location, location_roll, kind, roll, armor, None, 0, "", 0, note))
        return

    c.hits += 1
    part = c.parts.setdefault(location, Part())
    wound = Wound(c.hits, kind, points, points, play.game.elapsed + 1, c.now, note)
    wound.found, wound.was_bleeding, wound.bled_before = part.control, bool(part.flow), part.bled
    part.wounds.append(wound)
    if kind != "buffeting":
        blood.reopen(part)
    if not c.death:
        rules.wounded(play, c, location, wound)
    seriousness = rules.seriousness(c, location, points)
    play.events.append(
        Hit(c.id, location, location_roll, kind, roll, armor, wound.number, points, seriousness, wound.blood, note)
    )
    interrupt(play, c, [t for t in c.treatments if t.location == location], "a new hit there")
    stop_work(play, c, "the medic was wounded")
    stop_donating(play, c, "the donor was wounded")


def strike(play: Play, c: Character, number: int) -> int:
    """Take back one hit and leave everything else. Returns the blood given back."""
    location, wound = wounds.find(c, number, closed_too=True)
    part = c.parts[location]
    (part.wounds if wound.points else part.closed).remove(wound)
    refund = min(c.lost, wound.blood + _bled_because_of(play.rules, c, location, wound))
    reopeners = [w for w in _after(part, wound) if w.kind != "buffeting"]
    if not reopeners and CONTROLS.index(wound.found) > CONTROLS.index(part.control):
        blood.hold(part, wound.found)
    elif reopeners and reopeners[0].found == "open":
        reopeners[0].found = wound.found
    if not play.rules.rate(c, location, part):  # it never bled, which is not the same as having been stopped
        blood.set_rate(c, part, None, keep_count=False)
    c.total_lost = max(0, c.total_lost - refund)
    blood.restore(c, refund)
    play.rules.struck(c, location, wound)
    aimless = [t for t in c.treatments if t.wound == number or (t.location == location and not part.wounds)]
    if not c.death:
        aimless += [t for t in c.treatments if play.rules.procedures[t.kind].on_the_dead]
    interrupt(play, c, aimless, "the wound was struck")
    return refund


def _after(part: Part, wound: Wound) -> list[Wound]:
    return sorted((w for w in part.wounds + part.closed if w.number > wound.number), key=lambda w: w.number)


def _bled_because_of(rules: RuleSet, c: Character, location: Location, struck: Wound) -> int:
    """What the location bled from that hit until a later one would have made it bleed anyway."""
    part = c.parts[location]
    if struck.was_bleeding:
        return 0
    without = Part([w for w in part.wounds if w.number < struck.number], control=struck.found)
    until = part.bled
    for later in _after(part, struck):
        later.was_bleeding = False
        without.wounds.append(replace(later, points=later.hit))
        if later.kind != "buffeting":
            without.control = "open"
        if rules.rate(c, location, without):
            until = later.bled_before
            break
    return _unbleed(part, struck.bled_before, max(until, struck.bled_before))


def _unbleed(part: Part, since: int, until: int) -> int:
    """Cut a stretch out of a location's tally, so that striking another wound does not give it back again."""

    def closed_up(mark: int) -> int:
        return min(mark, since) + max(0, mark - until)

    part.bled = closed_up(part.bled)
    for wound in part.wounds + part.closed:
        wound.bled_before = closed_up(wound.bled_before)
    return until - since
