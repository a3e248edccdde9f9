"""The dialogue at a terminal."""

import asyncio
import contextlib
import os
import socket
import stat
import sys
import termios

import pytest

from tests.runtime.alongside import alongside
from tests.runtime.games import patched
from tests.support.standin import TOKEN, launch, until
from tests.support.standin.launcher import CORPSMAN

# Makes the pty the process's controlling terminal, so that Ctrl+C and /dev/tty are its own.
AT_TERMINAL = "import os, sys; os.login_tty(os.open(sys.argv[1], os.O_RDWR)); os.execv(sys.argv[2], sys.argv[2:])"
# As on Windows, a file's mode cannot be set, and reads as open to all.
WITHOUT_MODES = patched("import os", "chmod = os.chmod", "os.chmod = lambda path, *_, **__: chmod(path, 0o666)")
MISTAKES = {
    "": "Nothing was pasted",
    "\x16\x16": "try a right click",  # the terminal takes the first to quote the second
    "123456789012345678": "not the Application ID",
    TOKEN * 2: "pasted more than once",
    TOKEN[:-3]: "Discord rejected that token",
}


class Terminal:
    def __init__(self):
        self.keyboard, self.device = os.openpty()
        self.screen = ""

    def read(self):
        self.screen += os.read(self.keyboard, 4096).decode()

    async def answer(self, keys):
        await until(lambda: self.screen.endswith("shown): "))
        self.screen += "…"
        os.write(self.keyboard, keys.encode())


@contextlib.asynccontextmanager
async def at_terminal(discord, dotenv=None, program=CORPSMAN):
    terminal, loop = Terminal(), asyncio.get_running_loop()
    loop.add_reader(terminal.keyboard, terminal.read)
    command = (sys.executable, "-c", AT_TERMINAL, os.ttyname(terminal.device), *program)
    try:
        async with launch(discord, command, env={"DISCORD_TOKEN": None}, dotenv=dotenv, wait=False) as bot:
            yield terminal, bot
    finally:
        loop.remove_reader(terminal.keyboard)
        os.close(terminal.keyboard)
        os.close(terminal.device)


@pytest.mark.parametrize("dotenv", [None, "\ufeffDISCORD_TOKEN=\n# mine\nLOG_LEVEL=DEBUG"], ids=["new", "existing"])
@alongside
async def test_the_token_is_asked_for_unechoed_and_saved_privately(discord, dotenv):
    async with at_terminal(discord, dotenv) as (terminal, bot):
        await terminal.answer(f" {TOKEN} \n")
        await until(lambda: "oauth2/authorize" in terminal.screen)
        assert "New Application" in terminal.screen
        assert "which only you can read" in terminal.screen

        saved = bot.directory / ".env"
        assert saved.read_text() == f"DISCORD_TOKEN='{TOKEN}'\n" + ("# mine\nLOG_LEVEL=DEBUG" if dotenv else "")
        assert stat.S_IMODE(saved.stat().st_mode) == 0o600
        os.write(terminal.keyboard, b"\x03")
        assert await bot.wait() == 0
    assert TOKEN not in terminal.screen
    assert "Traceback" not in terminal.screen


@pytest.mark.parametrize(("key", "code"), [("\x03", 0), ("\x04", 78)], ids=["ctrl-c", "ctrl-d"])
@alongside
async def test_leaving_the_dialogue_saves_nothing(discord, key, code):
    async with at_terminal(discord) as (terminal, bot):
        await terminal.answer(key)
        assert await bot.wait() == code
        assert not (bot.directory / ".env").exists()
        assert termios.tcgetattr(terminal.device)[3] & termios.ECHO
    assert "Traceback" not in terminal.screen


@alongside
async def test_each_mistake_in_pasting_is_named_and_only_a_token_that_works_is_saved(discord):
    async with at_terminal(discord) as (terminal, bot):
        for typed, explanation in MISTAKES.items():
            await terminal.answer(f"{typed}\n")
            await until(lambda: terminal.screen.endswith("shown): "))
            assert explanation in terminal.screen.rpartition("…")[2]
            assert not (bot.directory / ".env").exists()
        await terminal.answer(f'\x1b[200~DISCORD_TOKEN="{TOKEN}"\x1b[201~\n')
        await until(lambda: "oauth2/authorize" in terminal.screen)
        assert (bot.directory / ".env").read_text() == f"DISCORD_TOKEN='{TOKEN}'\n"
    assert TOKEN[:-3] not in terminal.screen


@alongside
async def test_a_token_that_cannot_be_tried_is_not_saved(discord):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        discord.api_url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        async with at_terminal(discord) as (terminal, bot):
            await terminal.answer(f"{TOKEN}\n")
            assert await bot.wait() == 69
            await until(lambda: "could not be reached" in terminal.screen)
            assert not (bot.directory / ".env").exists()


@alongside
async def test_where_files_have_no_modes_it_does_not_promise_privacy(discord):
    async with at_terminal(discord, program=WITHOUT_MODES) as (terminal, _):
        await terminal.answer(f"{TOKEN}\n")
        await until(lambda: "oauth2/authorize" in terminal.screen)
    assert "Whoever can open that folder can read it" in terminal.screen
    assert "only you" not in terminal.screen
