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
    keys: Ints  # of the known n-grams
    ends: Ints  # where each one's part of the next two arrays starts, and where the last ends
    labels: Ints  # those that have it
    seen: Floats  # what it adds to these
    any_ngram: Floats  # lengths by labels: what every known n-gram adds
    bias: Floats

    def logits(self, texts: Sequence[str]) -> Floats:
        """Texts by labels. Each is summed apart, since a matrix product rounds differently for different batches."""
        keys, sizes = distinct_keys(texts)
        numbers, (row_of, rows) = self._numbers.take(keys) - 1, self._rows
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

    @cached_property
    def _numbers(self) -> Ints:
        numbers = np.zeros(KEYS, np.int32)
        numbers[self.keys] = np.arange(1, len(self.keys) + 1)
        return numbers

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
