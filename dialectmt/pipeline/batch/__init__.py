"""Translates whole files."""
