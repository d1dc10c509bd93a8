"""Edit distance with segment costs learned by pointwise mutual information (Wieling, Prokić and Nerbonne 2009).

Forms of the same item are aligned; segments that meet more often than chance become cheap to exchange; repeat.
"""

from collections.abc import Sequence
from itertools import combinations, islice

import numpy as np

from dialectmt.dialectometry.answers import Item
from dialectmt.dialectometry.segments import Alphabet
from dialectmt.errors import UserError
from dialectmt.ragged import Floats, Ints

_ROUNDS = 4
_LEARNING_PAIRS = 30_000
_MAX_SEGMENTS = 3000
_CELLS_AT_ONCE = 4_000_000
# Unrelated words say nothing about which sounds correspond.
_COGNATE_DISTANCE = 0.6


class SegmentCosts:
    def __init__(self, items: Sequence[Item]) -> None:
        alphabet = Alphabet()
        self._numbers = {form: alphabet.numbers(form) for item in items for form in item.forms}
        if len(alphabet) > _MAX_SEGMENTS:
            raise UserError(f"costs=pmi takes up to {_MAX_SEGMENTS} segments, not {len(alphabet)}. Use costs=plain.")
        self._gap = len(alphabet)
        self._costs: Floats = 1 - np.eye(len(alphabet) + 1)
        per_item = _LEARNING_PAIRS // max(len(items), 1) + 1
        pairs = [pair for item in items for pair in islice(combinations(item.forms, 2), per_item)]
        pairs.sort(key=lambda pair: len(pair[0]) + len(pair[1]))
        for _ in range(_ROUNDS if pairs else 0):
            self._costs = self._reestimate(pairs)

    def between(self, forms: Sequence[str]) -> Floats:
        """The cost of turning each form into each other, over the longer one's length: from 0 to 1."""
        segments, lengths = self._padded(forms)
        first, second = np.triu_indices(len(forms), 1)
        distances = np.zeros((len(forms), len(forms)))
        for part in self._parts(len(first), segments.shape[1]):
            a, b = first[part], second[part]
            totals = self._table(segments[a], segments[b])[lengths[a], lengths[b], np.arange(len(a))]
            distances[a, b] = distances[b, a] = totals / np.maximum(lengths[a], lengths[b])
        return distances

    def _reestimate(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        counts = np.zeros_like(self._costs)
        for part in self._parts(len(pairs), max(len(self._numbers[form]) for form in pairs[-1])):
            self._count_alignments(pairs[part], counts)
        counts += counts.T
        totals = counts.sum(axis=1)
        met = (counts > 0) & ~np.eye(len(counts), dtype=bool)
        if not met.any():
            return self._costs
        # Discounting keeps one chance meeting of two rare segments from making them the closest pair of all.
        information = np.log(counts[met] ** 2 / (counts[met] + 1) * totals.sum() / np.outer(totals, totals)[met])
        same = np.log(totals.sum() / totals[totals > 0])  # of a segment that only ever meets itself
        best = max(np.average(same, weights=totals[totals > 0]), information.max() + 1)
        costs = 1 - np.eye(len(counts))
        costs[met] = (best - information) / (best - min(information.min(), 0))
        return costs

    def _count_alignments(self, pairs: Sequence[tuple[str, str]], counts: Floats) -> None:
        a, i = self._padded([pair[0] for pair in pairs])
        b, j = self._padded([pair[1] for pair in pairs])
        table = self._table(a, b)
        rows = np.flatnonzero(table[i, j, np.arange(len(pairs))] <= _COGNATE_DISTANCE * np.maximum(i, j))
        i, j = i[rows], j[rows]
        while len(rows):  # all pairs are traced back together, a step at a time
            x, y = a[rows, i - 1], b[rows, j - 1]
            steps = [
                np.where((i > 0) & (j > 0), table[i - 1, j - 1, rows] + self._costs[x, y], np.inf),
                np.where(i > 0, table[i - 1, j, rows] + self._costs[x, self._gap], np.inf),
                np.where(j > 0, table[i, j - 1, rows] + self._costs[self._gap, y], np.inf),
            ]
            step = np.argmin(steps, axis=0)
            np.add.at(counts, (np.where(step == 2, self._gap, x), np.where(step == 1, self._gap, y)), 1)
            i, j = i - (step != 2), j - (step != 1)
            unfinished = i + j > 0
            rows, i, j = rows[unfinished], i[unfinished], j[unfinished]

    def _table(self, a: Ints, b: Ints) -> Floats:
        """The cost of aligning every prefix of `a` with every prefix of `b`: [prefix, prefix, pair]."""
        deletions, insertions = self._costs[a.T, self._gap], self._costs[self._gap, b.T]
        table = np.zeros((a.shape[1] + 1, b.shape[1] + 1, len(a)))
        table[0, 1:] = insertions.cumsum(axis=0)
        for i in range(a.shape[1]):
            row = table[i] + deletions[i]
            row[1:] = np.minimum(row[1:], table[i, :-1] + self._costs[a[:, i], b.T])
            # A run of insertions is a difference of their running totals, which spares a loop over `b`.
            table[i + 1] = np.minimum.accumulate(row - table[0], axis=0) + table[0]
        return table.clip(min=0)

    def _padded(self, forms: Sequence[str]) -> tuple[Ints, Ints]:
        lengths = np.array([len(self._numbers[form]) for form in forms])
        segments = np.full((len(forms), lengths.max()), self._gap)
        segments[np.arange(lengths.max()) < lengths[:, None]] = [n for form in forms for n in self._numbers[form]]
        return segments, lengths

    @staticmethod
    def _parts(pairs: int, length: int) -> list[slice]:
        size = max(1, _CELLS_AT_ONCE // (length + 1) ** 2)
        return [slice(start, start + size) for start in range(0, pairs, size)]
