"""Parallel corpora: readers, chunk alignment, splits, dialect names and sites."""
