"""A game as a document: stored, upgraded, exported and imported."""
