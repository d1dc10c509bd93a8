"""Minimum error rate training: decode dev, fit the weights to all the n-best lists so far, and decode again."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import islice, product

import numpy as np

from dialectmt.baselines.smt.decoder import Decoder, estimate
from dialectmt.baselines.smt.language_model import LanguageModel
from dialectmt.baselines.smt.phrases import USUAL, Features, PhraseTable
from dialectmt.baselines.smt.search import LANGUAGE_WEIGHT
from dialectmt.evaluation import metrics
from dialectmt.ragged import Floats, Ints, starts_of

ROUNDS, PASSES = 3, 4
STEPS = (-0.4, -0.2, -0.1, -0.05, -0.02, 0.02, 0.05, 0.1, 0.2, 0.4)
CAUTION = 100  # BLEU points times chunks that moving a weight by 1 must gain, so that a small dev set moves it little


def tune(table: PhraseTable, features: Floats, model: LanguageModel, dev: Mapping[tuple[str, str], int]) -> Decoder:
    """The decoder that was best on `dev`, which counts chunks with their translations."""
    lists, weights, estimates = _Lists(dev), USUAL, estimate(table, model)
    if not dev:
        return Decoder(table, model, features @ weights, estimates)
    tried: list[tuple[float, Decoder]] = []
    for _ in range(ROUNDS):
        decoder = Decoder(table, model, features @ weights, estimates)
        tried.append((lists.add(decoder, features) - lists.penalty(np.array(weights)), decoder))
        before, weights = weights, lists.best_weights(weights)
        if weights == before:
            break
    return max(tried, key=lambda trial: trial[0])[1]


class _Lists:
    def __init__(self, dev: Mapping[tuple[str, str], int]) -> None:
        self._dev, self._chunks = dev, sum(dev.values())
        self._features: dict[tuple[str, str], set[tuple[str, tuple[float, ...]]]] = defaultdict(set)
        self._counts: dict[tuple[str, str], Ints] = {}

    def add(self, decoder: Decoder, features: Floats) -> float:
        """Takes in the decoder's n-best lists, and returns the BLEU of its first choices."""
        pairs, choices = iter(self._dev), {}
        for sizes, texts, _, language, phrases in decoder.decode([source for source, _ in self._dev]):
            sums = np.column_stack([language, np.add.reduceat(features[phrases.values], phrases.starts)]).round(3)
            candidates = zip(texts, map(tuple, sums.tolist()), strict=True)
            for size, pair in zip(sizes, pairs, strict=False):
                own = list(islice(candidates, size))
                self._features[pair].update(own)
                choices[pair] = own[0][0]
        new = list({(text, pair[1]) for pair, found in self._features.items() for text, _ in found} - {*self._counts})
        if new:
            self._counts |= zip(new, metrics.count(*zip(*new, strict=True)), strict=True)
        firsts = [self._counts[text, pair[1]] * self._dev[pair] for pair, text in choices.items()]
        return metrics.bleu(np.sum(firsts, 0))

    def penalty(self, weights: Floats) -> float:
        return float(CAUTION * np.abs(weights - USUAL).sum() / self._chunks)

    def best_weights(self, start: Features) -> Features:
        """Moves one weight at a time, for as long as BLEU rises."""
        rows = [(pair, *entry) for pair, found in self._features.items() for entry in sorted(found)]
        features = np.array([values for _, _, values in rows])
        counts = np.array([self._counts[text, pair[1]] * self._dev[pair] for pair, text, _ in rows])
        sizes = np.array([len(found) for found in self._features.values()])
        starts = starts_of(sizes)

        def merit(weights: Floats) -> float:
            scores = features @ [LANGUAGE_WEIGHT, *weights]
            winners = np.flatnonzero(scores == np.repeat(np.maximum.reduceat(scores, starts), sizes))
            return metrics.bleu(counts[winners[np.searchsorted(winners, starts)]].sum(0)) - self.penalty(weights)

        best = np.array(start)
        for _, axis in product(range(PASSES), np.eye(len(start))):
            best = max([best, *(best + step * axis for step in STEPS)], key=merit)
        return Features(*best.tolist())
