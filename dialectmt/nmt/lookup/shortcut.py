"""Chooses among a known chunk's translations by the words around it, at a fraction of the network's cost.

It is a log-linear model over hashed features. For common words it is as good as the network, and it knows when it
is in doubt.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dialectmt.nmt.lookup.candidates import LISTED, SENTENCES_AT_ONCE, Candidates
from dialectmt.nmt.lookup.fingerprints import MIXER
from dialectmt.nmt.lookup.lexicon import Lexicon
from dialectmt.nmt.lookup.surroundings import features_of
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Floats, Ints

EPOCHS, RATE, DAMPING = 2, 0.08, 0.1  # of Adagrad


class _Options(NamedTuple):
    """One column for each translation of each known chunk, and one for its unlisted ones."""

    chunks: Ints
    ranks: Ints
    priors: Floats
    features: Ints  # [features, options]: places in the weights


class Shortcut:
    def __init__(self, weights: Floats) -> None:
        self.weights = weights  # a power of two of them

    @classmethod
    def learn(cls, sentences: Sequence[Sentence], lexicon: Lexicon, seed: int) -> "Shortcut":
        chunks = sum(len(sentence.chunks) for sentence in sentences)
        model = cls(np.zeros(2 ** min(chunks.bit_length() + 4, 22), np.float32))
        squares, batch = np.full_like(model.weights, DAMPING), min(max(chunks // 200, 32), 1024)
        random = np.random.default_rng(seed)
        for _ in range(EPOCHS):
            for part in np.array_split(random.permutation(len(sentences)), len(sentences) // SENTENCES_AT_ONCE + 1):
                model._practise(Candidates([sentences[at] for at in part], lexicon, held_out=True), squares, batch)
        return cls(model.weights.astype(np.float16))

    def probabilities(self, candidates: Candidates) -> Floats:
        """[chunks, LISTED + 1]: of each listed translation and, last, of any other."""
        options = self._options(candidates)
        probabilities = np.zeros((len(candidates.chunks), LISTED + 1), np.float32)
        probabilities[:, -1] = 1
        probabilities[options.chunks, options.ranks] = self._beliefs(options)
        return probabilities

    def _beliefs(self, options: _Options) -> Floats:
        odds = options.priors * np.exp(self.weights.take(options.features).sum(0, np.float32))
        owners = options.chunks - options.chunks[:1]
        return odds / np.bincount(owners, odds)[owners]

    def _practise(self, candidates: Candidates, squares: Floats, batch: int) -> None:
        targets = [target for sentence in candidates.sentences for target in sentence.targets]
        right = candidates.lexicon.entries_for(candidates.places, [target or "" for target in targets])
        is_right = (candidates.entries == right[:, None]) & (candidates.entries >= 0)
        options = self._options(candidates)
        wanted = np.column_stack([is_right, ~is_right.any(1)])[options.chunks, options.ranks]
        counts = np.array([target is not None for target in targets])[options.chunks]
        gradient = np.zeros_like(self.weights)
        cuts = np.searchsorted(options.chunks, range(0, len(targets) + batch, batch))
        for part in map(slice, cuts, cuts[1:]):
            some = _Options._make(array[..., part] for array in options)
            errors, touched = (self._beliefs(some) - wanted[part]) * counts[part], some.features.ravel()
            np.add.at(gradient, touched, np.tile(errors.astype(np.float32), len(some.features)))
            steps, gradient[touched] = gradient[touched], 0
            squares[touched] = seen = squares[touched] + steps**2
            self.weights[touched] -= RATE * steps / np.sqrt(seen)

    def _options(self, candidates: Candidates) -> _Options:
        priors = candidates.priors()
        chunks, ranks = np.nonzero((priors > 0) & (candidates.total > 0)[:, None])
        shift = np.uint64(65 - len(self.weights).bit_length())
        features = features_of(candidates, priors, chunks, ranks)
        features *= MIXER
        features >>= shift
        return _Options(chunks, ranks, priors[chunks, ranks], features.view(np.int64))
