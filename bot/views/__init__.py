"""What people see: projected state and events, turned into text, buttons and pictures."""
