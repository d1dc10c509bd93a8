"""Translate between Japanese dialects and standard Japanese, and measure how dialects relate."""

__version__ = "0.1.0"
