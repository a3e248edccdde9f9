"""The one path of every change: load, act, tell it for each audience, and store it all in one transaction."""

import asyncio
import contextlib
import re
import secrets
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.game import document
from bot.game.messages import Answer, Line, Message
from bot.game.notices import Confided, Recalled, Summary
from bot.game.scenes import Scene, scene_of
from bot.game.sight import Sight, is_secret
from bot.game.table import Caller, Table, pings_for
from bot.rules.dice import Dice
from bot.rules.state import Game
from bot.store.ledger import Ledger
from bot.store.records import Audience, GameKey, HistoryLine, Record
from bot.store.servers import NoGame, Store

T = TypeVar("T")
Narrator = Callable[[Scene], Message]
Action = Callable[[Table], None]

_MENTION = re.compile(r"<@&?\d+>")
_LARGE_STATE = 16_000  # compressed bytes, from which any action takes long enough to be worth a thread
_SURELY_FITS = 1_500  # characters; a longer telling gets a token, by which a More button can find it


@dataclass(slots=True)
class Telling:
    public: Message
    full: Message
    aside: Message | None
    history: list[HistoryLine]
    state: bytes | None  # None for what undo does not cover


class _Last(NamedTuple):
    """A game as its last action stored it, which spares the next from the same place a query and a decoding."""

    caller: Caller
    record: Record
    game: Game


class Desk:
    def __init__(self, store: Store, narrator: Narrator, dice: Dice) -> None:
        self.store = store
        self.dice = dice
        self._narrator = narrator
        self.attended: set[GameKey] = set()  # running clocks whose game has been used since their last round

    @contextlib.asynccontextmanager
    async def open(self, caller: Caller) -> AsyncIterator[tuple[Ledger, Table]]:
        """A transaction on the caller's game."""
        async with self.store.transaction(caller.guild_id) as ledger:
            last = ledger.memo if isinstance(ledger.memo, _Last) and ledger.memo.caller.place == caller.place else None
            record = last.record if last else await ledger.game_in(*caller.place)
            if caller.game_id and (not record or record.id != caller.game_id):
                raise Refusal("That button belongs to a game that has ended, or that is no longer played here.")
            if not record:
                raise NoGame
            t = Table(record, caller, self.dice)
            if last:
                t.before = last.game
            if record.clock:
                self.attended.add(GameKey(caller.guild_id, record.id))
            try:
                yield ledger, t
            except Refusal as refusal:
                refusal.text = t.sight().wording(refusal)
                raise

    async def look(self, caller: Caller, query: Callable[[Table], T]) -> T:
        """Read the game. The query runs off the event loop, and after the file is free again."""
        async with self.open(caller) as (_, t):
            pass
        return await asyncio.to_thread(query, t)

    async def show(self, caller: Caller, query: Callable[[Table], Answer]) -> Answer:
        """A look that answers a command."""
        t, answer = await self.look(caller, lambda t: (t, query(t)))
        if t.record.notice:
            async with self.store.transaction(caller.guild_id) as ledger:
                await _hand_over_notice(ledger, t, answer)
        return answer

    async def act(self, caller: Caller, action: Action, *, heavy: bool = False) -> Answer:
        async with self.open(caller) as (ledger, t):
            return await self.perform(ledger, t, action, heavy=heavy)

    async def perform(self, ledger: Ledger, t: Table, action: Action | None = None, *, heavy: bool = False) -> Answer:
        """Run an action in an open transaction. A `heavy` one may take long, so it runs off the event loop."""

        def work() -> Telling:
            if action:
                action(t)
            return self.tell(t)

        telling = await asyncio.to_thread(work) if heavy or len(t.record.state) > _LARGE_STATE else work()
        await self.keep(ledger, t, telling)
        answer, record = await _answer(ledger, t, telling), t.record
        if t.people == record.people and not record.notice and len(record.state) <= _LARGE_STATE:
            entry, revision = record.entry + bool(telling.history), record.revision + bool(telling.state)
            stored = replace(record, state=telling.state or record.state, revision=revision, entry=entry, clock=t.clock)
            ledger.memo = _Last(t.caller, stored, t.game)
        return answer

    def tell(self, t: Table) -> Telling:
        table, entry = Sight(t.game, t.rules, referee=False), t.record.entry + 1
        public = full = self._narrator(scene_of(t, table))
        tellings, aside = [(Audience.PUBLIC | Audience.FULL, line) for line in public.lines], None
        secret = {c.id for c in [*t.before.characters, *t.game.characters] if is_secret(c)}
        if secret or any(isinstance(event, Recalled | Confided) for event in t.play.events):
            full = self._narrator(scene_of(t, Sight(t.game, t.rules, referee=True, forecaster=table.forecaster)))
            told = set(public.lines)
            untold = [line for line in full.lines if line not in told and line.about and not line.routine]
            aside = Message(untold, tone=full.tone) if untold else None
            only_full = set(untold)
            tellings = [(Audience.PUBLIC, line) for line in public.lines]
            tellings += [(Audience.FULL | (Audience.ASIDE if line in only_full else 0), line) for line in full.lines]

        token = None
        for message, audience in ((full, Audience.FULL), (aside, Audience.ASIDE), (public, Audience.PUBLIC)):
            if message and sum([len(line.text) for line in message.lines]) > _SURELY_FITS:
                token = token or secrets.token_hex(6)
                message.more = (t.record.id, token, int(audience))
        history = [
            HistoryLine(
                entry, n, t.game.elapsed + 1, audience, table.history_tags(line.about), token, _unsigned(line).text
            )
            for n, (audience, line) in enumerate([] if t.quiet else tellings)
        ]
        return Telling(public, full, aside, history, document.pack(t.game) if t.undoable and not t.quiet else None)

    async def keep(self, ledger: Ledger, t: Table, telling: Telling) -> None:
        record = t.record
        if telling.state:
            summary = msgspec.json.encode(Summary(_gist(telling.public), _gist(telling.full)))
            await ledger.add_revision(record.id, record.revision + 1, record.entry + 1, summary, telling.state)
        if telling.history:
            await ledger.add_history(record.id, telling.history)
        if t.people != record.people:
            await ledger.change_people(record.id, record.people, t.people, record.revision + 1 if telling.state else 0)
        if t.clock != record.clock:
            await ledger.set_clock(record.id, t.clock)


