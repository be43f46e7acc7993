"""Phrases to entities, timelines and values, as ranked candidates."""
