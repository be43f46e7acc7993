"""The stored format, its five rules, signatures and differences."""
