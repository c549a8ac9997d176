"""The rules. Standard library only: no IO, clock, randomness or logging."""
