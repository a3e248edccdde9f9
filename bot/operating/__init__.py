"""What the `corpsman` command does for the person who runs the bot."""
