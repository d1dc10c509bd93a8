"""A character n-gram model that scores many texts at once."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from dialectmt.hashing import HashTable, Keys, ngram_keys
from dialectmt.ragged import Floats, Ints, code_points, lengths_of, ranges

ORDER, DISCOUNT = 7, 0.85
_BLOCK = 4096  # characters whose n-grams fit the processor's cache


class LanguageModel:
    """Interpolated Kneser-Ney, as a sum over the known n-grams, so that all lengths are looked up together.

    A character's log-probability is `base`, plus the gains of the n-grams that end with it, plus the backoffs of
    those that end just before it.
    """

    def __init__(self, keys: Keys, weights: Floats, base: Floats) -> None:
        """`weights` holds the gain and the backoff of each key."""
        self.arrays: dict[str, NDArray[Any]] = {"keys": keys, "weights": weights, "base": base}  # its stored form
        self._table, self._base = HashTable(keys, weights), base.item()

    @classmethod
    def learn(cls, before: Sequence[str], texts: Sequence[str], counts: Sequence[int] | None = None) -> Self:
        """Each text comes with what precedes it, and may count several times."""
        codes, starts, lengths = _lines(before, texts)
        places = ranges(starts, lengths)
        frequencies = np.ones(len(places)) if counts is None else np.repeat(counts, lengths)
        longest = ranges(lengths_of(before) + 1, lengths).clip(max=ORDER)
        levels, examples = [], places[:0]
        for order in range(ORDER, 0, -1):
            # An n-gram counts once for each character that it has been seen after, and in full where none is known.
            own = longest == order
            ends, tallies = np.append(examples, places[own]), np.append(np.ones(len(examples)), frequencies[own])
            keys, numbers = np.unique(ngram_keys(codes, ends, order)[-1], return_inverse=True)
            shorter, examples = numbers[: len(examples)], np.empty(len(keys), np.int64)
            examples[numbers] = ends
            levels.append((order, keys, examples, shorter, np.bincount(numbers, tallies)))

        _, keys, _, shorter, tallies = levels.pop()
        base = np.array([DISCOUNT * len(keys) / tallies.sum() / (len(keys) + 1) if len(keys) else 1.0])
        probabilities = (tallies - DISCOUNT) / tallies.sum() + base
        gains, backoffs = [(keys, probabilities / base)], []
        for order, keys, examples, following, tallies in reversed(levels):
            contexts, context_of = np.unique(ngram_keys(codes, examples - 1, order - 1)[-1], return_inverse=True)
            totals = np.bincount(context_of, tallies)
            left = DISCOUNT * np.bincount(context_of) / totals
            inherited = left[context_of] * probabilities[shorter]
            probabilities, shorter = (tallies - DISCOUNT) / totals[context_of] + inherited, following
            gains.append((keys, probabilities / inherited))
            backoffs.append((contexts, left))

        all_keys, factors = map(np.concatenate, zip(*gains, *backoffs, strict=True))
        keys, rows = np.unique(all_keys, return_inverse=True)
        weights = np.zeros((len(keys), 2), np.float32)
        weights[rows, (np.arange(len(rows)) >= sum(len(one) for one, _ in gains)).astype(int)] = np.log(factors)
        return cls(keys, weights, np.log(base))

    def log_probabilities(self, before: Sequence[str], texts: Sequence[str]) -> Floats:
        codes, starts, lengths = _lines(before, texts)
        gains, backoffs = self.read(codes, ranges(starts - 1, lengths + 1))
        own = ranges(np.cumsum(lengths + 1) - lengths, lengths)
        owners = np.repeat(np.arange(len(texts)), lengths)
        return np.bincount(owners, gains[own] + backoffs[own - 1], len(texts)).astype(float)

    def read(self, codes: Ints, places: Ints) -> tuple[Floats, Floats]:
        """What the n-grams that end at each place add to the log-probability of its character, and of the next."""
        sums = np.empty((len(places), 2), np.float32)
        for start in range(0, len(places), _BLOCK):
            block = slice(start, start + _BLOCK)
            np.add.reduce(self._table.get(ngram_keys(codes, places[block], ORDER)), out=sums[block])
        return sums[:, 0] + self._base, sums[:, 1]


def _lines(before: Sequence[str], texts: Sequence[str]) -> tuple[Ints, Ints, Ints]:
    """All the characters, with the start and the length of each text."""
    lines = [start[-ORDER:].rjust(ORDER, "\0") + text for start, text in zip(before, texts, strict=True)]
    lengths = lengths_of(texts)
    return code_points("".join(lines)), np.cumsum(lengths + ORDER) - lengths, lengths
