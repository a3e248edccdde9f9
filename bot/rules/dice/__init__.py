"""Dice and lengths of time: reading them, and rolling them."""
