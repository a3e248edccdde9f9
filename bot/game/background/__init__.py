"""What happens with nobody asking: timed rounds, boards and owed posts."""
