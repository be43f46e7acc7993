"""Results as pages, pictures and captions."""
