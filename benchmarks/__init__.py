"""Each piece of work timed beside its peer. `docs/performance.md` has the figures and the method."""
