"""The rule sets, and changing their house rules."""
