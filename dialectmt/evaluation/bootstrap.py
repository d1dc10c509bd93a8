"""How much a score, or the difference between two, would move with another sample of test sentences."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from dialectmt.ragged import Floats, Ints

RESAMPLES = 1000


@dataclass(frozen=True)
class Estimate:
    """Every system meets the same samples of a dialect's sentences, so the difference of two estimates is paired."""

    value: float
    samples: Floats

    @classmethod
    def mean(cls, estimates: Iterable["Estimate"]) -> "Estimate":
        values, samples = zip(*((one.value, one.samples) for one in estimates), strict=True)
        return cls(float(np.mean(values)), np.mean(samples, 0))

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.samples - other.samples)

    @property
    def interval(self) -> tuple[float, float]:
        """The middle 95%."""
        low, high = np.percentile(self.samples, [2.5, 97.5])
        return float(low), float(high)

    @property
    def p_value(self) -> float:
        """Of a difference, two-sided. It is below 0.05 when the interval leaves out 0."""
        if np.ptp(self.samples) < 1e-9:  # as with one sentence: sampling can tell nothing
            return 1.0
        rarer = min((self.samples <= 0).sum(), (self.samples >= 0).sum())
        return min(float(2 * (1 + rarer) / (1 + len(self.samples))), 1.0)


def resampled(counts: Ints, dialect: str) -> Ints:
    """[RESAMPLES, counts]: the summed counts of as many sentences, drawn with replacement."""
    random = np.random.default_rng(zlib.crc32(dialect.encode(errors="replace")))
    size = len(counts)
    table = counts.astype(float)
    sums = [np.bincount(random.integers(size, size=size), minlength=size) @ table for _ in range(RESAMPLES)]
    return np.array(sums).astype(np.int64)
