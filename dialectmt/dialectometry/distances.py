"""Distances between dialects, with the evidence behind them, so that it can be resampled."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.spatial.distance import pdist, squareform

from dialectmt.errors import UserError
from dialectmt.ragged import Floats, Ints, Mask

MAX_DIALECTS = 1000
# Evidence is dealt into this many blocks. Resampling blocks is as good as resampling items, and memory stays bounded.
BLOCKS = 64

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Distances:
    names: list[str]
    matrix: Floats  # square, symmetric, zero on the diagonal
    method: str  # how they were measured, as a sentence for the reader
    sums: Floats | None = None  # [block, pair]: a pair's distance is its total sum over its total weight
    weights: Floats | None = None

    @property
    def pairs(self) -> Floats:
        """The upper triangle, in scipy's condensed order."""
        return upper(self.matrix)

    def among(self, keep: Mask) -> "Distances":
        if keep.all():
            return self
        pairs = np.outer(keep, keep)[np.triu_indices(len(keep), 1)]
        sums, weights = (None if part is None else part[:, pairs] for part in (self.sums, self.weights))
        return Distances(list(compress(self.names, keep)), self.matrix[np.ix_(keep, keep)], self.method, sums, weights)

    def resample(self, count: int, rng: np.random.Generator) -> Iterator[Floats]:
        """Condensed distances from bootstrap samples of the evidence or, where there is none, with noise added."""
        pairs = self.pairs
        for _ in range(count):
            if self.sums is None or self.weights is None:
                yield pairs + rng.uniform(0, pairs.std() / 2, len(pairs))
            else:
                blocks = len(self.sums)
                draws = rng.multinomial(blocks, np.full(blocks, 1 / blocks))
                weights = draws @ self.weights
                yield np.divide(draws @ self.sums, weights, out=pairs.copy(), where=weights > 0)

    def nearest(self, count: int) -> Ints:
        """For each dialect the indices of the closest others, closest first."""
        return np.argsort(without_self(self.matrix), axis=1, kind="stable")[:, : min(count, len(self.names) - 1)]


def upper(square: Floats) -> Floats:
    return square[np.triu_indices(len(square), 1)]


def without_self(square: Floats) -> Floats:
    """A copy in which every dialect is infinitely far from itself, so that it sorts last among its neighbours."""
    return np.where(np.eye(len(square), dtype=bool), np.inf, square)


def check_dialect_count(count: int, source: str) -> None:
    if count < 2:
        raise UserError(f"{source} has {count} dialect{'s' * (count != 1)}. Distances need at least two.")
    if count > MAX_DIALECTS:
        raise UserError(f"{source} has {count} dialects, and the limit is {MAX_DIALECTS}. Merge or drop some sites.")


def pool(names: Sequence[str], sums: Floats, weights: Floats, method: str) -> Distances:
    """Weighted mean distances. A dialect that cannot be compared with all the others is left out, sparsest first."""
    totals = squareform(weights.sum(axis=0))
    keep = np.ones(len(names), dtype=bool)
    while (unknown := ((totals[:, keep] == 0).sum(axis=1) - 1) * keep).any():
        worst = np.lexsort((totals.sum(axis=1), -unknown))[0]
        keep[worst] = False
        log.warning("Left out %s: it shares no word with %d other dialects.", names[worst], unknown[worst])
    if keep.sum() < 2:
        raise UserError("No two dialects have a word or item in common, so they cannot be compared. Add shared ones.")
    total = weights.sum(axis=0)
    matrix = squareform(sums.sum(axis=0) / np.where(total > 0, total, 1))
    return Distances(list(names), matrix, method, sums, weights).among(keep)


def cosine_distances(names: Sequence[str], vectors: Floats, method: str) -> Distances:
    sums = cosine_evidence(vectors, min(BLOCKS, vectors.shape[1]))
    return pool(names, sums, np.full_like(sums, 1 / len(sums)), method)


def cosine_evidence(vectors: Floats, blocks: int) -> Floats:
    """[block, pair], adding up to one minus the cosine: that is half the squared distance between unit vectors."""
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
    padded = np.pad(unit, ((0, 0), (0, blocks)))
    return np.array([pdist(padded[:, block::blocks], "sqeuclidean") / 2 for block in range(blocks)])
