"""The smaller replies: refusals, history, questions and privacy."""

from bot.errors import Refusal
from bot.game.actions.games import Question
from bot.game.actions.history import Page
from bot.game.actions.privacy import Holding
from bot.game.actions.steps import WorseOdds
from bot.game.actions.timing import NoCarers
from bot.game.messages import Answer, Attachment, Button, Line, Message, Tone
from bot.rules.dice.durations import counted
from bot.store.records import Audience, HistoryLine
from bot.store.removals import GRACE_DAYS
from bot.views import buttons
from bot.views.patients import joined, who
from bot.views.text import bold, escape, fitting


def plain(text: str, *, private: bool = True, tone: Tone = "plain", file: Attachment | None = None) -> Answer:
    return Answer(Message([Line(text)], tone=tone), private, files=[file] if file else [])


def refusal(refused: Refusal) -> Answer:
    row = [buttons.on_duty(refused.game_id)] if isinstance(refused, NoCarers) else []
    return Answer(Message([Line(f"🚫 {escape(refused.text)}")], row, tone="hurt"), private=True, tappable=True)


def _dated(lines: list[HistoryLine]) -> list[Line]:
    dated = []
    above = None
    for line in lines:
        moment = (line.round, line.date)
        divider = f"__{joined(f'Round {line.round:,}', line.date)}__\n" if moment != above else ""
        first, newline, rest = line.text.partition("\n")
        mark = " · ↩️ undone" if line.audience & Audience.UNDONE else ""
        dated.append(Line(f"{divider}{first}{mark}{newline}{rest}"))
        above = moment
    return dated


def history(page: Page) -> Answer:
    """It opens at the latest page, and each page reads downwards, as the channel does."""
    character_id, name = page.character or ("", "")
    title = Line(f"**History**{f' of {bold(name)}' if name else ''}{'' if page.lines else ': nothing yet'}")
    for count in range(min(len(page.lines), page.size), -1, -1):
        lines = [title, *_dated(page.lines[:count][:: 1 if page.newer else -1])]
        if count <= 1 or fitting(lines) == len(lines):
            break
    top, bottom = (page.start, page.start - count) if page.newer else (page.start + count, page.start)
    row = []
    if page.newer or count < len(page.lines):
        row.append(Button("Older", buttons.press("history", page.game_id, character_id, top, page.anchor, 0)))
    if bottom:
        row.append(Button("Newer", buttons.press("history", page.game_id, character_id, bottom, page.anchor, 1)))
    return Answer(Message(lines, row), private=True)


def rest_of(page: Page, token: str, audience: int) -> Answer:
    title = "**Continued**" if page.lines else "There is no more of that to show. `/triage` has the present state."
    lines = [Line(title), *(Line(line.text) for line in page.lines[: page.size])]
    shown = fitting(lines) - 1
    more = buttons.more(buttons.press("more", page.game_id, token, audience, page.start + shown))
    return Answer(Message(lines[: shown + 1], [more] if shown < len(page.lines) else []), private=True)


def worse_odds(asked: WorseOdds) -> Answer:
    header, named, own = asked
    theirs, yours = who(header, named.medic), who(header, own.medic)
    if named.chance is None:
        text = f"That step is for {theirs}, and {yours} may have worse odds."
    else:
        text = f"That step is for {theirs}, at {named.chance}%. {yours} has **{own.chance}%**."
    return Answer(Message([Line(f"{text} Go ahead all the same?")], [buttons.treatment(header, own)]), private=True)


def question(asked: Question) -> Answer:
    verb = "replace" if asked.token else "end"
    text = (
        f"**{verb.capitalize()} the game in <#{asked.channel_id}>?** That deletes its "
        f"{counted(asked.characters, 'character')} and its history, and `/undo` cannot bring it back."
    )
    if asked.export:
        text += " Keep this file: `/game import` restores the game from it."
    yes = buttons.press("import", asked.game_id, asked.token) if asked.token else buttons.press("end", asked.game_id)
    choices = [
        Button(f"Yes, {verb} the game", yes, "danger"),
        Button("No, keep it", buttons.press("keep", asked.game_id)),
    ]
    return Answer(Message([Line(text)], choices, "grave"), private=True, files=[asked.export] if asked.export else [])


def ended(user_id: int, export: Attachment | None) -> Answer:
    answer = plain("The game is ended." + (" This is its last state." if export else ""), file=export)
    answer.for_the_table = Message([Line(f"<@{user_id}> ended the game. `/game start` begins another.")])
    return answer


def linked(game_channel_id: int, private: bool) -> Answer:
    text = f"This channel now plays the game in <#{game_channel_id}>."
    if private:
        text += (
            " A referee's replies here show **everything** and stay, so keep players out of this channel."
            " The table gets its own version there."
        )
    return plain(text, private=False)


def privacy(holdings: list[Holding], backup_days: int, contact: str, *, erased: bool) -> Answer:
    if erased:
        lead = "Your Discord id is erased from this server's data. Your characters stay, for anyone to claim."
    else:
        lead = (
            "Corpsman stores your Discord id, to know which games you referee and which characters you play. It "
            "stores the names and notes that people type, and never reads messages. `/privacy forget` erases your id "
            f"from this server, and `/game end` erases a game. A game also goes {GRACE_DAYS} days after its channel "
            f"is deleted, and everything {GRACE_DAYS} days after the bot is removed."
        )
    daily = f"What is erased leaves the daily backups within {counted(backup_days, 'day')}. " if backup_days else ""
    lead += f"\n{daily}The bot's operator may keep backups of their own. {contact}"
    lines = [Line(lead), Line("**It was in:**" if erased else "**Your id is in:**")] if holdings else [Line(lead)]
    for held in holdings:
        roles = ["referee"] if held.referee else []
        roles += [counted(len(held.characters), "character")] if held.characters else []
        orphan = " (now has no referee)" if erased and held.last_referee else ""
        lines.append(Line(f"<#{held.channel_id}>: {', '.join(roles) or 'a past character'}{orphan}"))
    orphans = erased and any(held.last_referee for held in holdings)
    footer = "Someone with Manage Server appoints a referee with `/game referee`." if orphans else ""
    return Answer(Message(lines, footer=footer if holdings else "No game on this server holds your id."), private=True)
