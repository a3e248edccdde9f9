"""The Morrow Project house rules, M1–M15."""
