"""What a rule set, a procedure and a condition rule must provide."""
