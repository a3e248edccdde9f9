-- When Discord was first seen to have deleted the channel, in seconds. A game with no channel left goes 30 days later.
ALTER TABLE channels ADD COLUMN deleted_at INTEGER;
