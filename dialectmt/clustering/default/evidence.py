"""How well each cluster explains each passage, judged without that passage's own share of the counts.

With its own share left in, a passage's rare words would vouch for whichever cluster it happens to be in.
"""

import numpy as np
from scipy.sparse import csr_array

from dialectmt.ragged import Floats, Ints

_RATE_SMOOTHING, _CHOICE_SMOOTHING = 0.5, 2.0


class Rates:
    """Each cluster uses each feature (a word, an n-gram) at its own rate."""

    def __init__(self, holds: csr_array) -> None:
        self.holds, self._sizes = holds, holds.sum(axis=1)[:, None]

    def held_out(self, shares: Floats) -> Floats:
        """Log-likelihoods, passages by clusters. `shares` says how far each passage belongs to each cluster."""
        counts, prior = self._counts(shares)
        totals = (counts.sum(axis=0) - shares * self._sizes).clip(1e-6)
        logs: Floats = _held_out_logs(self.holds, counts, prior, shares) - self._sizes * np.log(totals)
        return logs

    def log_rates(self, shares: Floats) -> Floats:
        """Features by clusters, for passages that were not learnt from."""
        counts, _ = self._counts(shares)
        rates: Floats = np.log(counts / counts.sum(axis=0))
        return rates

    def _counts(self, shares: Floats) -> tuple[Floats, Floats]:
        # In proportion to a cluster's size, so that a word which none has seen favours none.
        sizes = (shares * self._sizes).sum(axis=0) + 1
        prior = _RATE_SMOOTHING * sizes / sizes.mean()
        return self.holds.T @ shares + prior, prior


class Choices:
    """Given a frame of letters, each cluster has its own taste in variants. How often the frame comes up is topic."""

    def __init__(self, holds: csr_array, frame_of: Ints) -> None:
        self.holds, self._frame_of = holds, frame_of
        self._frames = csr_array(
            (np.ones(len(frame_of), np.float32), (frame_of, np.arange(len(frame_of)))),
            shape=(frame_of.max(initial=0) + 1, len(frame_of)),
        )
        uses = holds.sum(axis=0)[:, None]
        self._prior = _CHOICE_SMOOTHING * uses / (self._frames @ uses)[frame_of]

    def held_out(self, shares: Floats) -> Floats:
        counts, totals = self._counts(shares)
        chosen = _held_out_logs(self.holds, counts, self._prior, shares)
        return chosen - _held_out_logs(self.holds, totals, _CHOICE_SMOOTHING, shares)

    def log_rates(self, shares: Floats) -> Floats:
        counts, totals = self._counts(shares)
        rates: Floats = np.log(counts / totals)
        return rates

    def _counts(self, shares: Floats) -> tuple[Floats, Floats]:
        counts = self.holds.T @ shares + self._prior
        return counts, (self._frames @ counts)[self._frame_of]


def _held_out_logs(holds: csr_array, counts: Floats, floor: Floats | float, shares: Floats) -> Floats:
    """Each passage's sum of log(count - its share), by a parabola through the shares 0, 1/2 and 1.

    That takes three sparse products where the exact sum takes a logarithm for every cell and cluster.
    """
    logs = np.hstack([np.log(np.maximum(counts - share, floor)) for share in (0, 0.5, 1)])
    none, half, whole = np.hsplit(holds @ logs, 3)
    sums: Floats = none + shares * (4 * half - 3 * none - whole) + 2 * shares**2 * (none - 2 * half + whole)
    return sums
