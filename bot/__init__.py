"""Corpsman: a Discord bot that keeps the medical books of gritty tabletop games."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.client import Corpsman


def create_bot(data_dir: Path | str, **options: Any) -> "Corpsman":
    """The bot, ready to log in. `options` are those of `bot.client.Corpsman`."""
    from bot.client import Corpsman  # here, so that importing the rules does not import discord.py

    return Corpsman(Path(data_dir), **options)
