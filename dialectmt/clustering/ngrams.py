"""Which character n-grams each text holds, as a sparse matrix, without a Python loop over characters."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]

LONGEST = 5
# N-grams are hashed to keys; each length has a block of keys to itself.
_BLOCK_BITS = 21
KEYS = LONGEST << _BLOCK_BITS
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_BATCH_CHARACTERS = 200_000


def code_points(texts: Sequence[str]) -> tuple[Integers, Integers]:
    """Every character of the texts, and the index of the text that it is in."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
    return codes, np.repeat(np.arange(len(texts)), [len(text) for text in texts])


def batches(texts: Sequence[str], characters: int = _BATCH_CHARACTERS) -> Iterator[slice]:
    """Runs of texts of about so many characters, which keeps the working arrays small."""
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 1
        if size >= characters or end == len(texts):
            yield slice(start, end)
            start, size = end, 0


def length_of(keys: Integers) -> Integers:
    return (keys >> _BLOCK_BITS) + 1


def hashed_ngrams(texts: Sequence[str], shortest: int = 1) -> csr_array:
    """Texts by keys: 1 where the text holds the n-gram, however often."""
    parts = [_distinct_keys(texts[batch], shortest) for batch in batches(texts)]
    keys = np.concatenate([np.zeros(0, np.int32), *(keys for keys, _ in parts)])
    ends = np.cumsum(np.concatenate([[0], *(counts for _, counts in parts)]), dtype=np.int32)
    return csr_array((np.ones(len(keys), np.float32), keys, ends), shape=(len(texts), KEYS))


def _distinct_keys(texts: Sequence[str], shortest: int) -> tuple[Integers, Integers]:
    codes, rows = code_points(texts)
    hashes, found = np.ones(len(codes), np.uint64), []
    for length in range(1, LONGEST + 1):
        last = codes[length - 1 :]
        hashes = (hashes[: len(last)] + last) * _MIXER
        hashes ^= hashes >> np.uint64(29)
        if length >= shortest:
            row = rows[: len(last)]
            keys = (hashes >> np.uint64(64 - _BLOCK_BITS)).astype(np.int64) + ((length - 1) << _BLOCK_BITS)
            found.append((row << 32 | keys)[row == rows[length - 1 :]])
    pairs = np.sort(np.concatenate(found))
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    return pairs.astype(np.int32), np.bincount(pairs >> 32, minlength=len(texts))


class Vocabulary:
    """The keys that a model knows, numbered."""

    def __init__(self, keys: Integers) -> None:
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
