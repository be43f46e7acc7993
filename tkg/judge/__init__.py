"""Date grounding, the evidence tools, and everything that calls a model."""
