"""A character n-gram model that scores many texts at once."""

from collections.abc import Sequence

import numpy as np

from dialectmt.ragged import Floats, Ints, Table, code_points, lengths_of, ranges

ORDER, DISCOUNT = 7, 0.85
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class LanguageModel:
    """Interpolated Kneser-Ney. Each text comes with what precedes it. N-grams are kept as 64-bit hashes."""

    def __init__(self, before: Sequence[str], texts: Sequence[str]) -> None:
        contexts, ngrams = _hashes(before, texts)
        self._orders: list[tuple[Table, Table, Table]] = []
        kept = np.arange(len(ngrams[0]))
        for order in reversed(range(ORDER)):
            # Below the highest order, an n-gram counts once for each character that it has been seen after.
            first = kept[np.unique(ngrams[order][kept], return_index=True)[1]]
            tables = Table(ngrams[order][kept]), Table(contexts[order][kept]), Table(contexts[order][first])
            self._orders.insert(0, tables)
            kept = first

    def log_probabilities(self, before: Sequence[str], texts: Sequence[str]) -> Floats:
        contexts, ngrams = _hashes(before, texts)
        # A chunk's hypotheses are alike, so most n-grams recur.
        _, rows, copies = np.unique(ngrams[-1], return_index=True, return_inverse=True)
        distinct, probabilities = rows, np.full(len(copies), 1 / (len(self._orders[0][0].keys) + 1))
        for (counts, totals, kinds), context, ngram in zip(self._orders, contexts, ngrams, strict=True):
            total = totals.get(context[rows])
            rows, total = rows[total > 0], total[total > 0]
            backed_off = DISCOUNT * kinds.get(context[rows]) * probabilities[rows]
            probabilities[rows] = (np.maximum(counts.get(ngram[rows]) - DISCOUNT, 0) + backed_off) / total
        sums = np.zeros(len(texts))
        np.add.at(sums, np.repeat(np.arange(len(texts)), lengths_of(texts)), np.log(probabilities[distinct])[copies])
        return sums


def _hashes(before: Sequence[str], texts: Sequence[str]) -> tuple[list[Ints], list[Ints]]:
    """For each order, the context of every character, and the context with the character."""
    lines = [start[-ORDER:].rjust(ORDER, "\0") + text for start, text in zip(before, texts, strict=True)]
    codes, lengths = code_points("".join(lines)).astype(np.uint64), lengths_of(texts)
    places = ranges(np.cumsum(lengths + ORDER) - lengths, lengths)
    contexts: list[Ints] = [np.zeros(len(places), np.uint64)]
    for distance in range(1, ORDER):
        contexts.append((contexts[-1] + codes[places - distance]) * _MIXER)
    return contexts, [context * _MIXER + codes[places] for context in contexts]
