"""The first run at a terminal: creating the application, and keeping its token."""

import getpass
import sys

import dotenv

from bot.operating.exits import Exit, FatalError
from bot.operating.settings import ENV_ENCODING, ENV_FILE, NO_TOKEN, could_be_token

STEPS = """\
Corpsman needs a Discord application of its own. (To try it without one: corpsman demo)

  1. Open https://discord.com/developers/applications and press New Application.
  2. Give it the name that your players will see.
  3. On its Bot page, press Reset Token and copy the token. Leave the privileged intents off.
"""


def ask_for_token() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise FatalError(Exit.SETTINGS, NO_TOKEN)
    print(STEPS, flush=True)
    try:
        while not could_be_token(token := getpass.getpass("Paste the token (it will not be shown): ").strip()):
            print("That is not a token, which is one long word. Try again, or press Ctrl+C to leave.", flush=True)
    except (EOFError, UnicodeError):
        raise FatalError(Exit.SETTINGS, NO_TOKEN) from None
    _save(token)
    print(f"Saved in {ENV_FILE.absolute()}, which only you can read.", flush=True)
    return token


def _save(token: str) -> None:
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        # Without a byte order mark, which other readers of the file would take for part of the first name.
        ENV_FILE.write_text(ENV_FILE.read_text(ENV_ENCODING), "utf-8")
        dotenv.set_key(ENV_FILE.resolve(), "DISCORD_TOKEN", token)
    except OSError as error:
        raise FatalError(
            Exit.SETTINGS, f"The token could not be saved in .env ({error.strerror}): set DISCORD_TOKEN instead."
        ) from None
