"""Wounds, blood and natural recovery."""