async def _answer(ledger: Ledger, t: Table, telling: Telling) -> Answer:
    record, caller, public = t.record, t.caller, telling.public
    own = telling.full if t.referee else public
    followed = t.discreet and public.lines and not record.private and not t.quiet  # by the table's version
    if followed:
        own = Message([Line("Done.")]) if own.lines == public.lines else replace(own, buttons=[], footer="")
    elif not own.lines:
        own = Message([Line("Done.")])
    if record.private or t.quiet or t.discreet or not public.lines:
        answer = Answer(own, private=t.quiet or not record.private)
        if public.lines and not t.quiet:
            if caller.bot_lacks and not record.private:
                answer.for_the_table = public
            else:
                await post(ledger, record, record.channel_id if record.private else caller.channel_id, public)
                answer.posted = GameKey(caller.guild_id, record.id)
    else:
        answer = Answer(public, private=False, pings=pings_for(public, t.people))
        if t.announced and caller.channel_id != record.channel_id:
            await post(ledger, record, record.channel_id, public)
            answer.posted = GameKey(caller.guild_id, record.id)
        answer.asides += [telling.aside] if telling.aside and t.referee else []
    await _hand_over_notice(ledger, t, answer)
    return answer


async def _hand_over_notice(ledger: Ledger, t: Table, answer: Answer) -> None:
    if t.record.notice and t.referee:
        answer.asides.append(Message([Line(t.record.notice)], tone="grave"))
        await ledger.set_notice(t.record.id, "")


async def post(ledger: Ledger, record: Record, channel_id: int, message: Message) -> None:
    """Owe a channel a message. The nonce lets Discord drop a repeat, if a send's success went unheard."""
    await ledger.add_post(
        record.id, record.entry + 1, channel_id, secrets.token_hex(12), msgspec.json.encode(message).decode()
    )


def _unsigned(line: Line) -> Line:
    """Discord ids stay out of the history and of undo."""
    return Line(_MENTION.sub("someone", line.text), line.about) if "<@" in line.text else line


def _gist(message: Message) -> Line | None:
    return _unsigned(message.lines[0]) if message.lines else None
