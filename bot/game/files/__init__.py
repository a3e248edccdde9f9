"""What people attach: rosters and exported games."""
