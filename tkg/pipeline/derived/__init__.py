"""Judging what is worked out from timelines: paths, conditions on a term, lengths, counts and rankings."""
