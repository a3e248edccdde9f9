"""T3 and T9: being out of action, and painkillers with the exertion that they allow."""

from bot.rules import wounds
from bot.rules.dice import Throw
from bot.rules.events import ConRoll, Strained
from bot.rules.ruleset import Play
from bot.rules.settle import settle
from bot.rules.state import LIMBS, Activity, Character, Exertion, Location
from bot.rules.twilight import body, tasks
from bot.rules.twilight.body import CRITICAL, SERIOUS, SLIGHT

# The levels from which a location calls for a CON roll, and from which it knocks the character out.
CON_ROLL: dict[Location, int] = {"head": SLIGHT, "chest": SERIOUS, "body": SERIOUS, **dict.fromkeys(LIMBS, CRITICAL)}
KNOCKOUT: dict[Location, int] = {"head": SERIOUS, "chest": CRITICAL, "body": CRITICAL, "abdomen": CRITICAL}
TRIGGERS = KNOCKOUT | CON_ROLL
EXERTION: dict[Activity, int] = {"heavy": 6, "moving": 120}


def unconscious(c: Character) -> bool:
    return c.out_until is not None


def _con_roll(play: Play, c: Character) -> Throw:
    con = body.abilities(c).con
    return tasks.task("Average", con, f"CON {con}").throw(play.dice)


def put_out(play: Play, c: Character, *, must_rouse: bool) -> int:
    rounds = play.dice(6)
    c.out_until = max(c.out_until or 0, c.now + rounds)
    c.must_rouse |= must_rouse
    return rounds


def shock(play: Play, c: Character, location: Location, level: int) -> None:
    """A new hit, or a rise in level."""
    if location in KNOCKOUT and level >= KNOCKOUT[location]:
        put_out(play, c, must_rouse=True)
    elif level >= TRIGGERS[location]:
        throw = _con_roll(play, c)
        play.events.append(ConRoll(c.id, throw, put_out(play, c, must_rouse=False) if throw.failed else 0))


def wake(c: Character) -> None:
    c.out_until, c.must_rouse = None, False


def update(c: Character) -> None:
    """Wake a character whom nothing keeps out any longer, and start or pause the count of their exertion."""
    if unconscious(c) and not any(body.level(c, location) >= level for location, level in TRIGGERS.items()):
        wake(c)
    if unconscious(c):
        c.activity = "resting"
    straining = c.activity if c.activity in EXERTION and c.dosed_until is not None and c.wounded else None
    if c.exertion and c.exertion.activity != straining:
        c.exertion_left[c.exertion.activity] = max(1, c.exertion.due - c.now)
        c.exertion = None
    if straining and not c.exertion:
        c.exertion = Exertion(straining, c.now + c.exertion_left.pop(straining, EXERTION[straining]))


def exert(play: Play, c: Character) -> None:
    if c.exertion and c.exertion.due <= c.now:
        c.exertion.due = c.now + EXERTION[c.exertion.activity]
        location = max(c.parts, key=c.damage)
        wounds.by_size(c.parts[location].wounds)[0].points += 1
        play.events.append(Strained(c.id, location))
        settle(play, c)


def rouse(play: Play, c: Character) -> None:
    """The step in which a dose ends and the unconscious try to wake."""
    if c.dosed_until is not None and c.dosed_until <= c.now:
        c.dosed_until, c.activity, c.exertion, c.exertion_left = None, "resting", None, {}
    if c.out_until is not None and c.out_until <= c.now:
        if c.must_rouse:
            throw = _con_roll(play, c)
            play.events.append(ConRoll(c.id, throw, None))
            if throw.failed:
                return
        wake(c)
