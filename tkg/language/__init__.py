"""Text to tokens, to spans, to clauses. Word lists are data, under `words/`."""
