"""Many sequences of different lengths in one array, so that batches are cut without Python loops."""

from collections.abc import Sequence, Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]  # as they are stored


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def lengths_of(sequences: Sequence[Sized]) -> Ints:
    return np.fromiter(map(len, sequences), np.int64, len(sequences))


def starts_of(lengths: Ints) -> Ints:
    return np.cumsum(lengths) - lengths


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, joined."""
    return np.repeat(starts - starts_of(lengths), lengths) + np.arange(lengths.sum())


class Ragged(NamedTuple):
    values: Ints
    starts: Ints
    lengths: Ints

    @classmethod
    def of(cls, values: Ints, lengths: Ints) -> "Ragged":
        return cls(values, starts_of(lengths), lengths)

    def joined(self, rows: Ints) -> Ints:
        return self.values[ranges(self.starts[rows], self.lengths[rows])]

    def padded(self, rows: Ints, width: int) -> Ints:
        """[rows, width], filled up with zeros."""
        table = np.zeros((len(rows), width), np.int64)
        table[np.arange(width) < self.lengths[rows, None]] = self.joined(rows)
        return table


class Table:
    """Counts by whole-number keys, looked up many at a time."""

    def __init__(self, keys: Ints, counts: Ints | Floats | None = None) -> None:
        self.keys, inverse = np.unique(keys, return_inverse=True)
        self.counts = np.bincount(inverse, counts, len(self.keys))

    def get(self, keys: Ints) -> Floats:
        if not len(self.keys):
            return np.zeros(keys.shape)
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.counts[places], 0.0)


def pack_texts(texts: Sequence[str]) -> Ints:
    """As bytes. Normalised text has no tabs."""
    return np.frombuffer("\t".join([*texts, ""]).encode(errors="surrogatepass"), np.uint8)


def unpack_texts(packed: Ints) -> list[str]:
    return packed.tobytes().decode(errors="surrogatepass").split("\t")[:-1]


def under(name: str, arrays: Arrays) -> Arrays:
    return {f"{name}/{field}": array for field, array in arrays.items()}


def inside(name: str, arrays: Arrays) -> Arrays:
    return {key[len(name) + 1 :]: array for key, array in arrays.items() if key.startswith(f"{name}/")}
