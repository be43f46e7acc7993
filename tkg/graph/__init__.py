"""Timelines, name matching and the relation catalogue, over a store protocol."""
