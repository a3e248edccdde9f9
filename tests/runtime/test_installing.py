"""Corpsman as others get it: built, and installed away from the checkout with only what it declares."""

import asyncio
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.runtime.alongside import alongside
from tests.runtime.games import Game, answer, finished
from tests.support.standin import launch

ROOT = Path(__file__).parents[2]
SHIPPED = [
    path.relative_to(ROOT).as_posix() for path in ROOT.glob("data/*/*") if path.suffix in (".sql", ".md", ".csv")
]


async def run(*command, cwd):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    process = await asyncio.create_subprocess_exec(
        *command, cwd=cwd, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
    )
    try:
        output, _ = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0, output.decode()


def used_checkout(folder):
    """A copy of the source in which a bot has been run. Whoever develops here keeps their own data out of it."""
    private = shutil.ignore_patterns("__pycache__", "servers")
    for name in ("bot", "cogs", "data"):
        shutil.copytree(ROOT / name, folder / name, ignore=private)
    for name in ("pyproject.toml", "README.md", ".env.example"):
        shutil.copy(ROOT / name, folder)
    (folder / "data/servers").mkdir()
    for name in (".env", "bot/.env", "data/servers/1.sqlite3", "data/servers/commands.sha256", "data/2.sqlite3-wal"):
        (folder / name).write_text("private")
    return folder


async def install(requirement, folder):
    await run("uv", "venv", "--python", sys.executable, "venv", cwd=folder)
    await run("uv", "pip", "install", "--python", "venv/bin/python", requirement, cwd=folder)
    return (str(folder / "venv/bin/corpsman"),)


async def fight(discord, command):
    game = Game(discord)
    async with launch(discord, command) as bot:
        await game.start()
        await game("character add", name="Doc", con=12, siz=12, first_aid=70)
        assert "Round 2" in await game.says("round next")
        await game("firstaid", patient="Ox", medic="Doc")
        assert answer(await game("status", character="Ox")).files
        await game("rules", topic="bleeding")
    assert "Traceback" not in bot.output


@alongside(seconds=900, slow=True)
async def test_the_packages_hold_what_ships_and_the_wheel_runs_a_fight(discord, tmp_path):
    source = used_checkout(tmp_path / "source")
    await run("uv", "build", "--python", sys.executable, "--sdist", "--wheel", "--out-dir", tmp_path, cwd=source)
    shutil.rmtree(source)
    (wheel,), (sdist,) = tmp_path.glob("*.whl"), tmp_path.glob("*.tar.gz")
    with zipfile.ZipFile(wheel) as zipped, tarfile.open(sdist) as tarred:
        listings = zipped.namelist(), [name.partition("/")[2] for name in tarred.getnames()]
    for names in listings:
        assert {"data/migrations/001_games.sql", "data/manual/morrow.md", *SHIPPED} <= set(names)
        assert not [name for name in names if name.endswith(".env") or "sqlite3" in name or "servers/" in name]

    command = await install(wheel, tmp_path)
    await fight(discord, command)
    code, output = await finished(discord, "demo", "--no-browser", command=command)
    assert code == 69
    assert ".[demo]" in output


@alongside(seconds=900, slow=True)
async def test_installed_from_git_it_runs_a_fight(discord, tmp_path):
    source = used_checkout(tmp_path / "source")
    shutil.copy(ROOT / ".gitignore", source)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), ("commit", "--message", "Test")):
        await run(*git, *arguments, cwd=source)
    command = await install(f"git+{source.as_uri()}", tmp_path)
    shutil.rmtree(source)
    await fight(discord, command)
