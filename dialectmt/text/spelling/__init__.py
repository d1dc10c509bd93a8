"""The parts of the speller and of `restore`."""
