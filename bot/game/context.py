"""One person at one game, for one command: who they are there, and whom they mean."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from msgspec.structs import replace

from bot import names
from bot.errors import Refusal
from bot.game.messages import Message, Pings
from bot.game.notices import AnyEvent, Note
from bot.game.saves import document
from bot.game.viewer import Viewer
from bot.rules.combat import turns
from bot.rules.dice.expressions import Dice, all_ones
from bot.rules.interface.context import RulesContext
from bot.rules.interface.ruleset import RuleSet
from bot.rules.model.events import Event
from bot.rules.model.state import Character, Game
from bot.rules.sets.catalog import rules_for
from bot.rules.time.calendar import Timeline
from bot.store.records import GameRecord, Person, Role


@dataclass(frozen=True, slots=True)
class Caller:
    guild_id: int
    channel_id: int
    user_id: int
    now: float
    parent_id: int | None = None  # of a thread
    roles: frozenset[int] = frozenset()
    manager: bool = False  # has Manage Server
    bot_lacks: tuple[str, ...] = ()  # permissions that the bot needs in order to post here, and has not
    game_id: str | None = None  # the game that a pressed button belongs to
    message_id: int | None = None  # and the message that it is on

    @property
    def place(self) -> tuple[int, int | None]:
        return self.channel_id, self.parent_id

    @property
    def now_ms(self) -> int:
        return int(self.now * 1000)


def pings_for(message: Message, people: list[Person]) -> Pings:
    def holding(*roles: Role, of: list[str]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(p.discord_id for p in people if p.role in roles and p.character_id in of))

    referees = [""] if message.ping_referees else []
    users = holding("referee", "player", "stand_in", of=message.ping_players_of + referees)
    return Pings(users, holding("referee_role", of=referees))


class GameContext:
    """An action changes `game`, `people`, `clock` and `pace` freely. If it is refused, they are all thrown away."""

    def __init__(self, record: GameRecord, caller: Caller, dice: Dice) -> None:
        self.record = record
        self.caller = caller
        self.game = document.unpack(record.state)
        self.events: list[AnyEvent] = []  # the rules add their own to the same list, so that all stay in order
        self.people = list(record.people)
        self.clock = record.clock
        self.pace = record.pace
        self.referee = Person("referee", caller.user_id) in self.people or any(
            p.role == "referee_role" and p.discord_id in caller.roles for p in self.people
        )
        events = cast("list[Event]", self.events)
        self.rules_ctx = RulesContext(self.game, rules_for(self.game), dice, events, by_player=not self.referee)
        self.named_a_secret = False  # so a public reply would show the options of a command about a secret NPC

    @property
    def rules(self) -> RuleSet:
        return self.rules_ctx.rules

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.game, self.rules.round_seconds)

    @cached_property
    def before(self) -> Game:
        """The game as the action found it. Never to be changed."""
        return document.unpack(self.record.state)

    @cached_property
    def turn_before(self) -> turns.Turn | None:
        """Whose turn it was when the action came. Its characters are those of `before`."""
        return turns.current(RulesContext(self.before, rules_for(self.before), all_ones))

    @cached_property
    def turn(self) -> turns.Turn | None:
        """Whose turn it is. It is worked out once, so it is not for asking while the game may still change."""
        return turns.current(self.rules_ctx)

    def viewer(self) -> Viewer:
        return Viewer(self.game, self.rules, referee=self.referee)

    def table(self) -> Viewer:
        """What the players may see, whoever the caller is."""
        return Viewer(self.game, self.rules, referee=False)

    def say(self, text: str, c: Character | None = None, *, veiled: str | None = None, quoted: str = "") -> None:
        self.events.append(Note(c.id if c else "", text, veiled, quoted))

    def stop_clock(self) -> None:
        """Pause the real-time clock, remembering its pace and the round in which it stopped."""
        if clock := self.clock:
            self.pace = replace(self.pace, channel_id=clock.channel_id, every=clock.every, paused_at=self.game.elapsed)
            self.clock = None

    # Who may

    def require_referee(self, what: str) -> None:
        if not self.referee:
            raise Refusal(f"Only a referee can {what}. Ask yours, or have them add you with /game referee.")

    def require_own_dice(self, roll: int | None) -> None:
        if roll is not None and not self.game.settings.player_rolls:
            self.require_referee(
                "enter a roll in this game, unless they turn on player_rolls in /game settings. "
                "Leave roll out, and the bot rolls"
            )

    def holds(self, c: Character, *roles: Role) -> bool:
        return any(Person(role, self.caller.user_id, c.id) in self.people for role in roles)

    def controls(self, c: Character) -> bool:
        return self.referee or (not c.npc and self.holds(c, "player", "keeper", "stand_in"))

    def has_player(self, c: Character) -> bool:
        return any(p.role == "player" and p.character_id == c.id for p in self.people)

    def claimable(self, c: Character) -> bool:
        return not c.npc and not self.has_player(c)

    def require_control(self, c: Character, what: str) -> None:
        if not self.controls(c):
            raise Refusal(f"{c.name} is not your character, so you cannot {what}. Their player or the referee can.")

    def require_donor(self, c: Character) -> None:
        if not c.donor and not self.controls(c):
            raise Refusal(f"{c.name} has not offered blood. Their player can use /character edit with donor:True.")

    def seat(self, role: Role, user_id: int | None, c: Character) -> None:
        """Give a character's one seat of this kind to someone, or with None, empty it."""
        leaving = [p for p in self.people if (p.role, p.character_id) == (role, c.id)]
        # A choice made with /character use ends with its seat, and does not wait for a later one.
        moved = {p.discord_id for p in leaving} ^ {user_id}
        lapsed = [p for p in self.people if (p.role, p.character_id) == ("default", c.id) and p.discord_id in moved]
        self.people = [p for p in self.people if p not in leaving and p not in lapsed]
        if user_id:
            self.people.append(Person(role, user_id, c.id))

    # Whom they mean

    def find(self, name: str) -> Character:
        c = names.resolve(name, self.viewer().characters)
        self.named_a_secret |= c.secret
        return c

    def pressed(self, character_id: str) -> Character:
        if c := self.viewer().get(character_id):
            return c
        raise Refusal("That button is for someone who is no longer in this game. /triage shows who is.")

    def own(self) -> list[Character]:
        """The caller's own characters, then those that they stand in for."""
        mine = [c for c in self.game.characters if not c.npc and self.holds(c, "player", "keeper")]
        return mine + [c for c in self.game.characters if not c.npc and self.holds(c, "stand_in") and c not in mine]

    def default(self) -> Character | None:
        """The one chosen with /character use, else their first who lives. A referee who keeps several must choose."""
        chosen = next((c for c in self.game.characters if self.holds(c, "default") and self.controls(c)), None)
        own = self.own()
        if chosen and not (chosen.health.death and any(not c.health.death for c in own)):
            return chosen
        if self.referee and len(own) > 1:
            return None
        return min(own, key=lambda c: bool(c.health.death), default=None)

    def actor(self, name: str | None, option: str, what: str) -> Character:
        """The character whom the caller acts with: the one named, or their default."""
        if name is not None:
            self.require_control(c := self.find(name), what)
            return c
        if default := self.default():
            self.named_a_secret |= default.secret
            return default
        if self.referee:
            raise Refusal(f"Say who, with the {option} option. /character use sets a default.")
        raise Refusal(
            "You have no character in this game. Add one with /character add, or take one with /character claim."
        )
