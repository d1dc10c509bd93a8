"""Naive Bayes over character n-grams. Using it needs NumPy alone, since every translation does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from dialectmt.clustering.ngrams import KEYS, LONGEST, distinct_keys, length_of
from dialectmt.ragged import Floats, Ints, ranges

_WIDESPREAD = 0.25  # an n-gram that this share of the labels have is quicker to add as a whole row


@dataclass
class NgramBayes:
    keys: Ints  # of the known n-grams, rising
    ends: Ints  # where each one's part of the next two arrays starts, and where the last ends
    labels: Ints  # those that have it
    seen: Floats  # what it adds to these
    any_ngram: Floats  # lengths by labels: what every known n-gram adds
    bias: Floats

    def logits(self, texts: Sequence[str]) -> Floats:
        """Texts by labels. Each is summed apart, since a matrix product rounds differently for different batches."""
        keys, sizes = distinct_keys(texts)
        numbers, (row_of, rows) = self._numbers(keys), self._rows
        known = numbers >= 0
        keys, numbers, owners = keys[known], numbers[known], np.repeat(np.arange(len(texts)), sizes)[known]
        by_length = np.bincount(owners * LONGEST + length_of(keys) - 1, minlength=len(texts) * LONGEST)
        logits = (by_length.reshape(-1, LONGEST, 1) * self.any_ngram).sum(axis=1)

        places = row_of.take(numbers)
        whole, rare = places > 0, places == 0
        places, bounds = places[whole], np.searchsorted(owners[whole], np.arange(len(texts) + 1)).tolist()
        logits += [np.einsum("ij->j", rows.take(places[start:end], axis=0)) for start, end in pairwise(bounds)]
        starts, widths = self.ends[numbers[rare]], self.ends[numbers[rare] + 1] - self.ends[numbers[rare]]
        places = ranges(starts, widths)
        cells = np.repeat(owners[rare] * len(self.bias), widths) + self.labels.take(places)
        logits += np.bincount(cells, self.seen.take(places), logits.size).reshape(logits.shape)
        return logits * damping(sizes) + self.bias

    def _numbers(self, keys: Ints) -> Ints:
        """Each key's place among the known ones, or -1."""
        words, through = self._bits
        at = keys >> 6
        onward = words.take(at) >> (keys & 63).astype(np.uint64)
        return np.where(onward & np.uint64(1), through.take(at) - np.bitwise_count(onward), -1)

    @cached_property
    def _bits(self) -> tuple[Ints, Ints]:
        """A bit for each possible key, and the count of those set up to each word's end. It fits the cache."""
        words = np.zeros(KEYS >> 6, np.uint64)
        np.add.at(words, self.keys >> 6, np.uint64(1) << (self.keys & 63).astype(np.uint64))
        return words, np.bitwise_count(words).cumsum(dtype=np.int32)

    @cached_property
    def _rows(self) -> tuple[Ints, Floats]:
        """The number of each n-gram's row, or 0, and the rows."""
        widths = np.diff(self.ends)
        widespread = widths > max(_WIDESPREAD * len(self.bias), 1)
        row_of = np.cumsum(widespread, dtype=np.int32) * widespread
        rows = np.zeros((widespread.sum() + 1, len(self.bias)), np.float32)
        rows.ravel()[np.repeat(row_of * len(self.bias), widths) + self.labels] = self.seen
        return row_of, rows


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def damping(sizes: Ints) -> Floats:
    """The n-grams of a sentence are not independent: their evidence grows with the root of their number."""
    return 1 / np.sqrt(sizes[:, None] + 1.0)
