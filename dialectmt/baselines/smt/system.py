"""The whole system: learned from training sentences, tuned on dev, and blind to dialect labels."""

from collections.abc import Sequence

from dialectmt.baselines.smt.decoder import learn_language
from dialectmt.baselines.smt.phrases import count_pairs, extract
from dialectmt.baselines.smt.tuning import tune
from dialectmt.nmt.lookup.lexicon import count_rows
from dialectmt.nmt.sentences import Sentence
from dialectmt.text.kana import to_hiragana


class PhraseBased:
    def __init__(self, train: Sequence[Sentence], dev: Sequence[Sentence]) -> None:
        rows = count_rows(train)
        self._decoder = tune(*extract(count_pairs(rows)), learn_language(rows), count_pairs(count_rows(dev)))
        self._known: dict[str, str] = {}

    def translate(self, sentence: Sentence) -> list[str]:
        chunks = [to_hiragana(chunk) for chunk in sentence.chunks]
        new = [chunk for chunk in chunks if chunk not in self._known]
        self._known |= zip(new, (next(iter(scores)) for scores in self._decoder.scores(new)), strict=True)
        return [self._known[chunk] for chunk in chunks]
