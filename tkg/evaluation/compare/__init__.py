"""Why a score changed between two runs."""
