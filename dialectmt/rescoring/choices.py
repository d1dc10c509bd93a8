"""The chunks that have several hypotheses, with what is known about each hypothesis."""

from collections.abc import Collection, Sequence

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein
from rapidfuzz.process import cpdist

from dialectmt.nmt.lexicon import Lexicon
from dialectmt.nmt.sentences import Hypothesis, Sentence
from dialectmt.ragged import Floats, ranges, starts_of
from dialectmt.rescoring.usage import EDGE, Usage
from dialectmt.text.kana import to_hiragana


class Choices:
    """Arrays have one row per hypothesis, and a chunk's rows are adjacent."""

    def __init__(self, sentences: Sequence[Sentence], found: Sequence[Sequence[Sequence[Hypothesis]]]) -> None:
        """`found` holds the hypotheses of each chunk of each sentence."""
        self.places: list[tuple[int, int]] = []  # of each chunk: its sentence, and its place in that
        self._contexts: list[tuple[Sentence, str, str, str]] = []
        hypotheses: list[Hypothesis] = []
        sizes = []
        for number, (sentence, lists) in enumerate(zip(sentences, found, strict=True)):
            for place, options in enumerate(lists):
                if len(options) > 1:
                    before = lists[place - 1][0].text if place else EDGE
                    after = lists[place + 1][0].text if place + 1 < len(lists) else EDGE
                    self.places.append((number, place))
                    self._contexts += [(sentence, sentence.chunks[place], before, after)] * len(options)
                    hypotheses += options
                    sizes.append(len(options))
        self.texts = [hypothesis.text for hypothesis in hypotheses]
        self.lengths = np.array(list(map(len, self.texts)))
        self.log_probabilities = np.array([hypothesis.log_probability for hypothesis in hypotheses])
        self.sizes = np.array(sizes, np.int64)
        self.starts, self.owners = starts_of(self.sizes), np.repeat(np.arange(len(sizes)), self.sizes)

    def features(self, lexicon: Lexicon, usage: Usage, ordinary: Collection[str]) -> Floats:
        """[hypotheses, features], the network's score first. `ordinary` are the labels that mark their kanji."""
        sentences, chunks, before, after = zip(*self._contexts, strict=True)
        plain = [to_hiragana(chunk) for chunk in chunks]
        edits = cpdist(plain, self.texts, scorer=Levenshtein.distance)
        own, anywhere = lexicon.pair_counts(sentences, plain, self.texts).T
        of_source = [edits, edits == 0, self.lengths]
        columns = [
            self.log_probabilities,
            *of_source,
            self.lengths == 0,
            np.log1p(own),
            np.log1p(anywhere),
            anywhere > 0,
        ]
        columns += usage.features(before, self.texts, after)
        if ordinary:
            # Text in ordinary spelling changes less than a transcription does, and its kanji hardly at all.
            marked = [
                "".join(new for old, new in zip(*pair, strict=True) if old != new)
                for pair in zip(chunks, plain, strict=True)
            ]
            lost = np.array(list(map(len, marked))) - cpdist(marked, self.texts, scorer=LCSseq.similarity)
            applies = np.array([sentence.source_label in ordinary for sentence in sentences])
            columns += [applies * column for column in (*of_source, lost)]
        import os

        if os.environ.get("DIC"):
            from dialectmt.text.dictionary import reading_cost

            columns += [np.array([reading_cost(t) if t else 0 for t in self.texts])]
        table = np.column_stack(columns)
        return table - table[self.starts][self.owners]  # only differences within a chunk matter

    def total(self, values: Floats) -> Floats:
        """For each hypothesis, the sum over its chunk."""
        return np.add.reduceat(values, self.starts)[self.owners]

    def softmax(self, scores: Floats) -> Floats:
        weights = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.owners])
        return weights / self.total(weights)

    def expected_edits(self, beliefs: Floats) -> Floats:
        """How many characters of each hypothesis are wrong, if the truth is one of its chunk's."""
        sizes = self.sizes[self.owners]
        rows, others = np.repeat(np.arange(len(sizes)), sizes), ranges(self.starts[self.owners], sizes)
        texts = np.array(self.texts, object)
        edits = cpdist(texts[rows].tolist(), texts[others].tolist(), scorer=Levenshtein.distance)
        return np.bincount(rows, edits * beliefs[others])
