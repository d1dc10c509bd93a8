"""The training chunks and their translations, with how often each occurs in each dialect.

Most dialect words occur once or twice, which is too seldom for a small network to memorise them. So the decoder is
shown how the same chunk, and chunks like it, were translated, and learns how far to follow.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.lookup.fingerprints import Fingerprints, Hashes, mixed
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Arrays, Floats, Ints, Table, pack_texts, starts_of, unpack_texts
from dialectmt.text.kana import to_hiragana

FOLDS = 32

# Source label, target label, source chunk, translation, count. From standard to standard, it says that a word exists.
Row = tuple[str, str, str, str, int]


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
    if sentence.fold is not None:
        return sentence.fold
    standard = sentence.targets if sentence.target_label == STANDARD else sentence.chunks
    text = to_hiragana("".join(filter(None, standard))).replace("_", "")
    return zlib.crc32(text.encode(errors="replace")) % FOLDS


def key_of(source: str, target_label: str) -> str:
    return ("<" if target_label == STANDARD else ">") + to_hiragana(source)


class Lexicon:
    """An entry is a key with one translation. Keys are sorted, and each one's entries adjacent, commonest first."""

    def __init__(self, arrays: Arrays, labels: Sequence[str], by_dialect: bool) -> None:
        self.arrays, self._by_dialect = arrays, by_dialect
        self._labels = {label: number for number, label in enumerate(labels)}
        self.keys, self.targets = (np.array(unpack_texts(arrays[name]), object) for name in ("keys", "targets"))
        self._sizes = arrays["sizes"]
        self._firsts = starts_of(self._sizes)
        self._all = Table(arrays["cells"], arrays["counts"])
        self._held = Table(np.zeros(0, np.int64))

    @classmethod
    def learn(
        cls, rows: Sequence[Row], labels: Sequence[str], by_dialect: bool, training: Sequence[Sentence] = ()
    ) -> "Lexicon":
        """A sentence in `training` can be shown the lexicon without its own fold, as a new sentence would see it."""
        numbers = {label: number for number, label in enumerate(labels)}
        totals: Counter[tuple[str, str]] = Counter()
        for key, target, _, count in _tallies(rows, numbers):
            totals[key, target] += count
        ordered = sorted(totals, key=lambda entry: (entry[0], -totals[entry], entry[1]))
        entries = {entry: number * (len(labels) + 1) for number, entry in enumerate(ordered)}

        def table(rows: Iterable[Row]) -> Table:
            pairs = [(entries[key, target] + label, count) for key, target, label, count in _tallies(rows, numbers)]
            return Table(*np.array(pairs, np.int64).reshape(-1, 2).T)

        sizes, everything = Counter(key for key, _ in ordered), table(rows)
        arrays = {
            "keys": pack_texts(list(sizes)),
            "targets": pack_texts([target for _, target in ordered]),
            "sizes": np.array(list(sizes.values()), np.int32),
            "cells": everything.keys,
            "counts": everything.counts.astype(np.int32),
        }
        lexicon = cls(arrays, labels, by_dialect)
        folds: list[list[Sentence]] = [[] for _ in range(FOLDS)]
        for sentence in training:
            folds[fold_of(sentence)].append(sentence)
        tables = [table(count_rows(fold)) for fold in folds]
        cells = np.concatenate([held.keys * FOLDS + fold for fold, held in enumerate(tables)])
        lexicon._held = Table(cells, np.concatenate([held.counts for held in tables]))
        return lexicon

    def places(self, sources: Hashes, into_standard: Ints) -> Ints:
        """Where the keys of these chunks are; -1 where there is none."""
        return self._key_numbers.get(mixed(sources, into_standard)).astype(np.int64) - 1

    def entries(self, places: Ints, ranks: Ints) -> Ints:
        """The entries for the translations of these ranks of the keys at these places; -1 where there is none."""
        return np.where((places >= 0) & (ranks < self._sizes[places]), self._firsts[places] + ranks, -1)

    def entries_for(self, places: Ints, targets: Sequence[str]) -> Ints:
        return self._entry_numbers.get(mixed(Fingerprints.of(targets).whole, places)).astype(np.int64) - 1

    def counts(self, entries: Ints, dialects: Ints, folds: Ints | None = None) -> Floats:
        """[chunks, candidates, 3]: each entry's count in the chunk's dialect, in any, and as a standard word."""
        rows, columns = np.nonzero(entries >= 0)
        present, width = entries[rows, columns], len(self._labels) + 1
        found = np.column_stack([self._all.get(present * width + dialects[rows]), self._overall[present]])
        if folds is not None:
            labels = np.stack(np.broadcast_arrays(dialects[rows], width - 1, self._labels[STANDARD]), -1)
            found -= self._held.get((present[:, None] * width + labels) * FOLDS + folds[rows, None])
        counts = np.zeros((*entries.shape, 3), np.float32)
        counts[rows, columns] = found
        return counts

    def dialects_of(self, sentences: Sequence[Sentence]) -> Ints:
        if not self._by_dialect:  # a model without labels must not learn the dialect from here
            return np.full(len(sentences), len(self._labels))
        return np.array([self._labels[_dialect(one.source_label, one.target_label)] for one in sentences], np.int64)

    @cached_property
    def target_prints(self) -> Fingerprints:
        return Fingerprints.of(self.targets.tolist())

    @cached_property
    def _overall(self) -> Floats:
        cells = np.arange(len(self.targets)) * (len(self._labels) + 1)
        return np.column_stack([self._all.get(cells + label) for label in (len(self._labels), self._labels[STANDARD])])

    @cached_property
    def _key_numbers(self) -> Table:
        into_standard = np.array([key[0] == "<" for key in self.keys])
        hashes = mixed(Fingerprints.of([key[1:] for key in self.keys]).whole, into_standard)
        return Table(hashes, np.arange(len(hashes)) + 1)

    @cached_property
    def _entry_numbers(self) -> Table:
        hashes = mixed(self.target_prints.whole, np.repeat(np.arange(len(self.keys)), self._sizes))
        return Table(hashes, np.arange(len(hashes)) + 1)


def _tallies(rows: Iterable[Row], labels: dict[str, int]) -> Iterable[tuple[str, str, int, int]]:
    """Key, translation, the number of a label (one past the last means any dialect), and count."""
    for source_label, target_label, source, target, count in rows:
        dialect = _dialect(source_label, target_label)
        if dialect != STANDARD:
            key = key_of(source, target_label)
            yield key, target, labels[dialect], count
            yield key, target, len(labels), count
        if target_label == STANDARD and target:
            yield key_of(target, STANDARD), target, labels[STANDARD], count


def _dialect(source_label: str, target_label: str) -> str:
    return source_label if target_label == STANDARD else target_label
