"""One game, until someone starts again: its requests in turn, its time, and what each page is shown."""

import asyncio
import secrets
import threading

import msgspec

from bot.demo import guide, protocol, transcript
from bot.demo.protocol import Reply
from bot.demo.server import Server, Visitor
from bot.demo.table import MEDIC, REFUSED, SEATS, Outcome, Table
from bot.errors import Refusal
from bot.rules.model.types import RulesName
from bot.views.text import escape

BEAT = 0.25  # seconds between looks at the real clock
LONGEST_BEAT = 2.0  # so that a computer waking from sleep does not play every round it missed


def _acted(visitor: Visitor, outcome: Outcome) -> Reply:
    visitor.form = outcome.form
    return Reply(outcome.refusal, outcome.form.shown.modal if outcome.form else None)


class Sitting:
    def __init__(self, server: Server, table: Table, rules: RulesName) -> None:
        self._server = server
        self._table = table
        self._rules = rules
        self._id = secrets.token_hex(4)
        self._next: RulesName | None = None

    async def play(self, stop: threading.Event) -> RulesName | None:
        """Returns the rules to start again with, or None once it is told to stop."""
        self._server.files.clear()
        for visitor in self._server.visitors:
            visitor.seat = MEDIC
            visitor.form = None
        clock = asyncio.get_running_loop().time
        last = clock()
        while not (stop.is_set() or self._next):
            await self._show()
            if asked := await self._server.next_request(BEAT):
                await self._serve(*asked)
            if (passed := clock() - last) >= BEAT:
                last += passed
                await self._pass_time(min(passed, LONGEST_BEAT))
        return self._next

    async def _pass_time(self, seconds: float) -> None:
        if self._server.visitors:  # a running clock waits for its audience
            await self._table.env.advance_time(seconds)
            for visitor in list(self._server.visitors):
                await visitor.send({"kind": "time", "now": self._table.env.now().timestamp()})

    async def _serve(self, visitor: Visitor, request: str) -> None:
        try:
            reply = await self._answer(visitor, protocol.decode(request))
        except (Refusal, msgspec.DecodeError) as error:
            text = error.text if isinstance(error, Refusal) else f"That could not be sent: {error}."
            reply = Reply(f"{REFUSED} {escape(text)}")
        await self._show()
        await visitor.send(reply)

    async def _answer(self, visitor: Visitor, request: protocol.Request) -> Reply:
        table = self._table
        match request:
            case protocol.Sit():
                visitor.seat = request.seat if request.table == self._id and request.seat in SEATS else MEDIC
                visitor.seated = True
                return Reply()
            case protocol.Complete():
                return Reply(completion=await table.complete(visitor.seat, request.line))
            case protocol.Command():
                return _acted(visitor, await table.type(request.seat or visitor.seat, request.line, request.file))
            case protocol.Press(message, button, picked, seat):
                return _acted(visitor, await table.press(seat or visitor.seat, message, button, picked, bool(seat)))
            case protocol.Submit():
                if not visitor.form:
                    raise Refusal("This form is out of date. Close it, and open it again.")
                return _acted(visitor, await table.submit(visitor.form, request.values))
            case protocol.Restart():
                self._next = request.rules
                return Reply()

    async def _show(self) -> None:
        """The channel changes only by the bot's requests to Discord, so their count says when a page is behind."""
        table = self._table
        for visitor in list(self._server.visitors):
            standing = (self._id, visitor.seat, len(table.env.http_requests))
            if not visitor.seated or visitor.shown == standing:
                continue
            visitor.shown = standing
            self._rules = await table.look(lambda ctx: ctx.game.rules) or self._rules
            view = {
                "kind": "view",
                "table": self._id,
                "rules": self._rules,
                "seats": SEATS,
                "seat": visitor.seat,
                "now": table.env.now().timestamp(),
                "mentions": transcript.mentions(table),
                "messages": await transcript.seen_by(table, visitor.seat, self._server.files),
                "step": await guide.next_hint(table),
            }
            await visitor.send(view)
