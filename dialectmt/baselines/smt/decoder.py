"""Translates chunks by a phrase table and a character model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from dialectmt.baselines.smt.language_model import ORDER, LanguageModel
from dialectmt.baselines.smt.phrases import END, LONGEST, START, PhraseTable
from dialectmt.baselines.smt.search import LANGUAGE_WEIGHT, Options, search
from dialectmt.hashing import HashTable, batches, ngram_keys
from dialectmt.nmt.lookup.lexicon import Row
from dialectmt.ragged import Floats, Ints, Ragged, code_points, lengths_of, ranges, starts_of

_BLOCK = 2500  # characters that are searched together
_SPAN = np.arange(LONGEST)


class Candidates(NamedTuple):
    """The different translations of some chunks. Those of one chunk are adjacent, best first."""

    sizes: list[int]
    texts: list[str]
    scores: Floats
    language: Floats  # log-probabilities
    phrases: Ragged  # the rows of the table that each is made of


def learn_language(rows: Iterable[Row]) -> LanguageModel:
    targets: Counter[str] = Counter()
    for _, _, _, target, count in rows:
        targets[target] += count
    return LanguageModel.learn([START] * len(targets), [text + END for text in targets], list(targets.values()))


def estimate(table: PhraseTable, model: LanguageModel) -> Floats:
    """The log-probability of each row's translation, if nothing is known of what precedes it."""
    lengths = table.lengths.astype(np.int64)
    stretches, stretch_of = np.unique(table.starts, return_inverse=True)
    lines = np.zeros((len(stretches), ORDER + LONGEST), np.int32)
    lines[:, ORDER:] = np.append(table.text, np.int32(0)).take(stretches[:, None] + _SPAN, mode="clip")
    places = np.arange(lines.size).reshape(lines.shape)[:, ORDER - 1 :]
    gains, backoffs = (part.reshape(places.shape) for part in model.read(lines.ravel(), places.ravel()))
    return np.cumsum(gains[:, 1:] + backoffs[:, :-1], axis=1)[stretch_of, lengths - 1]


class Decoder:
    def __init__(self, table: PhraseTable, model: LanguageModel, gains: Floats, estimates: Floats) -> None:
        """`gains` are the weighted features of the table's rows, and `estimates` come from `estimate`."""
        self._table, self._model, self._gains, self._estimates = table, model, gains, estimates
        sizes = table.sizes.astype(np.int32)
        self._rows = HashTable(table.sources, np.column_stack([starts_of(sizes), sizes]).astype(np.int32))
        self._text = np.append(table.text, np.zeros(LONGEST, np.int32))

    def scores(self, chunks: Sequence[str]) -> Iterator[dict[str, float]]:
        """Each chunk's translations, best first, with their scores relative to the best."""
        for found in self.decode(chunks):
            bounds = list(accumulate(found.sizes, initial=0))
            scores = (found.scores - np.repeat(found.scores[bounds[:-1]], found.sizes)).tolist()
            yield from (dict(zip(found.texts[a:b], scores[a:b], strict=True)) for a, b in pairwise(bounds))

    def decode(self, chunks: Sequence[str]) -> Iterator[Candidates]:
        """The candidates for one run of the chunks after another."""
        return (self._decode(chunks[block]) for block in batches(chunks, _BLOCK))

    def _decode(self, chunks: Sequence[str]) -> Candidates:
        sizes = lengths_of(chunks) + 2
        rows, options = self._options(code_points("".join([START + chunk + END for chunk in chunks])), sizes)
        counts, scores, language, paths = search(options, sizes, self._model)
        targets, lengths = options.targets[paths.values], options.lengths[paths.values]
        joined = targets[lengths[:, None] > _SPAN].tobytes().decode("utf-32-le", "surrogatepass")
        ends = np.cumsum(lengths)[paths.starts + paths.lengths - 1].tolist()
        texts = [joined[start + 1 : end - 1] for start, end in pairwise([0, *ends])]
        return Candidates(counts.tolist(), texts, scores, language, paths._replace(values=rows[paths.values]))

    def _options(self, source: Ints, sizes: Ints) -> tuple[Ints, Options]:
        """Every translation of every stretch of the chunks, with its row in the table."""
        depths = ranges(np.ones_like(sizes), sizes)
        ends = np.argsort(depths, kind="stable")
        firsts, counts = self._rows.get(ngram_keys(source, ends, LONGEST).T).transpose(2, 0, 1)
        counts[depths[ends, None] <= _SPAN] = 0
        copying, unknown = len(self._gains) - 1, counts[:, 0] == 0
        firsts[unknown, 0], counts[unknown, 0] = copying, 1
        firsts, counts = firsts.ravel(), counts.ravel()
        rows, (places, extras) = ranges(firsts, counts), np.divmod(np.repeat(np.arange(len(counts)), counts), LONGEST)
        ends, lengths = ends[places], self._table.lengths[rows].astype(np.int64)
        targets = self._text.take(self._table.starts[rows, None] + _SPAN)
        targets[rows == copying, 0] = source[ends[rows == copying]]
        targets *= lengths[:, None] > _SPAN
        gains = self._gains[rows].astype(np.float64)
        outlooks = gains + LANGUAGE_WEIGHT * self._estimates[rows]
        chunks = np.repeat(np.arange(len(sizes)), sizes)[ends]
        return rows, Options(chunks, depths[ends], extras + 1, targets, lengths, gains, outlooks)
