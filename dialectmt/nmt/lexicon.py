"""The training chunks and their translations, looked up by similarity.

Most dialect words occur once or twice, which is too seldom for a small network to memorise them. So the decoder is
shown how the same chunk, and chunks like it, were translated, and learns how far to follow.
"""

import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import JaroWinkler, Levenshtein, Postfix, Prefix
from rapidfuzz.process import cpdist

from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Floats, Ints, Table, starts_of
from dialectmt.text.kana import to_hiragana

FOLDS = 32
SAME, SIMILAR = 12, 8  # candidates: translations of the chunk itself, and other chunks with two translations each
ALPHABETICAL, RHYMING = 10, 4  # how far to look on either side in the two sorted lists


# Source label, target label, source chunk, translation, count. From standard to standard, it says that a word exists.
Row = tuple[str, str, str, str, int]


class Candidates(NamedTuple):
    entries: Ints  # [chunks, candidates], -1 where there is none
    likeness: Floats  # [chunks, candidates, measures]: the first measure is 1 for the chunk itself, the second ranks


def count_rows(sentences: Iterable[Sentence]) -> list[Row]:
    counts = Counter(
        (sentence.source_label, sentence.target_label, chunk, target)
        for sentence in sentences
        for chunk, target in zip(sentence.chunks, sentence.targets, strict=True)
        if target is not None
    )
    return [(*key, count) for key, count in counts.items()]


def fold_of(sentence: Sentence) -> int:
    """Renderings of one standard sentence share a fold, since a new sentence has none of them to draw on."""
    standard = sentence.targets if sentence.target_label == STANDARD else sentence.chunks
    text = to_hiragana("".join(filter(None, standard))).replace("_", "")
    return zlib.crc32(text.encode(errors="replace")) % FOLDS


def key_of(source: str, target_label: str) -> str:
    return ("<" if target_label == STANDARD else ">") + to_hiragana(source)


