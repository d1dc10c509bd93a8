"""The chunks that have several hypotheses, with what is known about each hypothesis."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein
from rapidfuzz.process import cpdist

from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.lexicon import Lexicon
from dialectmt.nmt.sentences import Hypothesis, Sentence
from dialectmt.ragged import Floats, ranges, starts_of
from dialectmt.rescoring.second_opinion import NO_OPINION, Opinion, SecondOpinion, compare
from dialectmt.rescoring.usage import EDGE, Usage
from dialectmt.text.kana import to_hiragana

Found = Sequence[list[list[Hypothesis]]]  # for each sentence and each of its chunks, best first
UNCHANGED_HANDICAP = 6.0  # nats behind the best, for a chunk left as it is that the search did not find


@dataclass
class Knowledge:
    """What is known beyond the network."""

    lexicon: Lexicon
    usage: Usage
    ordinary: Collection[str]  # the labels in ordinary Japanese spelling
    standardness: Callable[[Sequence[Sentence]], Floats]  # how sure it is that each is standard already, or 0
    dictionary: Callable[[str], float] | None  # how unlike the target language a chunk is
    second_opinion: SecondOpinion | None


class Choices:
    """Arrays have one row per hypothesis, and a chunk's rows are adjacent."""

    def __init__(self, sentences: Sequence[Sentence], found: Found, knowledge: Knowledge) -> None:
        self._sentences, self._knowledge = sentences, knowledge
        self._standardness = knowledge.standardness(sentences)
        self.places: list[tuple[int, int]] = []  # of each chunk: its sentence, and its place in that
        self._contexts: list[tuple[int, str, str, str]] = []
        hypotheses: list[Hypothesis] = []
        sizes = []
        self._opinions: list[Opinion] = []
        second = knowledge.second_opinion.ask(sentences, found) if knowledge.second_opinion else {}
        for number, (sentence, lists) in enumerate(zip(sentences, found, strict=True)):
            is_close = sentence.target_label == STANDARD and sentence.source_label in knowledge.ordinary
            may_stay = is_close or self._standardness[number] > 0
            for place, (chunk, options) in enumerate(zip(sentence.chunks, lists, strict=True)):
                is_free = not (sentence.beginnings and sentence.beginnings[place])
                options = _with_unchanged(options, chunk) if may_stay and is_free else options
                opinions = [NO_OPINION] * len(options)
                if is_free and (number, place) in second:
                    options, opinions = compare(options, second[number, place])
                if len(options) > 1:
                    before = lists[place - 1][0].text if place else EDGE
                    after = lists[place + 1][0].text if place + 1 < len(lists) else EDGE
                    self.places.append((number, place))
                    self._contexts += [(number, chunk, before, after)] * len(options)
                    hypotheses += options
                    self._opinions += opinions
                    sizes.append(len(options))
        self.texts = [hypothesis.text for hypothesis in hypotheses]
        self.lengths = np.array(list(map(len, self.texts)))
        self.log_probabilities = np.array([hypothesis.log_probability for hypothesis in hypotheses])
        self.sizes = np.array(sizes, np.int64)
        self.starts, self.owners = starts_of(self.sizes), np.repeat(np.arange(len(sizes)), self.sizes)

    def features(self) -> Floats:
        """[hypotheses, features], the network's score first."""
        knowledge = self._knowledge
        numbers, chunks, before, after = zip(*self._contexts, strict=True)
        sentences, plain = [self._sentences[number] for number in numbers], [to_hiragana(chunk) for chunk in chunks]
        edits = cpdist(plain, self.texts, scorer=Levenshtein.distance)
        own, anywhere = knowledge.lexicon.pair_counts(sentences, plain, self.texts).T
        of_change = [edits, edits == 0, self.lengths]
        if knowledge.dictionary:
            of_change.append(np.array(list(map(knowledge.dictionary, self.texts))))
        columns = [
            self.log_probabilities,
            *of_change,
            self.lengths == 0,
            np.log1p(own),
            np.log1p(anywhere),
            anywhere > 0,
        ]
        columns += knowledge.usage.features(before, self.texts, after)
        columns.append((edits == 0) * self._standardness[list(numbers)])
        if knowledge.ordinary:
            # Text in ordinary spelling changes less than a transcription does, and its kanji hardly at all.
            marked = list(map(_marked, chunks, plain))
            lost = np.array(list(map(len, marked))) - cpdist(marked, self.texts, scorer=LCSseq.similarity)
            applies = np.array([sentence.source_label in knowledge.ordinary for sentence in sentences])
            columns += [applies * column for column in (*of_change, lost)]
        if knowledge.second_opinion:
            columns += list(np.array(self._opinions).T)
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
        return np.add.reduceat(edits * beliefs[others], starts_of(sizes))


def _with_unchanged(options: list[Hypothesis], chunk: str) -> list[Hypothesis]:
    plain = to_hiragana(chunk)
    if any(option.text == plain for option in options):
        return options
    return [*options, Hypothesis(plain, options[0].log_probability - UNCHANGED_HANDICAP)]


def _marked(chunk: str, plain: str) -> str:
    return "".join(character for written, character in zip(chunk, plain, strict=True) if written != character)
