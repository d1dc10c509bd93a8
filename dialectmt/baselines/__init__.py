"""Translators that need no neural network."""