class Lexicon:
    """An entry is a source chunk with one of its translations. A source's entries are adjacent, commonest first."""

    def __init__(
        self, rows: Sequence[Row], labels: Sequence[str], by_dialect: bool, training: Sequence[Sentence] = ()
    ) -> None:
        """A sentence in `training` can be shown the lexicon without its own fold, as a new sentence would see it."""
        self.rows, self._by_dialect = rows, by_dialect
        self._labels = {label: number for number, label in enumerate(labels)}
        totals: Counter[tuple[str, str]] = Counter()
        for key, target, _, count in self._tallies(rows):
            totals[key, target] += count
        ordered = sorted(totals, key=lambda entry: (entry[0], -totals[entry], entry[1]))
        self._entries = {entry: number for number, entry in enumerate(ordered)}
        self.targets = [target for _, target in ordered]
        sizes = Counter(key for key, _ in ordered)
        self._keys = np.array(list(sizes), object)
        self._sorted = list(sizes)
        self._sizes = np.array(list(sizes.values()))
        self._firsts = starts_of(self._sizes)
        rhymes = [key[0] + key[:0:-1] for key in sizes]
        self._rhyme_order = np.array(sorted(range(len(rhymes)), key=rhymes.__getitem__))
        self._rhymes = sorted(rhymes)
        self._all = self._table(rows)
        folds: list[list[Sentence]] = [[] for _ in range(FOLDS)]
        for sentence in training:
            folds[fold_of(sentence)].append(sentence)
        tables = [self._table(count_rows(fold)) for fold in folds]
        keys = np.concatenate([table.keys * FOLDS + fold for fold, table in enumerate(tables)])
        self._held = Table(keys, np.concatenate([table.counts for table in tables]))

    def candidates(self, keys: Sequence[str]) -> Candidates:
        queries = np.array(keys, object)[:, None]
        places = np.array([bisect_left(self._sorted, key) for key in keys])[:, None]
        rhymes = np.array([bisect_left(self._rhymes, key[0] + key[:0:-1]) for key in keys])[:, None]
        last = len(self._sorted) - 1
        rhyming = self._rhyme_order[(rhymes + np.arange(-RHYMING, RHYMING + 1)).clip(0, last)]
        near = np.sort(np.hstack([(places + np.arange(-ALPHABETICAL, ALPHABETICAL + 1)).clip(0, last), rhyming]), 1)
        shared = _measure(queries, self._keys[near], Prefix.similarity)
        similarity = _measure(queries, self._keys[near], JaroWinkler.similarity)
        # The key's first character is the direction, which must agree.
        usable = (np.diff(near, prepend=-1) > 0) & (shared > 0) & (similarity < 1)
        rank = np.where(usable, similarity + 0.01 * shared, -1)
        best = np.argsort(-rank, axis=1, kind="stable")[:, :SIMILAR]

        own = places.clip(0, last)
        sources = np.hstack([own, np.take_along_axis(near, best, 1)])
        found = np.hstack([self._keys[own] == queries, np.take_along_axis(usable, best, 1)])
        texts = self._keys[sources]
        prefix, suffix, edits = (
            _measure(queries, texts, scorer) for scorer in (Prefix.similarity, Postfix.similarity, Levenshtein.distance)
        )
        lengths = np.vectorize(len)(texts)
        length = np.vectorize(len)(queries)
        likeness = np.stack(
            [
                edits == 0,
                _measure(queries, texts, JaroWinkler.similarity),
                edits / length,
                prefix / length,
                prefix / lengths,
            ]
            + [
                np.log1p(np.maximum(measure, 0))
                for measure in (edits, prefix - 1, suffix, length - prefix, lengths - prefix)
            ],
            -1,
        ).astype(np.float16)
        column = np.r_[np.zeros(SAME, int), np.repeat(np.arange(1, best.shape[1] + 1), 2)]
        nth = np.r_[np.arange(SAME), np.tile([0, 1], best.shape[1])]
        exists = found[:, column] & (nth < self._sizes[sources][:, column])
        return Candidates(np.where(exists, self._firsts[sources][:, column] + nth, -1), likeness[:, column])

    def counts(self, entries: Ints, dialects: Ints, folds: Ints | None) -> Floats:
        """[chunks, candidates, 3]: each entry's count in the chunk's dialect, in any, and as a standard word."""
        labels = np.stack(np.broadcast_arrays(dialects, len(self._labels), self._labels[STANDARD]), -1)
        keys = entries[..., None] * (len(self._labels) + 1) + labels[:, None]
        counts = self._all.get(keys)
        return counts if folds is None else counts - self._held.get(keys * FOLDS + folds[:, None, None])

    def pair_counts(self, sentences: Sequence[Sentence], sources: Sequence[str], targets: Sequence[str]) -> Floats:
        """[pairs, 2]: how often each source was translated so, in its sentence's dialect and in any."""
        pairs = zip(sentences, sources, targets, strict=True)
        entries = [self._entries.get((key_of(source, one.target_label), target), -1) for one, source, target in pairs]
        return self.counts(np.array(entries)[:, None], self.dialects_of(sentences), None)[:, 0, :2]

    def dialects_of(self, sentences: Sequence[Sentence]) -> Ints:
        if not self._by_dialect:  # a model without labels must not learn the dialect from here
            return np.full(len(sentences), len(self._labels))
        return np.array([self._labels[_dialect(one.source_label, one.target_label)] for one in sentences])

    def _tallies(self, rows: Iterable[Row]) -> Iterable[tuple[str, str, int, int]]:
        standard, anywhere = self._labels[STANDARD], len(self._labels)
        for source_label, target_label, source, target, count in rows:
            dialect = _dialect(source_label, target_label)
            if dialect != STANDARD:
                key = key_of(source, target_label)
                yield key, target, self._labels[dialect], count
                yield key, target, anywhere, count
            if target_label == STANDARD and target:
                yield "<" + target, target, standard, count

    def _table(self, rows: Iterable[Row]) -> Table:
        width = len(self._labels) + 1
        pairs = [
            (self._entries[key, target] * width + label, count) for key, target, label, count in self._tallies(rows)
        ]
        return Table(*np.array(pairs, np.int64).reshape(-1, 2).T)


def _dialect(source_label: str, target_label: str) -> str:
    return source_label if target_label == STANDARD else target_label


def _measure(queries: NDArray[Any], texts: NDArray[Any], scorer: Any) -> Floats:
    left = np.broadcast_to(queries, texts.shape).ravel().tolist()
    return cpdist(left, texts.ravel().tolist(), scorer=scorer, dtype=np.float32).reshape(texts.shape)
