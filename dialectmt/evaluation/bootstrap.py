"""How much a score would move with another sample of test sentences."""

import numpy as np

from dialectmt.ragged import Floats, Ints

RESAMPLES = 1000


def resampled(counts: Ints, random: np.random.Generator) -> Ints:
    """[RESAMPLES, counts]: the summed counts of as many sentences, drawn with replacement."""
    size = len(counts)
    table = counts.astype(float)
    sums = [np.bincount(random.integers(size, size=size), minlength=size) @ table for _ in range(RESAMPLES)]
    return np.array(sums).astype(np.int64)


def interval(scores: Floats) -> tuple[float, float]:
    """The middle 95%."""
    low, high = np.percentile(scores, [2.5, 97.5])
    return float(low), float(high)
