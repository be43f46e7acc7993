"""A paired benchmark from any capture."""
