"""/help: what to type next, for this person in this game."""

from importlib import resources
from typing import get_args

from bot import names
from bot.game.context import GameContext
from bot.game.messages import Answer, Attachment, Button, Line, Message
from bot.rules.model.types import RulesName
from bot.views import buttons
from bot.views.text import bold, escape

NO_GAME = """**Corpsman** keeps the medical books of your game: wounds, bleeding, treatment and recovery.

There is no game in this channel yet.
1. The referee types `/game start` and picks the rules.
2. Each player types `/character add`.
3. The referee types `/board`, and presses **Hit** for each hit, then **Next round**.

`/game import` brings a game from elsewhere. `/rules` explains any rule."""

REFEREE = """**Before the fight**
`/npc add` the opposition: `count` makes several, and `visibility` says what players see
`/npc paste` reads stat blocks · `/game roster` loads a spreadsheet · `/supplies add` starts counting supplies
`/weapon add` names each weapon once · `/board` pins one message that shows how everyone stands

**In the fight**
**Hit** records an attack, and **Again** repeats it · `/damage` does too: `hits` for a burst, `Raider 1-3` for a blast
**Next round** moves the clock, or `/round auto` does · `/check` rolls any skill, wounds counted
**Triage**, then **Referee view**, shows every number, to you alone

**Or let the bot roll attacks and keep the turns**
`/weapon give` arms the party, and `/npc add` takes a `weapon` · `/initiative` is optional
`/fight start`, then one press a player and **Foes attack** · `/attack` aims by hand, also with a group like `foes`

**After it**
`/round finish` waits for treatments · `/round skip` passes hours or weeks
Add `care:True` to either, and medics do the treating, once `/character edit` has put them `on_duty`
`/round time` sets the day and time · `/npc clear` tidies up

**In a long campaign**
`/condition add` for fire, venom or sickness · `/round rest` until all the party are able
`/game rules` for grittier or kinder figures

**Mistakes**
`/undo` takes back the last action · `/referee strike` one old hit · `/referee` has the last word on anything"""

PLAYER = """**Your character**
`/character add` makes one, with the figures on your sheet: `{hint}`
`/character claim` takes one that the referee made
`/status` says what you can do, and what you need · `/check` rolls any skill, wounds counted
`/character edit` with `stand_in` lets a friend act for you while you are away

**On your turn in a fight**
Pick a foe from **Attack…**, treat someone, or **Pass** · `/attack` changes weapons or adds a modifier

**When someone is hurt**
Press the first green button that names your character: it is their part of the best plan. The bot rolls
`/triage` shows who needs help first, and who has the best odds
On a slow clock, press **Ready** when you have taken your turn"""

TREATMENTS = {
    "firstaid": "`/firstaid` for bleeding",
    "medkit": "`/medkit` heals at once",
    "medicine": "`/medicine` heals more, slowly",
    "stabilize": "`/stabilize` someone dying of blood loss",
    "surgery": "`/surgery` for what a dressing cannot stop",
    "painkiller": "`/painkiller` lifts penalties, and then `/activity` says how hard you work",
    "cure": "`/cure` ends a fire or a sickness",
    "line": "`/ivdrip` replaces blood",
}


def _template_button(game_id: str) -> Button:
    return Button("Roster template", buttons.press("template", game_id))


def without_game() -> Answer:
    return Answer(Message([Line(NO_GAME)], [_template_button("")]), private=True, tappable=True)


def _own_characters(ctx: GameContext) -> list[str]:
    own = ctx.own()
    default = ctx.default()
    if not own and not default:
        return []
    acting = f"You act as {bold(default.name)}" if default else "You have no default character"
    if default and ctx.holds(default, "stand_in"):
        acting += ", as their stand-in"
    others = [c.name for c in own if c is not default]
    return [f"\n{acting}" + (f" · `/character use` changes to {escape(names.listed(others))}" if others else "")]


def in_game(ctx: GameContext) -> Answer:
    rules = ctx.rules
    treatments = [text for kind, text in TREATMENTS.items() if kind in rules.procedures or kind in rules.choosers]
    lines = [
        f"**Corpsman** · {rules.title} · you are {'a referee' if ctx.referee else 'a player'}\n",
        REFEREE if ctx.referee else PLAYER.format(hint=rules.sheet_hint),
        *_own_characters(ctx),
        "\n**Treatments**",
        *treatments,
    ]
    footer = "-# `/rules` explains any rule · `/history` looks back · `/privacy show` says what is stored"
    return Answer(
        Message([Line(line) for line in lines], [_template_button(ctx.record.id)], footer=footer),
        private=True,
        tappable=True,
    )


def templates(rules: RulesName | None) -> Answer:
    folder = resources.files("data") / "rosters"
    file_names = [f"{name}.csv" for name in ([rules] if rules else get_args(RulesName))]
    text = (
        "Fill in a row for each character, save it as CSV, .xlsx or .ods, and have the referee attach it to "
        "`/game roster`. A `visibility` of open, veiled or hidden makes the row an NPC."
    )
    files = [Attachment(f"roster-{name}", (folder / name).read_bytes()) for name in file_names]
    return Answer(Message([Line(text)]), private=True, files=files)
