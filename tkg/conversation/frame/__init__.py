"""The time that a conversation stands in, and how its sentences set, move and leave it."""
