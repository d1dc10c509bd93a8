"""Beam search from left to right. Without reordering, a stack is just a place in the source."""

from functools import cache, lru_cache
from heapq import nlargest
from operator import itemgetter, mul
from typing import NamedTuple

from dialectmt.baselines.smt.language_model import END, START, StepwiseModel
from dialectmt.baselines.smt.phrases import LONGEST, Features, PhraseTable

LANGUAGE_WEIGHT = 0.5  # fixed, since only the ratios of weights matter; it also gives MARGIN its meaning
BEAM, OPTIONS, MARGIN = 8, 6, 5.0

_Partial = tuple[float, str, str, float, tuple[Features, ...]]  # score, text, state and score of the n-gram model


class Candidate(NamedTuple):
    text: str
    language: float  # log-probability
    phrases: tuple[Features, ...]
    score: float


class Decoder:
    def __init__(self, table: PhraseTable, model: StepwiseModel, weights: Features) -> None:
        self._table, self._model, self._weights = table, model, weights
        self._options = lru_cache(maxsize=2**17)(self._best_options)
        self.decode = cache(self.search)

    def _best_options(self, source: str) -> list[tuple[float, str, Features]]:
        scored = [
            (sum(map(mul, features, self._weights)), target, features)
            for target, features in self._table.translations(source)
        ]
        return nlargest(OPTIONS, scored, key=itemgetter(0))

    def search(self, chunk: str) -> list[Candidate]:
        """Different translations, best first."""
        source, read = START + chunk + END, self._model.read
        # Hypotheses with the same text have the same future, so each stack keeps the best of them.
        stacks: list[dict[str, _Partial]] = [{"": (0.0, "", "", 0.0, ())}, *({} for _ in source)]
        floors = [-float("inf")] * len(stacks)
        for start in range(len(source)):
            alive = nlargest(BEAM, (one for one in stacks[start].values() if one[0] >= floors[start]))
            for end in range(start + 1, min(start + LONGEST, len(source)) + 1):
                options, stack = self._options(source[start:end]), stacks[end]
                for score, text, state, language, phrases in alive if options else ():
                    for gain, target, features in options:
                        if score + gain < floors[end]:  # the n-gram model can only lower it
                            break
                        likelihood, after = read(state, target)
                        total, longer = score + gain + LANGUAGE_WEIGHT * likelihood, text + target
                        if total >= floors[end] and (longer not in stack or total > stack[longer][0]):
                            stack[longer] = total, longer, after, language + likelihood, (*phrases, features)
                            floors[end] = max(floors[end], total - MARGIN)
        best = nlargest(2 * BEAM, stacks[-1].values())
        return [Candidate(text[1:-1], language, phrases, score) for score, text, _, language, phrases in best]
