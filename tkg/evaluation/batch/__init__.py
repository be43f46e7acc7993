"""One task over every row of a case file, and the record of that run."""
