"""The chunks that have several hypotheses, with what is known about each hypothesis."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein
from rapidfuzz.process import cpdist

from dialectmt.nmt.lookup.found import Found
from dialectmt.nmt.sentences import Hypothesis
from dialectmt.ragged import Floats, Ints, lengths_of, ranges, starts_of
from dialectmt.rescoring.second_opinion import DOUBT, NO_OPINION, Opinion, SecondOpinion, compare
from dialectmt.rescoring.usage import EDGE, Usage
from dialectmt.text.kana import to_hiragana

HANDICAP = 6.0  # nats behind the best, for a translation that the search did not find
FAMILIAR = 3  # occurrences in training
LISTED = 0.1  # how likely the shortcut must find such a translation for it to be considered


@dataclass
class Knowledge:
    """What is known beyond the network."""

    usage: Usage
    ordinary: Collection[str]  # the labels in ordinary Japanese spelling
    dictionary: Callable[[str], float] | None  # how unlike the target language a chunk is
    second_opinion: SecondOpinion | None


class Choices:
    """Arrays have one row per hypothesis, and a chunk's rows are adjacent."""

    def __init__(self, found: Found, chunks: Ints, standardness: Floats, knowledge: Knowledge) -> None:
        """`chunks` were searched. `standardness` is how sure it is that each sentence is standard already, or 0."""
        self._found, self._knowledge, candidates = found, knowledge, found.candidates
        numbers = candidates.sentence_of[chunks]
        rows = list(zip(chunks.tolist(), (candidates.sentences[number] for number in numbers.tolist()), strict=True))
        second = {}
        if knowledge.second_opinion:
            doubts = {
                chunk: (sentence.source_label, candidates.chunks[chunk])
                for chunk, sentence in rows
                if found.searched[chunk][0].log_probability < DOUBT
            }
            second = dict(zip(doubts, knowledge.second_opinion.translate(list(doubts.values())), strict=True))

        is_ordinary = np.array([sentence.source_label in knowledge.ordinary for _, sentence in rows], bool)
        may_stay = (is_ordinary & candidates.into_standard[chunks]) | (standardness[numbers] > 0)
        hypotheses: list[Hypothesis] = []
        self._opinions: list[Opinion] = []
        self._shortcut: list[float] = []
        sizes = []
        for chunk, stays in zip(chunks.tolist(), may_stay.tolist(), strict=True):
            is_forced = chunk in found.beginnings
            options, (listed, unlisted) = found.searched[chunk], found.listed(chunk)
            if not is_forced and (listed or stays):
                others = [text for text, probability in listed.items() if probability > LISTED]
                options = _with(options, others + [to_hiragana(candidates.chunks[chunk])] * stays)
            opinions = [NO_OPINION] * len(options)
            if not is_forced and chunk in second:
                options, opinions = compare(options, second[chunk])
            sizes.append(len(options))
            if len(options) > 1:
                hypotheses += options
                self._opinions += opinions
                self._shortcut += [listed.get(text, unlisted) for text, _ in options]
        is_open = np.array(sizes) > 1
        self.chunks, self.sizes = chunks[is_open], np.array(sizes, np.int64)[is_open]
        self.starts, self.owners = starts_of(self.sizes), np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.texts = [hypothesis.text for hypothesis in hypotheses]
        self.lengths = lengths_of(self.texts)
        self.log_probabilities = np.array([hypothesis.log_probability for hypothesis in hypotheses])
        self._standardness, self._is_ordinary = standardness[numbers[is_open]], is_ordinary[is_open]

    def features(self) -> Floats:
        """[hypotheses, features], the network's score first."""
        knowledge, candidates, owners = self._knowledge, self._found.candidates, self.owners
        written = [candidates.chunks[chunk] for chunk in self.chunks.tolist()]
        plain = list(map(to_hiragana, written))
        edits = cpdist(self._spread(plain), self.texts, scorer=Levenshtein.distance)
        entries = candidates.lexicon.entries_for(candidates.places[self.chunks][owners], self.texts)
        own, anywhere, _ = candidates.lexicon.counts(entries[:, None], candidates.dialects[self.chunks][owners])[:, 0].T
        of_change = [edits, edits == 0, self.lengths]
        if knowledge.dictionary:
            of_change.append(np.array(list(map(knowledge.dictionary, self.texts))))
        columns = [self.log_probabilities, np.log(self._shortcut), *of_change, self.lengths == 0]
        columns += [np.log1p(own), np.log1p(anywhere), anywhere > 0]
        columns += knowledge.usage.features(self._neighbours(-1), self.texts, self._neighbours(1))
        columns.append((edits == 0) * self._standardness[owners])
        if knowledge.ordinary:
            # Text in ordinary spelling changes less than a transcription does, and its kanji hardly at all.
            marked = self._spread(list(map(_marked, written, plain)))
            lost = lengths_of(marked) - cpdist(marked, self.texts, scorer=LCSseq.similarity)
            columns += [self._is_ordinary[owners] * column for column in (*of_change, lost)]
        if knowledge.second_opinion:
            columns += list(np.array(self._opinions).T)
        table = np.column_stack(columns)
        table -= table[self.starts][owners]  # only differences within a chunk matter
        # Choosing among a familiar word's translations is another task than spelling a new one.
        return np.hstack([table, table * (candidates.total[self.chunks] >= FAMILIAR)[owners, None]])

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
        return np.add.reduceat(edits * beliefs[others], starts_of(sizes))

    def _spread(self, texts: list[str]) -> list[str]:
        return np.array(texts, object)[self.owners].tolist()

    def _neighbours(self, offset: int) -> list[str]:
        sentence_of, best = np.append(self._found.candidates.sentence_of, -1), self._found.best
        inner = (sentence_of[self.chunks + offset] == sentence_of[self.chunks]).tolist()
        places = zip(self.chunks.tolist(), inner, strict=True)
        return self._spread([best[chunk + offset] if is_inner else EDGE for chunk, is_inner in places])


def _with(options: list[Hypothesis], others: list[str]) -> list[Hypothesis]:
    known, score = {option.text for option in options}, options[0].log_probability - HANDICAP
    return options + [Hypothesis(text, score) for text in dict.fromkeys(others) if text not in known]


def _marked(chunk: str, plain: str) -> str:
    return "".join(character for written, character in zip(chunk, plain, strict=True) if written != character)
