"""One reader per source format, and the build that turns their rows into a capture."""
