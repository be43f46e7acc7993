"""Shared types. Pure: no files, no clock, and nothing else of ours."""
