"""What the referee does to a character: hits, conditions, rulings, and taking back a hit."""
