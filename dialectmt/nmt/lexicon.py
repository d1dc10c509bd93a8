"""The training chunks and their translations, with how often each occurs in each dialect.

Most dialect words occur once or twice, which is too seldom for a small network to memorise them. So the decoder is
shown how the same chunk, and chunks like it, were translated, and learns how far to follow.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Floats, Ints, Table, starts_of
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
        self.keys = np.array(list(sizes), object)
        self._sizes = np.array(list(sizes.values()))
        self._firsts = starts_of(self._sizes)
        self._all = self._table(rows)
        folds: list[list[Sentence]] = [[] for _ in range(FOLDS)]
        for sentence in training:
            folds[fold_of(sentence)].append(sentence)
        tables = [self._table(count_rows(fold)) for fold in folds]
        keys = np.concatenate([table.keys * FOLDS + fold for fold, table in enumerate(tables)])
        self._held = Table(keys, np.concatenate([table.counts for table in tables]))

    def entries(self, places: Ints, ranks: Ints) -> Ints:
        """The entries for the translations of these ranks of the keys at these places; -1 where there is none."""
        return np.where((places >= 0) & (ranks < self._sizes[places]), self._firsts[places] + ranks, -1)

    def counts(self, entries: Ints, dialects: Ints, folds: Ints | None) -> Floats:
        """[chunks, candidates, 3]: each entry's count in the chunk's dialect, in any, and as a standard word."""
        labels = np.stack(np.broadcast_arrays(dialects, len(self._labels), self._labels[STANDARD]), -1)
        rows, columns = np.nonzero(entries >= 0)
        keys = entries[rows, columns, None] * (len(self._labels) + 1) + labels[rows]
        counts = np.zeros((*entries.shape, 3), np.float32)
        held = 0 if folds is None else self._held.get(keys * FOLDS + folds[rows, None])
        counts[rows, columns] = self._all.get(keys) - held
        return counts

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
                yield key_of(target, STANDARD), target, standard, count

    def _table(self, rows: Iterable[Row]) -> Table:
        width = len(self._labels) + 1
        pairs = [
            (self._entries[key, target] * width + label, count) for key, target, label, count in self._tallies(rows)
        ]
        return Table(*np.array(pairs, np.int64).reshape(-1, 2).T)


def _dialect(source_label: str, target_label: str) -> str:
    return source_label if target_label == STANDARD else target_label
