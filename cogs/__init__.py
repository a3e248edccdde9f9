"""Slash commands and buttons: the thin layer between Discord and the game."""
