"""Sorting sentences into dialects, with and without labels."""
