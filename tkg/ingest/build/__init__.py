"""From the rows of sources to a capture, under the five rules."""
