"""The installed `corpsman` command as a real process, against the stand-in for Discord."""
