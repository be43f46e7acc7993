"""Batch work on case files: grading, auditing, linting, comparing and their reports."""
