-- A board outlives its game and its channel's link by one last edit, which says that it is closed.
CREATE TABLE boards (
    message_id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL,      -- empty once it has been retired
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,          -- of a thread
    private INTEGER NOT NULL,   -- it shows what a referee sees
    stale INTEGER NOT NULL      -- it may be behind its game, so a restart edits it
) STRICT;

-- Each game's latest attacks, for Again.
CREATE TABLE attacks (
    id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    token TEXT NOT NULL,
    body BLOB NOT NULL
) STRICT;
CREATE INDEX attacks_by_game ON attacks (game_id);

-- The day and time, where headings carried them.
ALTER TABLE history ADD COLUMN date TEXT NOT NULL DEFAULT '';

-- An entry's first line now has a token, by which a page of the history says where it began.
UPDATE history SET token = lower(hex(randomblob(6))) WHERE line = 0 AND token IS NULL;

-- /history makes its own headings, and leaves out the lines that have this flag.
UPDATE history SET audience = audience | 8
WHERE about = '' AND text GLOB '[*][*]Round [0-9]*' AND text NOT GLOB '* later*';
