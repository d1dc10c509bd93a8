"""Finds the likeliest outputs of one or more networks."""
