"""Which character n-grams each text holds, without a Python loop over characters."""

from collections.abc import Sequence

import numpy as np

from dialectmt.ragged import Ints, code_points, lengths_of

LONGEST = 5
# N-grams are hashed to keys; each length has a block of keys to itself.
_BLOCK_BITS = 21
KEYS = LONGEST << _BLOCK_BITS
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def length_of(keys: Ints) -> Ints:
    return (keys >> _BLOCK_BITS) + 1


def distinct_keys(texts: Sequence[str], shortest: int = 1) -> tuple[Ints, Ints]:
    """The keys of all the texts, joined, and how many each has."""
    codes, rows = code_points("".join(texts)), np.repeat(np.arange(len(texts)), lengths_of(texts))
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
