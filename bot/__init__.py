"""Corpsman."""
