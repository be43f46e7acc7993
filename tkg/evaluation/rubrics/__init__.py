"""Checking and writing rubric criteria."""
