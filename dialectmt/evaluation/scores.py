"""Scores a system's output by dialect, with plain copying beside it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from dialectmt.corpus.chunking import Chunker
from dialectmt.evaluation import metrics
from dialectmt.evaluation.bootstrap import interval, resampled
from dialectmt.text.kana import has_kanji, is_japanese, to_hiragana
from dialectmt.text.normalise import normalise


@dataclass
class DialectScores:
    sentences: int
    bleu: float
    bleu_interval: tuple[float, float]
    chrf: float
    cer: float
    copy_bleu: float
    copy_cer: float


@dataclass
class Scores:
    sentences: int
    macro_bleu: float
    macro_bleu_interval: tuple[float, float]
    chrf: float
    cer: float
    cer_interval: tuple[float, float]
    copy_macro_bleu: float
    copy_cer: float
    signature: str
    dialects: dict[str, DialectScores]


def score(
    dialects: Sequence[str],
    sources: Sequence[str],
    hypotheses: Sequence[str],
    references: Sequence[str],
    readings: Mapping[str, str] | None = None,
) -> Scores:
    """All texts are as written. Japanese is compared as hiragana, without spaces and punctuation."""
    japanese = 2 * sum(map(is_japanese, references)) > len(references)
    chunker = Chunker(readings or {})
    sources, hypotheses, references = (
        [_syllables(text, chunker) if japanese else _words(text) for text in texts]
        for texts in (sources, hypotheses, references)
    )
    counts, copied = metrics.count(hypotheses, references), metrics.count(sources, references)
    rows_of = defaultdict(list)
    for row, dialect in enumerate(dialects):
        rows_of[dialect].append(row)

    random = np.random.default_rng(0)
    results, samples, bleus = {}, [], []
    for dialect, rows in sorted(rows_of.items()):
        own, copy = counts[rows].sum(0), copied[rows].sum(0)
        samples.append(resampled(counts[rows], random))
        bleus.append(np.array([metrics.bleu(sample) for sample in samples[-1]]))
        chrf = metrics.chrf([hypotheses[row] for row in rows], [references[row] for row in rows])
        results[dialect] = DialectScores(
            len(rows),
            metrics.bleu(own),
            interval(bleus[-1]),
            chrf,
            metrics.cer(own),
            metrics.bleu(copy),
            metrics.cer(copy),
        )
    return Scores(
        sentences=len(references),
        macro_bleu=fmean(result.bleu for result in results.values()),
        macro_bleu_interval=interval(np.mean(bleus, 0)),
        chrf=metrics.chrf(hypotheses, references),
        cer=metrics.cer(counts.sum(0)),
        cer_interval=interval(np.array([metrics.cer(sample) for sample in np.sum(samples, 0)])),
        copy_macro_bleu=fmean(result.copy_bleu for result in results.values()),
        copy_cer=metrics.cer(copied.sum(0)),
        signature=f"text:{'hiragana' if japanese else 'words'}|{metrics.SIGNATURE}",
        dialects=results,
    )


def _syllables(text: str, chunker: Chunker) -> str:
    text = normalise(text)
    if has_kanji(text):
        text = "".join(word.kana for words in chunker.bunsetsu(text) for word in words)
    return "".join(filter(str.isalnum, to_hiragana(text)))


def _words(text: str) -> str:
    return normalise(text.replace("_", " "))
