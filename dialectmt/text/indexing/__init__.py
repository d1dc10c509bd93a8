"""Builds the dictionary index. It is imported only when the index is missing."""
