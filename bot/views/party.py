"""Milestones of recovery, and the party's pace."""

from bot.game.audience.party import March, Mending
from bot.game.audience.scenes import GameHeader
from bot.game.messages import Line
from bot.views.patients import joined, wait, who, whom
from bot.views.text import escape, some

MOST_TIMES = 3


def milestones(header: GameHeader, mending: Mending) -> str:
    """The next few. Those that fall together share their time, and the last of many gives way to being able."""
    by_time: dict[str, list[str]] = {}
    for rounds, words in mending.milestones:
        by_time.setdefault(wait(header, rounds), []).append(escape(words))
    shown = list(by_time.items())
    if len(shown) > MOST_TIMES and mending.able_in:
        shown[MOST_TIMES - 1 :] = [(wait(header, mending.able_in), ["fully able"])]
    about = "about " if mending.about else ""
    return joined(*(f"{some(words)} in {about}{when}" for when, words in shown[:MOST_TIMES]))


def lines(header: GameHeader, march: March) -> list[Line]:
    """Each patient's milestones, and then the party's state if anyone is slowed."""
    found = [
        Line(f"🌿 {who(header, patient)}: {text}", (patient,), routine=True, steady=True)
        for patient, mending in march.mending.items()
        if (text := milestones(header, mending))
    ]
    carried = f"{whom(header, march.carried)} must be carried" if march.carried else ""
    pace = f"{'the' if carried else 'The'} party moves {march.pace} (slowest: {whom(header, march.slowest)})"
    if state := joined(carried, pace if march.pace else ""):
        if march.able_in and len(march.mending) > 1:
            state = joined(state, f"all able in {wait(header, march.able_in)}")
        found.append(Line(f"🥾 {state}", (*march.carried, *march.slowest), routine=True, steady=True))
    return found
