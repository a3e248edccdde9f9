"""One SQLite file for each server."""
