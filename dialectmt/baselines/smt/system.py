"""The whole system: learned from training sentences, tuned on dev, and blind to dialect labels."""

from collections import Counter
from collections.abc import Sequence

from dialectmt.baselines.smt.decoder import Decoder
from dialectmt.baselines.smt.language_model import StepwiseModel
from dialectmt.baselines.smt.phrases import PhraseTable
from dialectmt.baselines.smt.tuning import tune
from dialectmt.nmt.lexicon import count_rows
from dialectmt.nmt.sentences import Sentence
from dialectmt.text.kana import to_hiragana


class PhraseBased:
    def __init__(self, train: Sequence[Sentence], dev: Sequence[Sentence]) -> None:
        pairs = _count_pairs(train)
        targets = Counter(target for sentence in train for target in sentence.targets if target is not None)
        table, model = PhraseTable(**PhraseTable.count(pairs)), StepwiseModel(targets or {"": 1})
        self._decoder = tune(lambda weights: Decoder(table, model, weights), _count_pairs(dev))

    def translate(self, sentence: Sentence) -> list[str]:
        return [self._decoder.decode(to_hiragana(chunk))[0].text for chunk in sentence.chunks]


def _count_pairs(sentences: Sequence[Sentence]) -> Counter[tuple[str, str]]:
    pairs: Counter[tuple[str, str]] = Counter()
    for _, _, chunk, translation, count in count_rows(sentences):
        pairs[to_hiragana(chunk), translation] += count
    return pairs
