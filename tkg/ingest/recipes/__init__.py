"""Recipes, which list a capture's sources and map other layouts onto its tables."""
