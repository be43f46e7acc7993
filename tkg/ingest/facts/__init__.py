"""The tables of a capture: facts, timelines, names and sources."""
