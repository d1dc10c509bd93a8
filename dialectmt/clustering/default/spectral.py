"""Place passages along the directions in which different words of the same passage agree."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, hstack
from scipy.sparse.linalg import LinearOperator, eigsh

from dialectmt.clustering.ngram_matrix import Vocabulary, hashed_ngrams
from dialectmt.ragged import Floats

_WHOLE_WORD_WEIGHT = 3
_RARITY_DAMPING = 2
_DENSE_UP_TO = 200


def embed(words: Sequence[str], holds: csr_array, dimensions: int, seed: int) -> Floats:
    """Passages by up to so many dimensions, the strongest first. `holds` is passages by words.

    This is correspondence analysis of words and their n-grams with one change: a word's co-occurrence with itself is
    left out. Otherwise every long word, and so every topic, would make a direction of its own.
    """
    parts = _word_parts(words, holds)
    uses = holds.sum(axis=0)
    totals, word_mass = parts.T @ uses, parts.sum(axis=1)
    scale = 1 / np.sqrt(totals**2 / (parts.multiply(parts).T @ uses) + _RARITY_DAMPING)
    parts, mean = (parts @ diags_array(scale)).tocsr(), scale * totals / totals.sum()
    mass = holds @ word_mass
    weights = 1 / (mass + 0.1 * mass.mean() + 1e-6)
    own = holds.T @ weights

    def per_word(directions: Floats) -> Floats:
        centred: Floats = parts @ directions - np.multiply.outer(word_mass, mean @ directions)
        return centred

    def covariance(direction: Floats) -> Floats:
        values = per_word(direction.ravel())
        others = holds.T @ (weights * (holds @ values)) - own * values
        # The shift keeps the solver going where nothing varies.
        product: Floats = parts.T @ others - mean * (word_mass @ others) + direction.ravel()
        return product

    size = parts.shape[1]
    if size <= max(_DENSE_UP_TO, 2 * dimensions):
        strengths, directions = np.linalg.eigh(
            np.array([covariance(unit) for unit in np.eye(size)]).reshape(size, size)
        )
    else:
        start = np.random.default_rng(seed).normal(size=size)
        operator = LinearOperator((size, size), covariance, dtype=float)
        strengths, directions = eigsh(operator, dimensions, which="LA", tol=1e-4, v0=start)
    best = np.argsort(-strengths)[:dimensions]
    points: Floats = (
        holds @ per_word(directions[:, best]) * weights[:, None] * np.sqrt((strengths[best] - 1).clip(1e-9))
    )
    return points


def _word_parts(words: Sequence[str], holds: csr_array) -> csr_array:
    """Words by the n-grams and whole words that occur more than once."""
    hashed = hashed_ngrams([f" {word} " for word in words], shortest=2)
    ngrams = Vocabulary.of(hashed).select(hashed)
    counts = ngrams.sum(axis=1)
    parts = hstack([diags_array((counts / counts.mean()) ** -0.5) @ ngrams, _WHOLE_WORD_WEIGHT * eye_array(len(words))])
    repeated = (parts > 0).T @ holds.sum(axis=0) >= 2
    return csr_array(parts)[:, repeated if repeated.any() else ~repeated]
