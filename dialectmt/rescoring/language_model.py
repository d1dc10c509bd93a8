"""A character n-gram model that scores many texts at once."""

from collections.abc import Sequence

import numpy as np

from dialectmt.ragged import Floats, Ints, Table, starts_of

ORDER, DISCOUNT = 7, 0.85
_EDGE = "\n"
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class LanguageModel:
    """Interpolated Kneser-Ney. N-grams are kept as 64-bit hashes."""

    def __init__(self, texts: Sequence[str]) -> None:
        contexts, ngrams, _ = _hashes(texts)
        self._orders: list[tuple[Table, Table, Table]] = []
        kept = np.arange(len(ngrams[0]))
        for order in reversed(range(ORDER)):
            # Below the highest order, an n-gram counts once for each character that it has been seen after.
            _, first = np.unique(ngrams[order], return_index=True)
            tables = Table(ngrams[order][kept]), Table(contexts[order][kept]), Table(contexts[order][first])
            self._orders.insert(0, tables)
            kept = first

    def log_probabilities(self, texts: Sequence[str]) -> Floats:
        """Of each text and its end."""
        contexts, ngrams, lengths = _hashes(texts)
        probabilities = np.full(len(ngrams[0]), 1 / (len(self._orders[0][0].keys) + 1))
        rows = np.arange(len(probabilities))
        for (counts, totals, kinds), context, ngram in zip(self._orders, contexts, ngrams, strict=True):
            total = totals.get(context[rows])
            rows, total = rows[total > 0], total[total > 0]
            backed_off = DISCOUNT * kinds.get(context[rows]) * probabilities[rows]
            probabilities[rows] = (np.maximum(counts.get(ngram[rows]) - DISCOUNT, 0) + backed_off) / total
        return np.add.reduceat(np.log(probabilities), starts_of(lengths))


def _hashes(texts: Sequence[str]) -> tuple[list[Ints], list[Ints], Ints]:
    """For each order, the context of every character, and the context with the character."""
    padding = _EDGE * ORDER
    codes = np.frombuffer(
        (padding + padding.join(texts) + _EDGE).encode("utf-32-le", "surrogatepass"), np.uint32
    ).astype(np.uint64)
    lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
    places = np.arange(lengths.sum()) + np.repeat(np.arange(len(texts)) * (ORDER - 1) + ORDER, lengths)
    contexts: list[Ints] = [np.zeros(len(places), np.uint64)]
    for distance in range(1, ORDER):
        contexts.append((contexts[-1] + codes[places - distance]) * _MIXER)
    return contexts, [context * _MIXER + codes[places] for context in contexts], lengths
