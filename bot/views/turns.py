"""Who is awaited, in a fight or for Ready, and the controls of a turn."""

from bot.game.audience.reminders import Reminder
from bot.game.audience.scenes import GameHeader
from bot.game.audience.turns import Controls, Ending
from bot.game.messages import Button, Line, Menu, Message
from bot.views import buttons
from bot.views.patients import joined, whom
from bot.views.text import escape, size, some

ORDER_ROOM = 400  # of a page


def call(header: GameHeader, controls: Controls | None) -> str:
    """The line that says who is awaited, if anyone is."""
    if not controls:
        return f"⏳ Waiting for {whom(header, header.awaited)}" if header.awaited else ""
    stake = escape(buttons.at_stake(header))
    if controls.up:
        return joined(f"▶ {whom(header, controls.up)}", stake and f"⚠️ the next round {stake}")
    if controls.held and stake:
        return f"⏸️ The round waits for the referee: the next {stake}. Anyone may first begin one more treatment."
    return "⏸️ Nobody is awaited, so the round waits for the referee."


def order(header: GameHeader, controls: Controls) -> str:
    """Those who are up are bold, and those not awaited are struck out. In a crowd it begins with whoever is up."""

    def name(each: str) -> str:
        plain = escape(header.names[each])
        return f"**{plain}**" if each in controls.up else plain if each in controls.awaited else f"~~{plain}~~"

    turns = [some([name(each) for each in sharing]) for sharing in controls.order]
    if size(" → ".join(turns)) > ORDER_ROOM:
        now = next((place for place, sharing in enumerate(controls.order) if controls.awaited.intersection(sharing)), 0)
        turns = turns[now:]
    return f"Order: {some(turns, ' → ', ORDER_ROOM)}" if turns else ""


def menu(header: GameHeader, controls: Controls | None) -> Menu | None:
    if not controls or not controls.targets:
        return None
    options = {each: joined(header.names[each], ", ".join(signs)) for each, signs in controls.targets.items()}
    return Menu("Attack…", buttons.press("attack", header.game_id, header.elapsed, controls.token), options)


def row(header: GameHeader, controls: Controls | None) -> list[Button]:
    if not controls:
        return []
    turn = (header.game_id, header.elapsed, controls.token)
    passing = f"Pass all {controls.passing}" if controls.passing > 1 else "Pass"
    offered = {
        Button("End the fight", buttons.press("endfight", header.game_id, controls.began), "primary", 1): controls.won,
        Button("Foes attack", buttons.press("foes", *turn), "primary", 1): controls.foes_up,
        Button(passing, buttons.press("pass", *turn), row=1): bool(controls.up),
    }
    return [button for button, applies in offered.items() if applies]


def after_fight(header: GameHeader, ending: Ending | None) -> list[Button]:
    found = []
    if ending and ending.prisoners:
        found.append(Button("Take prisoners", buttons.press("prisoners", header.game_id, ending.prisoners), row=1))
    if ending and ending.wounded:
        found.append(Button("See to the wounded", buttons.press("wounded", header.game_id), "primary", row=1))
    return found


def reminder(due: Reminder) -> Message:
    header, controls, pinged, next_round_at = due
    return Message(
        [Line(f"⏰ Round {header.timeline.round:,} ends <t:{next_round_at}:R>.")],
        row(header, controls) + buttons.ready(header),
        ping_players_of=pinged.players_of,
        ping_referees=pinged.referee,
        menu=menu(header, controls),
        call=call(header, controls),
    )
