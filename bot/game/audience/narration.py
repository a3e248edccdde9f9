"""One action, told for each audience."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.game.audience.scenes import Scene, scene_of
from bot.game.context import GameContext
from bot.game.messages import Line, Message
from bot.game.notices import Note, RefereeNote, Summary, Undone, WeaponChanged
from bot.game.result import Result
from bot.game.viewer import Viewer
from bot.rules.model.events import Died
from bot.store.records import Audience, HistoryLine

Narrator = Callable[[Scene], Message]

_MENTION = re.compile(r"<@&?\d+>")


@dataclass(frozen=True, slots=True)
class Narration:
    result: Result
    public: Message
    full: Message
    aside: Message | None  # what the referee would miss by reading only the public version
    history: list[HistoryLine]
    unseen: list[Line]  # news of hidden NPCs, when no referee is there to be answered
    unposted: bool = False

    @property
    def summary(self) -> Summary:
        public = _deeds(self.public)
        full = _deeds(self.full)
        return Summary(next(iter(public), None), next(iter(full), None), public[1:], full[1:])


def _deeds(message: Message) -> tuple[Line, ...]:
    lines = [line for line in message.lines if line.deed] or message.lines[:1]
    return tuple(_unsigned(Line(line.text.partition("\n")[0], line.about)) for line in lines)


def _unsigned(line: Line) -> Line:
    """Discord ids stay out of the history and of undo."""
    return Line(_MENTION.sub("someone", line.text), line.about) if "<@" in line.text else line


def _has_secrets(ctx: GameContext) -> bool:
    return any(c.secret for c in [*ctx.before.characters, *ctx.game.characters]) or any(
        isinstance(event, Undone | RefereeNote | WeaponChanged) for event in ctx.events
    )


def tell(ctx: GameContext, result: Result, narrate: Narrator) -> Narration:
    table = ctx.table()
    scene = scene_of(ctx, result, table)
    public = narrate(scene)
    if _has_secrets(ctx):
        referee = Viewer(ctx.game, ctx.rules, referee=True, beside=table)
        whole = scene_of(ctx, result, referee)
        header = replace(whole.header, stakes=scene.header.stakes)
        full = narrate(replace(whole, header=header, unposted=scene.unposted))
        untold = {line for line in full.lines if line.about and not line.routine} - set(public.lines)
        if ctx.before.fight and ctx.caller.message_id and not result.again:  # a turn's press gets one message
            hidden = {c.id for c in ctx.game.characters if c.hidden}
            untold = {line for line in untold if not line.steady and hidden.intersection(line.about)}
        aside = Message([line for line in full.lines if line in untold], tone=full.tone) if untold else None
        told = [(Audience.PUBLIC, line) for line in public.lines]
        told += [(Audience.FULL | Audience.ASIDE if line in untold else Audience.FULL, line) for line in full.lines]
    else:
        full = public
        aside = None
        told = [(Audience.PUBLIC | Audience.FULL, line) for line in public.lines]

    told += _unabridged(public, full)
    token = secrets.token_hex(6)
    for message, audience in ((full, Audience.FULL), (aside, Audience.ASIDE), (public, Audience.PUBLIC)):
        if message:
            message.more = (ctx.record.id, token, int(audience))
    history = [] if result.private else _history(ctx, table, told, token)
    return Narration(result, public, full, aside, history, [] if ctx.referee else _unseen(ctx, full), scene.unposted)


def _unabridged(public: Message, full: Message) -> list[tuple[Audience, Line]]:
    """These are taken off the messages, which may be stored as posts."""
    if public is full:
        found = [(Audience.PUBLIC | Audience.FULL, line) for line in public.unabridged]
    else:
        found = [(Audience.PUBLIC, line) for line in public.unabridged]
        found += [(Audience.FULL, line) for line in full.unabridged]
    public.unabridged = []
    full.unabridged = []
    return found


def _history(ctx: GameContext, table: Viewer, told: list[tuple[Audience, Line]], token: str) -> list[HistoryLine]:
    """An entry's first line has its token, by which a More button or a page of the history finds it."""
    timeline = ctx.timeline
    return [
        HistoryLine(
            entry=ctx.record.entry + 1,
            line=number,
            round=timeline.round - line.last_round,
            audience=(audience | Audience.STEADY) if line.steady else audience,
            about=table.history_tags(line.about),
            token=None if number else token,
            text=_unsigned(Line(line.recalled or line.text)).text,
            date=timeline.today,
        )
        for number, (audience, line) in enumerate(told)
    ]


def _unseen(ctx: GameContext, full: Message) -> list[Line]:
    hidden = {c.id for c in ctx.game.characters if c.hidden}
    in_the_news = {event.who for event in ctx.events if isinstance(event, Died | Note)} & hidden
    return [line for line in full.lines if line.about and line.about[0] in in_the_news]
