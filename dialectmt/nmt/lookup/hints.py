"""For each chunk, the few lexicon entries that the decoder is shown."""

from collections.abc import Sequence

import numpy as np

from dialectmt.nmt.encoding.vocabulary import END, PAD, START, Vocabulary
from dialectmt.nmt.lookup.lexicon import Lexicon, fold_of, key_of
from dialectmt.nmt.lookup.neighbours import IS_SAME, MEASURES, NEIGHBOURS, SIMILARITY, find_neighbours
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Floats, Ints

HINTS = 10
FEATURES = MEASURES + 6
# The candidates: the 12 commonest translations of the chunk itself, and 2 of each neighbour.
_WORD = np.r_[np.zeros(12, int), np.repeat(np.arange(1, NEIGHBOURS + 1), 2)]
_TRANSLATION = np.r_[np.arange(12), np.tile([0, 1], NEIGHBOURS)]
_RARE = 0.03  # a translation with less than this share of its chunk's count gives way to the neighbours


class Hints:
    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon, vocabulary: Vocabulary, held_out: bool) -> None:
        self._lexicon = lexicon
        numbers: dict[str, int] = {}
        self._keys = np.array(
            [
                0 if target is None else numbers.setdefault(key_of(chunk, sentence.target_label), len(numbers))
                for sentence in sentences
                for chunk, target in zip(sentence.chunks, sentence.targets, strict=True)
            ]
        )
        places, self._likeness = find_neighbours(list(numbers), lexicon.keys)
        self._entries = lexicon.entries(places[:, _WORD], _TRANSLATION)
        self._used = np.unique(self._entries)
        self._targets = vocabulary.encode(lexicon.targets[self._used].tolist())
        sizes = [len(sentence.chunks) for sentence in sentences]
        self._dialects = np.repeat(lexicon.dialects_of(sentences), sizes)
        self._folds = np.repeat([fold_of(sentence) for sentence in sentences], sizes) if held_out else None

    def of(self, chunks: Ints) -> tuple[Ints, Floats]:
        """Tokens [chunks, length, hints] from START to END, then padding; and features [chunks, hints, features]."""
        keys, folds = self._keys[chunks], None if self._folds is None else self._folds[chunks]
        entries, likeness = self._entries[keys], self._likeness[keys].astype(np.float32)[:, _WORD]
        counts = self._lexicon.counts(entries, self._dialects[chunks], folds)
        own = counts[..., :2] * likeness[..., [IS_SAME]]
        shares, exists, counts = own / (own.sum(1, keepdims=True) + 0.5), counts.sum(-1) > 0, np.log1p(counts)
        share = shares.sum(-1)
        merit = (
            likeness[..., SIMILARITY] + 0.01 * counts.sum(-1) + share - 0.2 * likeness[..., IS_SAME] * (share < _RARE)
        )
        best = np.arange(len(chunks))[:, None], np.argsort(np.where(exists, -merit, np.inf), kind="stable")[:, :HINTS]

        targets = np.searchsorted(self._used, entries[best].ravel())
        lengths = self._targets.lengths[targets] * exists[best].ravel()
        tokens = self._targets._replace(starts=self._targets.starts[targets], lengths=lengths)
        table = tokens.padded(np.arange(len(targets)), lengths.max() + 1)
        table[np.arange(len(targets)), lengths] = END * exists[best].ravel()
        features = likeness[best], counts[best] / 2, shares[best], np.log1p(lengths).reshape(len(chunks), HINTS, 1)
        table = np.hstack([np.full((len(table), 1), START), table, np.full((len(table), 1), PAD)])
        return table.reshape(len(chunks), HINTS, -1).mT.astype(np.int32, order="C"), np.concatenate(
            features, -1, dtype=np.float32
        )
