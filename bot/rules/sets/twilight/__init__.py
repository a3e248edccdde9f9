"""The Twilight: 2000 house rules, T1–T10."""
