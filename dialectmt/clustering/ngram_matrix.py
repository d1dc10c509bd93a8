"""Texts by their n-grams, as a sparse matrix to learn from."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from dialectmt.clustering.ngrams import KEYS, distinct_keys
from dialectmt.hashing import batches
from dialectmt.ragged import Ints


def hashed_ngrams(texts: Sequence[str], shortest: int = 1) -> csr_array:
    """Texts by keys: 1 where the text holds the n-gram, however often."""
    parts = [distinct_keys(texts[batch], shortest) for batch in batches(texts)]
    keys = np.concatenate([np.zeros(0, np.int32), *(keys for keys, _ in parts)])
    ends = np.cumsum(np.concatenate([[0], *(counts for _, counts in parts)]), dtype=np.int32)
    return csr_array((np.ones(len(keys), np.float32), keys, ends), shape=(len(texts), KEYS))


class Vocabulary:
    """The keys that a model knows, numbered."""

    def __init__(self, keys: Ints) -> None:
        self.keys = keys
        self._numbers = np.zeros(KEYS, np.int32)
        self._numbers[keys] = np.arange(1, len(keys) + 1)

    @classmethod
    def of(cls, hashed: csr_array, least: int = 1) -> "Vocabulary":
        """The keys that occur in at least so many rows."""
        return cls(np.flatnonzero(np.bincount(hashed.indices) >= least).astype(np.int32))

    def select(self, hashed: csr_array) -> csr_array:
        """Texts by known n-grams."""
        numbers = self._numbers[hashed.indices]
        known = np.flatnonzero(numbers)
        ends = np.searchsorted(known, hashed.indptr).astype(np.int32)
        return csr_array((hashed.data[known], numbers[known] - 1, ends), shape=(hashed.shape[0], len(self.keys)))
