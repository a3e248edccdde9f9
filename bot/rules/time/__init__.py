"""Rounds, the calendar and the forecast."""
