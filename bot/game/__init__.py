"""One function for each thing a person can do: who may, the rules applied, and who may see the result."""
