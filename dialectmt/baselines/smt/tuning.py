"""Minimum error rate training: decode dev, fit the weights to all the n-best lists so far, and decode again."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import product

import numpy as np

from dialectmt.baselines.smt.decoder import LANGUAGE_WEIGHT, Decoder
from dialectmt.baselines.smt.phrases import Features
from dialectmt.evaluation import metrics
from dialectmt.ragged import Floats, Ints, starts_of

USUAL = Features(0.8, 0.4, 0.05, 0.05, rarity=-0.2, phrases=-0.4, characters=0.35)
ROUNDS, PASSES = 3, 4
STEPS = (-0.4, -0.2, -0.1, -0.05, -0.02, 0.02, 0.05, 0.1, 0.2, 0.4)
CAUTION = 100  # BLEU points times chunks that moving a weight by 1 must gain, so that a small dev set moves it little


def tune(decoder_for: Callable[[Features], Decoder], dev: Mapping[tuple[str, str], int]) -> Decoder:
    """The decoder that was best on `dev`, which counts chunks with their translations."""
    lists, weights = _Lists(dev), USUAL
    tried: list[tuple[float, Decoder]] = []
    while dev and len(tried) < ROUNDS:
        decoder = decoder_for(weights)
        tried.append((lists.add(decoder) - lists.penalty(np.array(weights)), decoder))
        before, weights = weights, lists.best_weights(weights)
        if weights == before:
            break
    return max(tried, key=lambda trial: trial[0])[1] if tried else decoder_for(USUAL)


class _Lists:
    def __init__(self, dev: Mapping[tuple[str, str], int]) -> None:
        self._dev, self._chunks = dev, sum(dev.values())
        self._features: dict[tuple[str, str], set[tuple[str, tuple[float, ...]]]] = defaultdict(set)
        self._counts: dict[tuple[str, str], Ints] = {}

    def add(self, decoder: Decoder) -> float:
        """Takes in the decoder's n-best lists, and returns the BLEU of its first choices."""
        for source, reference in self._dev:
            for text, language, phrases, _ in decoder.decode(source):
                self._features[source, reference].add((text, (language, *map(sum, zip(*phrases, strict=True)))))
        new = list({(text, pair[1]) for pair, found in self._features.items() for text, _ in found} - {*self._counts})
        if new:
            self._counts |= zip(new, metrics.count(*zip(*new, strict=True)), strict=True)
        firsts = [
            self._counts[decoder.decode(source)[0].text, reference] * count
            for (source, reference), count in self._dev.items()
        ]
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
