"""Which time a conversation means."""
