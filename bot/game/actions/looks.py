"""Reading a game: whose version is shown, and to whom."""

from dataclasses import dataclass, replace

from bot.game.audience import cards
from bot.game.audience.cards import Card, Triage, VeiledCard
from bot.game.context import GameContext
from bot.rules.model.state import Character


@dataclass(frozen=True, slots=True)
class Look:
    shown: Card | VeiledCard | Triage
    private: bool
    aside: Triage | None = None  # the referee's version, to follow privately
    hint: str = ""
    players_own: bool = False  # no referee will see it


def _seats(ctx: GameContext, c: Character) -> str:
    """Who acts with a character, and whether the reader's buttons do, if they have several."""
    wordings = {"player": "played by <@{}>", "keeper": "kept by <@{}>", "stand_in": "<@{}> stands in"}
    seated = [p for p in ctx.people if p.character_id == c.id]
    pieces = [text.format(p.discord_id) for role, text in wordings.items() for p in seated if p.role == role]
    if len(ctx.own()) > 1 and ctx.default() is c:
        pieces.append(f"the default of <@{ctx.caller.user_id}>")
    line = " · ".join(pieces)
    return line[:1].upper() + line[1:]


def _card(ctx: GameContext, c: Character, private: bool) -> Look:
    private |= ctx.referee and c.secret and not ctx.record.private
    viewer = ctx.viewer() if private or ctx.record.private else ctx.table()
    card = cards.card(ctx, viewer, c, ctx.default() if private else None)
    if isinstance(card, Card) and (seats := _seats(ctx, c)):
        card = replace(card, sheet=[*card.sheet, seats])
    return Look(card, private, players_own=private and not ctx.referee)


def status(ctx: GameContext, name: str | None, private: bool) -> Look:
    c = ctx.default() if name is None else ctx.find(name)
    if c:
        return _card(ctx, c, private)
    hint = "" if ctx.referee else "You have no character: `/character add` makes one, and `/character claim` takes one."
    return replace(triage(ctx, private), hint=hint)


def card_by_button(ctx: GameContext, character_id: str) -> Look:
    return _card(ctx, ctx.pressed(character_id), private=True)


def triage(ctx: GameContext, private: bool = False) -> Look:
    if private or ctx.record.private:
        return Look(cards.triage(ctx, ctx.viewer()), private, players_own=private and not ctx.referee)
    secrets = ctx.referee and any(c.secret for c in ctx.game.characters)
    return Look(cards.triage(ctx, ctx.table()), False, cards.triage(ctx, ctx.viewer()) if secrets else None)


def triage_by_button(ctx: GameContext, full: bool, start: int) -> Look:
    if full:
        ctx.require_referee("open the referee's view")
    return Look(
        cards.triage(ctx, ctx.viewer() if full else ctx.table(), start), private=True, players_own=not ctx.referee
    )
