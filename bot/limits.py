"""Every stated limit."""

from bot.errors import Refusal, quote

GAMES = 50
CHARACTERS = 200
WOUNDS = 2_000
OWN_WOUNDS = 200  # of those, on one character
WEAPONS = 100
DEFINITIONS = 100  # conditions on the referee's list
ITEMS = 50  # of the referee's own
CARRIED = 5  # weapons, by one character
INITIATIVE = 999  # and as far below zero
ATTACKS = 500  # of a game's latest, that Again can repeat
DRAFTS = 20  # of a game's latest, that can still be added
CONDITIONS = 20  # named ones, on one character
NAME = 40
NOTE = 200
ATTRIBUTE = 100
SKILL = 200
MASS = 10_000
DICE = 100
SIDES = 1_000
POINTS = DICE * SIDES
BATCH = 20  # hits, victims or units in one command
ROUNDS = 1_000
WEEKS = 52
DAYS = 100_000  # on the calendar
STEPS = 100_000  # of work, in one advance or one reply's forecasts: see bot.rules.interface.context.Budget
STOCK = 1_000_000
FILE_MIB = 8
FILE_BYTES = FILE_MIB * 1024 * 1024
TRIES_A_DAY = 3  # of one treatment that is not urgent, on one patient, by medics on duty
UNDO = 100
IDLE_ROUNDS = 30
FASTEST_CLOCK = 10
SLOWEST_CLOCK = 7 * 86_400
READY_CLOCK = 600  # seconds a round, from which the clock waits for Ready
USER_WAITING = 20  # commands, buttons and forms that have no answer yet
SERVER_WAITING = 40
FILES_WAITING = 3  # on a server, since each is held in memory meanwhile
USER_HOURLY = 3_000
SERVER_HOURLY = 10_000
KEYSTROKES = 10  # autocomplete has hourly limits of its own, this many times as high


def within(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {quote(value)}.")
