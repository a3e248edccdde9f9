"""The demo: the real bot on a simulated Discord, played in a browser with no token and no network."""

from bot.demo.hosting import run

__all__ = ["run"]
