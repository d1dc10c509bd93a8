"""Distances between dialects, with the evidence behind them, so that it can be resampled."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist, squareform

from dialectmt.errors import UserError

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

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

    def nearest(self, count: int) -> Integers:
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
    if not keep.all():
        kept_pairs = upper(np.outer(keep, keep))
        sums, weights = sums[:, kept_pairs], weights[:, kept_pairs]
    matrix = squareform(sums.sum(axis=0) / weights.sum(axis=0))
    return Distances([name for name, kept in zip(names, keep, strict=True) if kept], matrix, method, sums, weights)


def cosine_distances(names: Sequence[str], vectors: Floats, method: str) -> Distances:
    """One minus the cosine. That is half the squared distance of unit vectors, so each dimension is evidence."""
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
    blocks = np.array_split(unit, min(BLOCKS, unit.shape[1]), axis=1)
    sums = np.array([pdist(block, "sqeuclidean") / 2 for block in blocks])
    return pool(names, sums, np.full_like(sums, 1 / len(blocks)), method)
