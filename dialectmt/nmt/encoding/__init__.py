"""Sentences as numbers: tokens, windows and batches."""
