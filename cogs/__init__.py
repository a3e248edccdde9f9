"""Slash commands, buttons and the round clock: the thin layer between Discord and the game."""
