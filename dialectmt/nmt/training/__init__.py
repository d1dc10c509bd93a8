"""Trains a network, on one or more cores, processes or GPUs."""
