"""What training has seen of a chunk: the lexicon, the shortcut that settles common chunks, and hints for the rest."""
