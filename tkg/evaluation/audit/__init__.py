"""Finding a benchmark's stale answers, and refreshing them."""
