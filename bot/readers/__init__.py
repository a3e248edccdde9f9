"""Rosters and stat blocks: bytes in, entries out."""
