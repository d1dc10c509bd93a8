"""Self-training: a mixture of clusters that differ in their words, n-grams and sides of sound correspondences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from dialectmt.clustering.bayes import softmax
from dialectmt.clustering.default.correspondences import find_correspondences, variants
from dialectmt.clustering.default.evidence import Choices, Rates
from dialectmt.clustering.default.passages import incidence
from dialectmt.clustering.ngram_matrix import Vocabulary, hashed_ngrams
from dialectmt.ragged import Floats, Ints

# Words carry topic as well as dialect, so they count for little unless the clusters would melt without them.
_WORD_WEIGHT, _NGRAM_WEIGHT, _SIZE_WEIGHT = 0.07, 0.003, 0.07
_LEAST_PURITY, _PURITY_OVER_CHANCE = 0.55, 0.3
_SHARPENING = [1.25**step for step in range(16)]
_STEP = 0.8
_NGRAMS_EVERY = 5


@dataclass(frozen=True)
class Stage:
    rounds: int
    variant_weight: float
    least_sharpening: float = 1.0


@dataclass
class Solution:
    shares: Floats  # passages by clusters
    logits: Floats  # from the text alone
    sizes: Floats  # what the size of each cluster adds
    sharpening: float
    variant_weight: float

    @property
    def clusters(self) -> Ints:
        clusters: Ints = (self.logits + self.sizes).argmax(axis=1)
        return clusters


def one_hot(clusters: Ints, k: int) -> Floats:
    return np.eye(k, dtype=np.float32)[clusters]


class Mixture:
    """The evidence in a set of distinct passages, ready to be clustered in any number of ways."""

    def __init__(self, passages: Sequence[Sequence[str]], joiner: str) -> None:
        self._joiner = joiner
        self.words = list(dict.fromkeys(word for passage in passages for word in passage))
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self.holds = incidence(passages, self._numbers)
        self._repeated = self.holds.sum(axis=0) >= 2
        self._word_rates = Rates(self.holds[:, self._repeated])
        hashed = self._hashed(passages)
        self._vocabulary = Vocabulary.of(hashed, least=2)
        self._ngram_rates = Rates(self._vocabulary.select(hashed))
        self.correspondences = find_correspondences(self.words, self.holds)
        self._variants, frame_of = variants(self.words, self.correspondences)
        self._choices = Choices(self._variants_in(self.holds), frame_of)

    def refine(self, shares: Floats, stage: Stage) -> Solution:
        purity = max(_LEAST_PURITY, 1 / shares.shape[1] + _PURITY_OVER_CHANCE)
        for number in range(stage.rounds):
            if number % _NGRAMS_EVERY == 0 or number == stage.rounds - 1:
                ngrams = _NGRAM_WEIGHT * self._ngram_rates.held_out(shares)
            lexical = _WORD_WEIGHT * self._word_rates.held_out(shares) + ngrams
            sounds = stage.variant_weight * self._choices.held_out(shares)
            sizes = _SIZE_WEIGHT * np.log(shares.mean(axis=0) + 1e-6)
            for sharpening in (stage.least_sharpening * factor for factor in _SHARPENING):
                logits = sharpening * (lexical + sizes) + sounds
                new = softmax(logits) + 1e-12
                if ((new**2).sum(axis=0) / new.sum(axis=0)).min() >= purity:
                    break
            shares = (shares + _STEP * (new - shares)).astype(np.float32)
        return Solution(shares, sharpening * lexical + sounds, sharpening * sizes, sharpening, stage.variant_weight)

    def fit_of(self, clusters: Ints) -> float:
        """The held-out log-likelihood per word of a partition.

        Variants stay out of it: their overlapping frames would reward any split along them.
        """
        shares = one_hot(clusters, clusters.max() + 1)
        logs = self._word_rates.held_out(shares) + np.log(shares.mean(axis=0) + 1e-12)
        return float(np.logaddexp.reduce(logs, axis=1).sum() / max(self._word_rates.holds.nnz, 1))

    def tables(self, solution: Solution) -> tuple[Floats, Floats, Floats]:
        """What each word, n-gram and variant adds to each cluster's logit."""
        return (
            solution.sharpening * _WORD_WEIGHT * self._word_rates.log_rates(solution.shares),
            solution.sharpening * _NGRAM_WEIGHT * self._ngram_rates.log_rates(solution.shares),
            solution.variant_weight * self._choices.log_rates(solution.shares),
        )

    def logits(self, passages: Sequence[Sequence[str]], tables: tuple[Floats, Floats, Floats]) -> Floats:
        """For passages that were not learnt from."""
        holds = incidence(passages, self._numbers)
        features = holds[:, self._repeated], self._vocabulary.select(self._hashed(passages)), self._variants_in(holds)
        logits: Floats = np.sum([feature @ table for feature, table in zip(features, tables, strict=True)], axis=0)
        return logits

    def _hashed(self, passages: Sequence[Sequence[str]]) -> csr_array:
        return hashed_ngrams([f" {self._joiner.join(passage)} " for passage in passages], shortest=2)

    def _variants_in(self, holds: csr_array) -> csr_array:
        return (holds @ self._variants).sign()
