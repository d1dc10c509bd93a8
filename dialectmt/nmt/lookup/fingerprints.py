"""Words as 64-bit numbers, so that many are compared and looked up without Python loops."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialectmt.ragged import Ints, Mask, code_points, lengths_of, ranges

Hashes = NDArray[np.uint64]
MIXER = np.uint64(0x9E3779B97F4A7C15)  # stored models depend on this number


class Fingerprints(NamedTuple):
    whole: Hashes
    first: Hashes  # character
    last: Hashes
    ending: Hashes  # the last two characters
    lengths: Ints

    @classmethod
    def of(cls, words: Sequence[str], joined: str | None = None) -> "Fingerprints":
        """`joined` stands for the words written in a row, if that is at hand or spelt otherwise."""
        lengths = lengths_of(words)
        codes = code_points("\0\0" + ("".join(words) if joined is None else joined)).astype(np.uint64) + np.uint64(1)
        powers = np.full(lengths.max(initial=0), MIXER).cumprod()
        sums = np.zeros(len(codes) - 1, np.uint64)
        np.cumsum(codes[2:] * powers[ranges(np.zeros_like(lengths), lengths)], out=sums[1:])
        ends, filled = lengths.cumsum(), lengths > 0
        last = codes[ends + 1] * filled
        first = codes.take(ends - lengths + 2, mode="clip") * filled
        ending = mixed(codes[ends] * (lengths > 1), last, ~np.zeros_like(last))
        return cls(sums[ends] - sums[ends - lengths], first, last, ending, lengths)


def mixed(*parts: Ints | Mask) -> Hashes:
    """One number for each combination."""
    total = parts[0].astype(np.uint64)
    for part in parts[1:]:
        total = (total ^ total >> np.uint64(29) ^ MIXER) * MIXER + part.astype(np.uint64, copy=False)
    return total
