"""The first run at a terminal: creating the application, and keeping its token."""

import asyncio
import contextlib
import getpass
import re
import sys

import dotenv

from bot.operating import connection
from bot.operating.exits import Exit, FatalError
from bot.operating.settings import ENV_ENCODING, ENV_FILE, NO_TOKEN

STEPS = """\
Corpsman needs a Discord application of its own. (To try it without one: corpsman demo)

  1. Open https://discord.com/developers/applications and press New Application.
  2. Give it the name that your players will see.
  3. On its Bot page, press Reset Token and copy the token. Leave the privileged intents off.
  4. Paste it below, once, and press Enter. In a Windows console, paste with a right click.
"""
TOKEN = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)
PASTE_MARKS = re.compile(r"\x1b\[20[01]~")  # which some terminals put around a paste
CTRL_V = "\x16"  # what a console types when that key does not paste


def ask_for_token() -> str:
    """Only a token that Discord has accepted is saved."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise FatalError(Exit.SETTINGS, NO_TOKEN)
    print(STEPS, flush=True)
    while not (token := _tried(_typed())):
        print("Try again, or press Ctrl+C to leave.", flush=True)
    _save(token)
    return token


def _typed() -> str:
    try:
        return PASTE_MARKS.sub("", getpass.getpass("Paste the token (it will not be shown): ")).strip()
    except (EOFError, UnicodeError):
        raise FatalError(Exit.SETTINGS, NO_TOKEN) from None


def _tried(typed: str) -> str | None:
    """The token in what was typed, with any quotes or name around it left off; or else None, after saying why."""
    if not (found := TOKEN.search(typed)):
        print(_mistake(typed))
        return None
    token = found[0]
    if typed.count(token.partition(".")[0] + ".") > 1:
        print("The token was pasted more than once. Nothing shows as you paste, but one paste is enough.")
        return None
    print(f"Trying those {len(token)} characters...", flush=True)
    if asyncio.run(connection.accepts(token)):
        return token
    print("Discord rejected that token. Each press of Reset Token voids the one before, so copy the newest, whole.")
    return None


def _mistake(typed: str) -> str:
    if not typed.strip(CTRL_V):
        return "Nothing was pasted. If Ctrl+V does not paste here, try a right click or Ctrl+Shift+V."
    return (
        "That is not a token, which is one long word with two dots in it. "
        "It is on the Bot page, and is not the Application ID, the Public Key or the Client Secret."
    )


def _save(token: str) -> None:
    try:
        ENV_FILE.touch(mode=0o600)
        with contextlib.suppress(PermissionError):  # as on a disk that has no modes
            ENV_FILE.chmod(0o600)
        # Without a byte order mark, which other readers of the file would take for part of the first name.
        ENV_FILE.write_text(ENV_FILE.read_text(ENV_ENCODING), "utf-8")
        dotenv.set_key(ENV_FILE.resolve(), "DISCORD_TOKEN", token)
        shared = ENV_FILE.stat().st_mode & 0o077  # always, on Windows, where a file has its folder's permissions
    except OSError as error:
        raise FatalError(
            Exit.SETTINGS, f"The token could not be saved in .env ({error.strerror}): set DISCORD_TOKEN instead."
        ) from None
    if shared:
        print(f"Saved in {ENV_FILE.absolute()}. Whoever can open that folder can read it, so keep it private.")
    else:
        print(f"Saved in {ENV_FILE.absolute()}, which only you can read.")
