"""Character n-grams as 64-bit keys, and a table that looks up many keys at once."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

# Stored keys depend on these numbers.
_FACTORS = np.array([pow(0x9E3779B97F4A7C15, 2 * power + 1, 2**64) for power in range(16)], np.uint64)[:, None]
_DISTANCES = np.arange(len(_FACTORS))[:, None]
_FULLEST, _MOST_MOVES = 0.4, 200


def batches(texts: Sequence[str], characters: int = 200_000) -> Iterator[slice]:
    """Runs of texts of about so many characters, which keeps the arrays of their n-grams small."""
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 1
        if size >= characters or end == len(texts):
            yield slice(start, end)
            start, size = end, 0


def ngram_keys(codes: NDArray[np.integer], places: NDArray[np.integer], longest: int) -> Keys:
    """[length - 1, place]: the key of each n-gram that ends at one of these places."""
    keys = codes.take(places - _DISTANCES[:longest], mode="clip").astype(np.uint64)
    keys += np.uint64(1)  # so that a NUL counts
    keys *= _FACTORS[:longest]
    for length in range(1, longest):  # several times faster than `cumsum` down the rows
        keys[length] += keys[length - 1]
    return keys


class HashTable:
    """Cuckoo hashing: a key lies in one of two slots, so a lookup takes a fixed number of array operations."""

    def __init__(self, keys: Keys, values: NDArray[Any]) -> None:
        """`values` has a row for each of the keys, which must all differ."""
        bits = int(len(keys) / _FULLEST + 1).bit_length()
        for attempt in range(len(_FACTORS) // 2):
            self._factors, self._shift = _FACTORS[2 * attempt : 2 * attempt + 2, 0], np.uint64(64 - bits - attempt // 2)
            if (owners := self._place(keys, 1 << bits + attempt // 2)) is not None:
                break
        else:
            raise ValueError("the keys of a hash table repeat")
        self._keys = np.append(keys, np.uint64(0)).take(owners)
        self._values = np.concatenate([values, np.zeros((1, *values.shape[1:]), values.dtype)]).take(owners, axis=0)

    def get(self, keys: Keys) -> NDArray[Any]:
        """The row of each key, or zeros."""
        first = self._slots(keys, self._factors[0])
        slots = np.where(self._keys.take(first) == keys, first, self._slots(keys, self._factors[1]))
        return self._values.take(np.where(self._keys.take(slots) == keys, slots, -1), axis=0)

    def _slots(self, keys: Keys, factor: Any) -> NDArray[np.int64]:
        slots = keys * factor
        slots >>= self._shift
        return slots.view(np.int64)

    def _place(self, keys: Keys, size: int) -> NDArray[np.int32] | None:
        """The number of the key in each slot, or -1, and a last slot that stays empty. None if they do not fit."""
        owners = np.full(size + 1, -1, np.int32)
        homeless, slots = np.arange(len(keys), dtype=np.int32), self._slots(keys, self._factors[0])
        for _ in range(_MOST_MOVES):
            before = owners[slots]
            owners[slots] = homeless
            # Whoever was driven out of a slot, or lost the race for it, moves to its other one.
            homeless = np.where(owners[slots] == homeless, before, homeless)
            homeless, slots = homeless[homeless >= 0], slots[homeless >= 0]
            if not len(homeless):
                return owners
            slots = sum(self._slots(keys[homeless], factor) for factor in self._factors) - slots
        return None
