"""What a game is made of: its stored state, and the events that change it."""
