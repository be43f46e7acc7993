"""Speakers, referents, the frame and told events: what a conversation means, and about which time."""
