"""BLEU and CER with their uncertainty, by dialect and overall, and the paired difference of two systems."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dialectmt.corpus.chunking import Chunker
from dialectmt.evaluation import metrics
from dialectmt.evaluation.bootstrap import Estimate, resampled
from dialectmt.ragged import Ints
from dialectmt.text.kana import has_kanji, is_japanese, to_hiragana
from dialectmt.text.normalise import normalise


class Comparable:
    """Puts text into the form that is scored. Japanese becomes hiragana, without spaces and punctuation."""

    def __init__(self, references: Sequence[str], readings: Mapping[str, str] | None = None) -> None:
        self.japanese = 2 * sum(map(is_japanese, references)) > len(references)
        self._chunker = Chunker(readings or {})
        self._convert = lru_cache(maxsize=50_000)(self._syllables if self.japanese else self.spaced)

    def __call__(self, texts: Sequence[str]) -> list[str]:
        return list(map(self._convert, texts))

    def spaced(self, text: str) -> str:
        """For people to read: kanji become kana, but spaces and punctuation stay."""
        text = normalise(text.replace("_", " "))
        return " ".join(self._read(text)) if self.japanese else text

    def _syllables(self, text: str) -> str:
        return "".join(filter(str.isalnum, to_hiragana("".join(self._read(normalise(text))))))

    def _read(self, text: str) -> list[str]:
        if not has_kanji(text):
            return [text]
        return ["".join(word.kana for word in words) for words in self._chunker.bunsetsu(text)]


@dataclass(frozen=True)
class Measure:
    bleu: Estimate
    cer: Estimate

    def __sub__(self, other: "Measure") -> "Measure":
        return Measure(self.bleu - other.bleu, self.cer - other.cer)


@dataclass(frozen=True)
class Measures:
    overall: Measure  # BLEU is the mean of the dialects'; CER is over all characters
    dialects: dict[str, Measure]


def measure(counts: Mapping[str, Ints]) -> Measures:
    """`counts` holds each dialect's table from `metrics.count`."""
    totals = {dialect: np.vstack([table.sum(0), resampled(table, dialect)]) for dialect, table in counts.items()}
    dialects = {
        dialect: Measure(_estimate(metrics.bleu, rows), _estimate(metrics.cer, rows))
        for dialect, rows in totals.items()
    }
    macro_bleu = Estimate.mean(one.bleu for one in dialects.values())
    return Measures(Measure(macro_bleu, _estimate(metrics.cer, np.sum(list(totals.values()), 0))), dialects)


def _estimate(metric: Callable[[Ints], float], totals: Ints) -> Estimate:
    value, *samples = map(metric, totals)
    return Estimate(value, np.array(samples))
