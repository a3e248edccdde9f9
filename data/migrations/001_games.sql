CREATE TABLE games (
    id TEXT PRIMARY KEY,            -- a random token, which every button carries
    channel_id INTEGER NOT NULL,    -- the game's own channel
    revision INTEGER NOT NULL,      -- the row of `revisions` that is the present state
    notice TEXT NOT NULL DEFAULT '' -- why a post failed, to tell the referee at their next command
) STRICT, WITHOUT ROWID;

-- Each game's own channel, and those linked to it.
CREATE TABLE channels (
    channel_id INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    private INTEGER NOT NULL
) STRICT;

-- The present state, those that /undo goes back to, and those that /redo goes on to.
CREATE TABLE revisions (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry INTEGER NOT NULL, -- the history entry of the action that made it
    summary BLOB NOT NULL,
    state BLOB NOT NULL,    -- compressed JSON
    PRIMARY KEY (game_id, number)
) STRICT;

-- The only table that holds the ids of Discord users and roles. A row holds from one revision until another, so that
-- undo can hand a character back without any state holding an id.
CREATE TABLE people (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    role TEXT NOT NULL,
    discord_id INTEGER NOT NULL,
    character_id TEXT NOT NULL,
    since INTEGER NOT NULL, -- 0 for what undo leaves alone
    until INTEGER
) STRICT;
CREATE INDEX people_by_game ON people (game_id);

-- A new action ends what could be redone, and keeps 100 states to go back to.
CREATE TRIGGER new_revision BEFORE INSERT ON revisions BEGIN
    DELETE FROM revisions WHERE game_id = NEW.game_id AND number >= NEW.number;
    DELETE FROM revisions WHERE game_id = NEW.game_id AND number < NEW.number - 100;
    DELETE FROM people WHERE game_id = NEW.game_id AND (since >= NEW.number OR until <= NEW.number - 100);
    UPDATE people SET until = NULL WHERE game_id = NEW.game_id AND until >= NEW.number;
    UPDATE games SET revision = NEW.number WHERE id = NEW.game_id;
END;

-- A row for each running clock.
CREATE TABLE clocks (
    game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    every INTEGER NOT NULL,
    due_ms INTEGER NOT NULL,
    idle INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- One entry for each action, and a row for each line that it told.
CREATE TABLE history (
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    line INTEGER NOT NULL,
    round INTEGER NOT NULL,
    audience INTEGER NOT NULL,
    about TEXT NOT NULL,
    token TEXT, -- set where the entry may not fit one message, for its More button
    text TEXT NOT NULL,
    PRIMARY KEY (game_id, entry DESC, line)
) STRICT, WITHOUT ROWID;
CREATE INDEX history_by_token ON history (token) WHERE token IS NOT NULL;

-- Messages that are owed to a channel, in order.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX posts_by_game ON posts (game_id);

-- An import that waits for the referee to confirm it.
CREATE TABLE proposals (
    game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    token TEXT NOT NULL,
    state BLOB NOT NULL
) STRICT;
