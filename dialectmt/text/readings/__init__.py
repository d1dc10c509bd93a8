"""Rules that mend the dictionary's readings, each for one kind of error."""
