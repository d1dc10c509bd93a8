"""Translation by memory alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from dialectmt.nmt.lookup.lexicon import count_rows
from dialectmt.nmt.sentences import Sentence
from dialectmt.text.kana import to_hiragana


class Lookup:
    """A chunk's commonest translation in its own dialect, else in any, else a copy of it. Untaught, it only copies."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for source_label, target_label, chunk, translation, count in count_rows(sentences):
            self._counts[to_hiragana(chunk), source_label, target_label][translation] += count
            self._counts[to_hiragana(chunk),][translation] += count

    def translate(self, sentence: Sentence) -> list[str]:
        labels = sentence.source_label, sentence.target_label
        return [self._commonest(to_hiragana(chunk), labels) for chunk in sentence.chunks]

    def _commonest(self, chunk: str, labels: tuple[str, str]) -> str:
        anywhere = self._counts.get((chunk,))
        if anywhere is None:
            return chunk
        own = self._counts.get((chunk, *labels), anywhere)
        return max(own, key=lambda translation: (own[translation], anywhere[translation]))
