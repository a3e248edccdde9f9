"""The rules of play. Pure and synchronous: the dice are passed in."""
