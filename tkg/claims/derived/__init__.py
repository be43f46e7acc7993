"""Questions and claims whose answer is worked out from timelines: paths, conditions on a term, lengths and counts."""
