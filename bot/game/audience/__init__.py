"""Who sees what, and where it is sent."""
