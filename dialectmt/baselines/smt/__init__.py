"""Character-level phrase-based translation without reordering, as Moses does it with a distortion limit of 0."""
