"""C3: taking a hit."""

from bot import pacing
from bot.rules import replay
from bot.rules.care import require_location
from bot.rules.dice import Amount
from bot.rules.events import Hit, Loss
from bot.rules.play import Play
from bot.rules.settle import interrupt, stop_donating, stop_work
from bot.rules.state import Character, Wound
from bot.rules.terms import DamageType, Location
from bot.rules.wounding import inflict, require_room


def hit(
    play: Play,
    c: Character,
    amount: Amount,
    location: Location | None = None,
    kind: DamageType = "impaling",
    *,
    burst: int = 1,
    ignore_armor: bool = False,
    note: str = "",
) -> None:
    """One attack on one victim. Each hit of a `burst` is rolled separately."""
    rules = play.rules
    require_location(rules, location)
    checkpoint = replay.checkpoint(play, c)
    for _ in range(burst):
        pacing.pause()
        require_room(play.game)
        place, place_roll = rules.locate(play, c, location, kind)
        kind = "buffeting" if place == "body" else kind
        roll = amount.roll(play.dice)
        armor = 0 if ignore_armor else c.sheet.armor_at(place)
        points = max(0, roll.total - armor)
        if not points:
            play.events.append(Hit(c.id, place, place_roll, kind, roll, armor, None, 0, "", 0, note))
            continue
        c.checkpoint = checkpoint
        wound = Wound(c.hits + 1, kind, points, points, play.game.elapsed + 1, c.now, note)
        inflict(play, c, place, wound)
        seriousness = rules.seriousness(c, place, points)
        event = Hit(c.id, place, place_roll, kind, roll, armor, wound.number, points, seriousness, wound.blood, note)
        play.events.append(event)
        interrupt(play, c, [t for t in c.treatments if t.location == place], Loss("a new hit there"))
        stop_work(play, c, "the medic was wounded")
        stop_donating(play, c, "the donor was wounded")
