"""What the cogs run on: responding, the schedule, sending posts, editing boards and throttles."""
