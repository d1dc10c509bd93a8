"""A monotone aligner, learned from the corpus itself, that gives each chunk its stretch of the other side."""
