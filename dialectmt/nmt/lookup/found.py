"""The translations of some sentences' chunks, in one row: from the shortcut at first, then from the search."""

import math

import numpy as np

from dialectmt.nmt.lookup.candidates import LISTED, Candidates
from dialectmt.nmt.lookup.shortcut import Shortcut
from dialectmt.nmt.sentences import Hypothesis

UNLISTED = 0.45  # of the doubt that is allowed, the most that may lie on translations that are not listed


class Found:
    def __init__(self, candidates: Candidates, shortcut: Shortcut | None, sure: float = 1.0) -> None:
        """A chunk is settled if the shortcut is so `sure` of a translation."""
        self.candidates, count = candidates, len(candidates.chunks)
        self._probabilities = (
            shortcut.probabilities(candidates) if shortcut else np.eye(LISTED + 1)[np.full(count, LISTED)]
        )
        best = np.arange(count), self._probabilities[:, :-1].argmax(1)
        entries = candidates.entries[best]
        self.best: list[str] = candidates.lexicon.targets[entries].tolist()
        self.changes = candidates.lexicon.target_prints.whole[entries] != candidates.prints.whole
        self.doubtful = (self._probabilities[best] < sure) | (self._probabilities[:, -1] > UNLISTED * (1 - sure))
        self.doubtful |= ~candidates.into_standard  # how a dialect says a word is the network's to tell
        self.doubtful |= self.changes & candidates.is_marked  # the lexicon cannot tell 灰 from はい
        self.beginnings = {
            chunk: beginning
            for start, sentence in zip(candidates.starts.tolist(), candidates.sentences, strict=True)
            for chunk, beginning in enumerate(sentence.beginnings, start)
            if beginning
        }
        self.doubtful[list(self.beginnings)] = True
        self.searched: dict[int, list[Hypothesis]] = {}

    def record(self, chunk: int, hypotheses: list[Hypothesis]) -> None:
        self.searched[chunk], self.best[chunk] = hypotheses, hypotheses[0].text

    def hypotheses(self, chunk: int) -> list[Hypothesis]:
        """Best first."""
        if chunk in self.searched:
            return self.searched[chunk]
        listed = sorted(self.listed(chunk)[0].items(), key=lambda item: -item[1])
        return [Hypothesis(text, math.log(probability)) for text, probability in listed]

    def listed(self, chunk: int) -> tuple[dict[str, float], float]:
        """The shortcut's probability of each listed translation, and of any other."""
        *listed, other = self._probabilities[chunk].tolist()
        if other == 1:
            return {}, 1.0
        texts = self.candidates.lexicon.targets[self.candidates.entries[chunk]].tolist()
        return {text: probability for text, probability in zip(texts, listed, strict=True) if probability}, other
