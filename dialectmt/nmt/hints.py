"""For each chunk, the few lexicon entries that the decoder is shown."""

from collections.abc import Sequence

import numpy as np

from dialectmt.nmt.lexicon import Lexicon, fold_of, key_of
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.vocabulary import END, Vocabulary
from dialectmt.ragged import Floats, Ints

HINTS, FEATURES = 8, 16


class Hints:
    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon, vocabulary: Vocabulary, held_out: bool) -> None:
        self._lexicon = lexicon
        numbers: dict[str, int] = {}
        keys = (key_of(chunk, sentence.target_label) for sentence in sentences for chunk in sentence.chunks)
        self._keys = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        self._candidates = lexicon.candidates(list(numbers))
        counts = [len(sentence.chunks) for sentence in sentences]
        self._dialects = np.repeat(lexicon.dialects_of(sentences), counts)
        self._folds = np.repeat([fold_of(sentence) for sentence in sentences], counts) if held_out else None
        self._used = np.unique(self._candidates.entries)
        self._targets = vocabulary.encode([lexicon.targets[entry] for entry in self._used.tolist()])

    def of(self, chunks: Ints) -> tuple[Ints, Floats]:
        """Tokens [chunks, hints, length], each ending in END or all padding, and features [chunks, hints, features]."""
        keys = self._keys[chunks]
        entries = self._candidates.entries[keys]
        counts = self._lexicon.counts(
            entries, self._dialects[chunks], None if self._folds is None else self._folds[chunks]
        )
        exists = counts[..., 1] + counts[..., 2] > 0
        likeness = self._candidates.likeness[keys].astype(np.float32)
        same = likeness[..., :1]
        shares = counts[..., :2] * same / ((counts[..., :2] * same).sum(1, keepdims=True) + 0.5)
        rank = (
            likeness[..., 1]
            + 0.01 * np.log1p(counts).sum(-1)
            + shares.sum(-1)
            - 0.2 * same[..., 0] * (shares.sum(-1) < 0.03)
        )
        best = np.argsort(np.where(exists, -rank, np.inf), axis=1, kind="stable")[:, :HINTS]
        rows = np.arange(len(chunks))[:, None]

        targets = np.searchsorted(self._used, entries[rows, best].ravel())
        lengths = self._targets.lengths[targets]
        tokens = self._targets.padded(targets, lengths.max() + 1)
        tokens[np.arange(len(targets)), lengths] = END
        tokens = tokens.reshape(*best.shape, -1) * exists[rows, best, None]
        features = [
            likeness[rows, best],
            np.log1p(counts[rows, best]) / 2,
            shares[rows, best],
            np.log1p(lengths).reshape(*best.shape, 1),
        ]
        return tokens, np.concatenate(features, -1, dtype=np.float32)
