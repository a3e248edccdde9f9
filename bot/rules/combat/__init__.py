"""Attacks, and the turns of a fight."""
