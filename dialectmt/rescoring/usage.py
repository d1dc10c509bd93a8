"""How the target language uses its words: how often, after which, and how they are spelt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from dialectmt.baselines.smt.language_model import LanguageModel
from dialectmt.ragged import Floats, Ints, Table, lengths_of

EDGE = "\n"  # stands before and after a sentence
ENDING = 2  # characters that stand for a word's grammatical class
MOST_PAIRS = 100_000  # the commonest teach the model of running text, which is built on loading
AHEAD = 5  # characters of the next word that it scores


class Usage:
    def __init__(self, words: list[str], firsts: list[int], seconds: list[int], counts: list[int]) -> None:
        """Each pair of adjacent words, by their places in `words`, with its count."""
        self._words = words
        self._numbers = {word: number for number, word in enumerate(words)}
        endings = dict.fromkeys(word[-ENDING:] for word in words)
        self._endings = {ending: number for number, ending in enumerate(endings, len(words))}
        self._size = len(words) + len(endings) + 1  # the last number is anything unknown
        ending_of = np.array([self._endings[word[-ENDING:]] for word in words], np.int64)
        first, second = np.array(firsts, np.int64), np.array(seconds, np.int64)
        kinds = [(first, second), (first, ending_of[second]), (ending_of[first], second)]
        self._pairs = Table(np.concatenate([left * self._size + right for left, right in kinds]), np.tile(counts, 3))
        self._counts = np.bincount(np.r_[second, ending_of[second]], np.tile(counts, 2), self._size)
        self._total = sum(counts)
        commonest = np.argsort(np.negative(counts), kind="stable")[:MOST_PAIRS]
        self._running = LanguageModel.learn(
            *([words[word] for word in side[commonest].tolist()] for side in (first, second))
        )
        self._spelling = LanguageModel.learn([EDGE] * len(words), [word + EDGE for word in words])

    @staticmethod
    def count(sentences: Iterable[Sequence[str | None]]) -> dict[str, list[Any]]:
        """The arguments of `Usage`, which are also its stored form."""
        numbers = {EDGE: 0}
        pairs: Counter[tuple[int, int]] = Counter()
        for sentence in sentences:
            pairs.update(pairwise([0, *(numbers.setdefault(word or "", len(numbers)) for word in sentence), 0]))
        firsts, seconds = zip(*pairs, strict=True)
        return {
            "words": list(numbers),
            "firsts": list(firsts),
            "seconds": list(seconds),
            "counts": list(pairs.values()),
        }

    def features(self, before: Sequence[str], words: Sequence[str], after: Sequence[str]) -> list[Floats]:
        (left, _), (word, ending), (right, _) = map(self._encode, (before, words, after))
        counts = self._counts[word]
        unknown = np.flatnonzero(counts == 0)
        spelling, length = np.zeros((2, len(words)))
        new = [words[index] + EDGE for index in unknown.tolist()]
        spelling[unknown], length[unknown] = self._spelling.log_probabilities([EDGE] * len(new), new), lengths_of(new)
        running = self._running.log_probabilities(
            before, [word + rest[:AHEAD] for word, rest in zip(words, after, strict=True)]
        )
        pairs = (left, word), (word, right), (left, ending), (ending, right)
        return [
            np.sign(counts),
            np.log1p(counts),
            spelling,
            length,
            running,
            *(self._affinity(*pair) for pair in pairs),
        ]

    def _encode(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        unknown = self._size - 1
        numbers = [self._numbers.get(word, unknown) for word in words]
        return np.array(numbers), np.array([self._endings.get(word[-ENDING:], unknown) for word in words])

    def _affinity(self, left: Ints, right: Ints) -> Floats:
        """The log of how much more often than by chance the two are adjacent."""
        expected = self._counts[left] * self._counts[right] / self._total
        return np.log1p(self._pairs.get(left * self._size + right)) - np.log1p(expected)
