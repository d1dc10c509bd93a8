"""Phrase-based translations of the chunks that the network doubts.

Where most words are new, piecing a chunk together from parts of known ones is nearly as good as the network, and it
goes wrong in other places. It is also several times slower, so it is asked only in doubt.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from dialectmt.baselines.smt.decoder import Decoder
from dialectmt.baselines.smt.language_model import StepwiseModel
from dialectmt.baselines.smt.phrases import PhraseTable
from dialectmt.baselines.smt.tuning import USUAL
from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.lexicon import Row
from dialectmt.nmt.sentences import Hypothesis, Sentence
from dialectmt.text.kana import to_hiragana

SPARSE = 0.3  # the share of chunk pairs seen only once, from which a corpus gains enough to be worth the time
DISTANT = 0.3  # a dialect is far from the rest if it shares less than this of its chunk pairs with them
SHARED = ""
DOUBT = math.log(0.7)
PROPOSALS, HANDICAP = 3, 2.0  # how many join the network's hypotheses, and how many nats behind its last
UNLISTED = -6.0  # the score, relative to the best, of a translation that the phrases do not give

Scores = dict[str, float]  # translations, best first, with their scores relative to the best
Opinion = tuple[float, bool, bool]  # a translation's score here, whether it has one, and whether the network lacks it
NO_OPINION = 0.0, False, False


def is_sparse(rows: Sequence[Row]) -> bool:
    pairs = _pairs(rows)
    return sum(count == 1 for count in pairs.values()) > SPARSE * pairs.total()


def learn_phrases(rows: Sequence[Row]) -> dict[str, Any]:
    """Phrase tables know no labels. So a dialect that is far from the rest gets its own, and the rest share one."""
    everywhere, by_dialect = _pairs(rows), defaultdict(list)
    for row in rows:
        by_dialect[row[0]].append(row)
    tables: dict[str, list[Row]] = defaultdict(list)
    for dialect, own_rows in by_dialect.items():
        own = _pairs(own_rows)
        shared = sum(count for pair, count in own.items() if everywhere[pair] > count)
        tables[dialect if shared < DISTANT * own.total() else SHARED] += own_rows
    return {name: PhraseTable.count(_pairs(found)) for name, found in tables.items()}


class SecondOpinion:
    def __init__(self, stored: Callable[[], dict[str, Any]], rows: Sequence[Row]) -> None:
        """`stored` gives what `learn_phrases` made. It is called when the first doubt arises."""
        self._stored, self._rows = cache(stored), rows
        self._decoder, self._scores = cache(self._make_decoder), lru_cache(maxsize=20_000)(self._decode)

    def ask(
        self, sentences: Sequence[Sentence], found: Sequence[Sequence[Sequence[Hypothesis]]]
    ) -> dict[tuple[int, int], Scores]:
        """Its translations of each doubtful chunk, by the number of the sentence and the place in that."""
        doubts = {
            (number, place): (sentence.source_label, sentence.chunks[place])
            for number, (sentence, lists) in enumerate(zip(sentences, found, strict=True))
            for place, options in enumerate(lists)
            if options[0].log_probability < DOUBT
        }
        return dict(zip(doubts, self.translate(list(doubts.values())), strict=True))

    def translate(self, chunks: Sequence[tuple[str, str]]) -> list[Scores]:
        """Each chunk comes after its dialect."""
        return [self._scores(name if name in self._stored() else SHARED, to_hiragana(chunk)) for name, chunk in chunks]

    def _decode(self, table: str, chunk: str) -> dict[str, float]:
        candidates = self._decoder(table).search(chunk)
        return {candidate.text: candidate.score - candidates[0].score for candidate in candidates}

    def _make_decoder(self, table: str) -> Decoder:
        return Decoder(PhraseTable(**self._stored()[table]), self._language, USUAL)

    @cached_property
    def _language(self) -> StepwiseModel:
        targets: Counter[str] = Counter()
        for _, target_label, _, target, count in self._rows:
            if target_label == STANDARD:
                targets[target] += count
        return StepwiseModel(targets)


def compare(options: list[Hypothesis], scores: Scores) -> tuple[list[Hypothesis], list[Opinion]]:
    """The network's options with the best of the others added, and what the phrases think of each."""
    known, behind = {option.text for option in options}, options[-1].log_probability - HANDICAP
    options = options + [Hypothesis(text, behind) for text in list(scores)[:PROPOSALS] if text not in known]
    return options, [(scores.get(text, UNLISTED), text in scores, text not in known) for text, _ in options]


def _pairs(rows: Sequence[Row]) -> Counter[tuple[str, str]]:
    pairs: Counter[tuple[str, str]] = Counter()
    for source_label, _, source, target, count in rows:
        if source_label != STANDARD:
            pairs[to_hiragana(source), target] += count
    return pairs
