"""A character n-gram model that is read one phrase at a time, as a decoder needs."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

START, END = "\x02", "\x03"  # around every chunk, so that phrases and n-grams know its edges
ORDER, DISCOUNT = 7, 0.8


class StepwiseModel:
    """Interpolated Kneser-Ney. A state is the longest end of the text so far that was seen as a context."""

    def __init__(self, texts: Mapping[str, int]) -> None:
        self._counts: Counter[str] = Counter()
        for text, count in texts.items():
            edged = START + text + END
            for end in range(2, len(edged) + 1):
                self._counts[edged[max(end - ORDER, 0) : end]] += count
        # A shorter n-gram counts once for each character that it has been seen after.
        for length in range(ORDER, 1, -1):
            self._counts.update([ngram[1:] for ngram in self._counts if len(ngram) == length])
        self._kinds = Counter(ngram[:-1] for ngram in self._counts)
        self._totals: Counter[str] = Counter()
        for ngram, count in self._counts.items():
            self._totals[ngram[:-1]] += count
        self._probability = lru_cache(maxsize=2**19)(self._interpolate)
        self.read = lru_cache(maxsize=2**19)(self._read)

    def _read(self, state: str, phrase: str) -> tuple[float, str]:
        """The phrase's log-probability, and the state after it. The first state is empty."""
        if len(phrase) > 1:
            before, state = self.read(state, phrase[:-1])
            last, state = self.read(state, phrase[-1])
            return before + last, state
        if phrase == START:
            return 0.0, START
        ngram = state = state + phrase
        while state and state not in self._totals:
            state = state[1:]
        return math.log(self._probability(ngram)), state

    def _interpolate(self, ngram: str) -> float:
        context = ngram[:-1]
        lower: float = self._probability(ngram[1:]) if context else 1 / (self._kinds[""] + 1)
        own = max(self._counts.get(ngram, 0) - DISCOUNT, 0)
        return (own + DISCOUNT * self._kinds[context] * lower) / self._totals[context]
