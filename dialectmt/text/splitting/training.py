"""Fits the boundary model's weights: a semi-Markov conditional random field, trained by AdaGrad."""

import math
from typing import NamedTuple

import numpy as np

from dialectmt.ragged import Floats, Ints
from dialectmt.text.splitting.features import LONGEST_CHUNK

_EPOCHS = 4
_BATCH_SENTENCES = 48
_LEAST_STEPS = 40
_LEARNING_RATE = 0.3
_DAMPING = 1.0


class Examples(NamedTuple):
    """The units of all sentences, one after another."""

    cut_features: Ints  # [window, unit], of the cut after the unit
    chunk_features: Ints  # [template, first unit, length - 1]
    chunk_lengths: Ints  # [unit], of the true chunk that starts there, or 0
    sentence_lengths: Ints  # [sentence]


def fit(examples: Examples, feature_count: int) -> Floats:
    lengths = examples.sentence_lengths
    starts = np.cumsum(lengths) - lengths
    groups = np.array_split(np.argsort(lengths, kind="stable"), math.ceil(len(lengths) / _BATCH_SENTENCES))
    batches = [_Batch(examples, starts[group], lengths[group]) for group in groups]
    weights, squares = np.zeros(feature_count), np.full(feature_count, _DAMPING)
    random = np.random.default_rng(0)
    epochs = max(_EPOCHS, _LEAST_STEPS // len(batches))
    order = [batches[index] for _ in range(epochs) for index in random.permutation(len(batches))]
    settled, total = len(order) // 3, np.zeros(feature_count)
    for step, batch in enumerate(order):
        gradient = batch.gradient(weights)
        squares += gradient**2
        weights -= _LEARNING_RATE * gradient / np.sqrt(squares)
        if step >= settled:
            total += weights
    return total / (len(order) - settled)


class _Batch:
    def __init__(self, examples: Examples, starts: Ints, lengths: Ints) -> None:
        place = np.arange(lengths.max())[:, None]
        units = np.minimum(starts + place, starts + lengths - 1)  # [place, sentence]
        size = np.arange(1, LONGEST_CHUNK + 1)
        self.lengths = lengths
        self.inside = place[:, :, None] + size <= lengths[:, None]  # [place, sentence, length - 1]
        first, sentence, extra = np.nonzero(self.inside)
        self.first, self.last = units[first, sentence], units[first + extra, sentence]
        self.truth = examples.chunk_lengths[self.first] == extra + 1
        self.chunk_features = examples.chunk_features[:, self.first, extra].astype(np.intp)
        used, self.last = np.unique(self.last, return_inverse=True)
        self.cut_features = examples.cut_features[:, used].astype(np.intp)
        self.cell = first, sentence, first + extra + 1

    def gradient(self, weights: Floats) -> Floats:
        flat = weights[self.chunk_features].sum(0) + weights[self.cut_features].sum(0)[self.last]
        odds = np.zeros(self.inside.shape)
        odds[self.inside] = np.exp(flat)
        forward, backward = _forward_backward(odds, self.lengths)
        first, sentence, end = self.cell
        error = (
            forward[first, sentence] * odds[self.inside] * backward[end, sentence] / backward[0, sentence] - self.truth
        )
        by_chunk = np.bincount(self.chunk_features.ravel(), np.tile(error, len(self.chunk_features)), len(weights))
        cut_error = np.tile(np.bincount(self.last, error), len(self.cut_features))
        by_cut = np.bincount(self.cut_features.ravel(), cut_error, len(weights))
        return np.add(by_chunk, by_cut, dtype=np.float64)


def _forward_backward(odds: Floats, lengths: Ints) -> tuple[Floats, Floats]:
    """[place, sentence]: the summed odds of all ways to cut the units before each place, and those from it on."""
    places, sentences, _ = odds.shape
    forward, backward = np.zeros((2, places + LONGEST_CHUNK, sentences))
    forward[0] = backward[lengths, np.arange(sentences)] = 1
    for place in range(places):
        forward[place + 1 : place + 1 + LONGEST_CHUNK] += forward[place] * odds[place].T
    for place in reversed(range(places)):
        backward[place] += (backward[place + 1 : place + 1 + LONGEST_CHUNK] * odds[place].T).sum(0)
    return forward, backward
