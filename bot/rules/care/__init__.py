"""Passing time with medics on duty, and stopping at a last chance."""
