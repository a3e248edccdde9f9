"""Moving the game's time on, and setting the real-time clock that does so."""

from bot import limits
from bot.errors import Refusal, quote
from bot.game import names
from bot.game.sight import Sight
from bot.game.table import Table
from bot.rules import durations, rounds, status
from bot.rules.events import Died, DripEnded, Finished, Interrupted
from bot.rules.state import Character
from bot.store.records import Clock


def player_deaths(t: Table) -> list[tuple[Character, Died]]:
    died = [(t.game.character(event.who), event) for event in t.play.events if isinstance(event, Died)]
    return [(c, event) for c, event in died if not c.npc]


def _advance(t: Table, count: int, stop: rounds.Stop | None = None) -> None:
    rounds.advance(t.play, count, stop)
    if t.clock:  # the round that now begins gets its full time
        t.clock = t.clock._replace(due_ms=t.caller.now_ms + t.clock.every * 1000, idle=0)


def _guard(t: Table, count: int, force: bool) -> None:
    if count > 1 and not force and (deaths := player_deaths(t)):
        start = t.before.elapsed
        who = [f"{c.name} in {t.rules.span(death.elapsed - start)}, of {death.cause}" for c, death in deaths]
        raise Refusal(
            f"No time has passed, because it would kill {names.listed(who)}. "
            "Treat them or go less far; or repeat the command with force:True."
        )


def next_round(t: Table, count: int = 1, force: bool = False) -> None:
    t.require_referee("move the clock")
    limits.within("count", count, 1, limits.ROUNDS)
    _advance(t, count)
    _guard(t, count, force)


def next_by_button(t: Table, elapsed: int) -> None:
    t.require_referee("move the clock")
    if elapsed != t.game.elapsed:
        raise Refusal(
            f"That button was for the end of round {elapsed + 1:,}, and this is round {t.game.elapsed + 1:,}. "
            "Press the newest one, or use /round next."
        )
    _advance(t, 1)


def _at_first_event(t: Table) -> rounds.Stop:
    def signs(c: Character) -> list[str]:
        return [effect.name for effect in status.effects(t.game, t.rules, c)]

    at_start, seen = {c.id: signs(c) for c in t.game.characters if not c.npc}, 0

    known = Sight(t.game, t.rules, referee=False).names()  # stopping for a hidden NPC would give them away

    def stop(touched: list[Character]) -> bool:
        nonlocal seen
        fresh, seen = t.play.events[seen:], len(t.play.events)
        ended = any(isinstance(event, Finished | Interrupted | DripEnded) and event.who in known for event in fresh)
        return ended or any(signs(c) != at_start[c.id] for c in touched if not c.npc)

    return stop


def skip(t: Table, duration: str, until_event: bool = False, force: bool = False) -> None:
    t.require_referee("move the clock")
    count = t.rules.rounds(durations.parse(duration))
    if count > t.rules.horizon:
        raise Refusal(f"One skip covers at most {limits.WEEKS} weeks, and {quote(duration)} is more.")
    _advance(t, count, _at_first_event(t) if until_event else None)
    _guard(t, count, force)
    if t.game.elapsed - t.before.elapsed < count:
        t.footer = "Stopped early, at the first event."


def finish(t: Table, force: bool = False) -> None:
    t.require_referee("move the clock")
    if not rounds.under_way(t.game):
        raise Refusal("No treatment or drip is under way. To pass time, use /round next or /round skip.")
    _advance(t, t.rules.horizon, lambda _: not rounds.under_way(t.game))
    _guard(t, t.game.elapsed - t.before.elapsed, force)


def auto(t: Table, every: str) -> None:
    t.require_referee("start the clock")
    seconds, caller = durations.parse(every), t.caller
    if not limits.FASTEST_CLOCK <= seconds <= limits.SLOWEST_CLOCK:
        raise Refusal(f"A round takes from 10s to 7d of real time, not {quote(every)}.")
    if caller.bot_lacks and not t.record.private:
        raise Refusal(f"The clock cannot post its reports here. Give the bot {', '.join(caller.bot_lacks)} first.")
    channel_id = t.record.channel_id if t.record.private else caller.channel_id
    t.undoable = False
    t.clock = Clock(channel_id, seconds, caller.now_ms + seconds * 1000)
    t.say(f"⏱️ The clock is running: a round every {durations.words(seconds)}.")
    t.footer = f"The next falls <t:{t.clock.due_ms // 1000}:R>. `/round pause` stops it."


def pause(t: Table) -> None:
    t.require_referee("pause the clock")
    if not t.clock:
        raise Refusal("The clock is not running. /round auto starts it.")
    t.clock, t.undoable = None, False
    t.say(f"⏸️ The clock is paused in round {t.game.elapsed + 1:,}.")
