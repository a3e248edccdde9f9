-- Characters that were read from a file or a paste, and wait for the referee to add them.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    token TEXT NOT NULL,
    body BLOB NOT NULL
) STRICT;
CREATE INDEX drafts_by_game ON drafts (game_id);
