"""Grading answers, and summing up the outcomes."""
