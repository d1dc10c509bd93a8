"""Scores a system's output by dialect, with plain copying beside it, and perhaps another system."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

import numpy as np

from dialectmt.evaluation import metrics
from dialectmt.evaluation.measures import Comparable, Measure, measure
from dialectmt.ragged import Ints


@dataclass
class Comparison:
    """The other system's scores, and this one's minus them, with a paired bootstrap test."""

    bleu: float
    bleu_difference: float
    bleu_difference_interval: tuple[float, float]
    bleu_p: float
    cer: float
    cer_difference: float
    cer_difference_interval: tuple[float, float]
    cer_p: float

    @classmethod
    def of(cls, own: Measure, other: Measure) -> "Comparison":
        bleu, cer = (own - other).bleu, (own - other).cer
        return cls(
            *(other.bleu.value, bleu.value, bleu.interval, bleu.p_value),
            *(other.cer.value, cer.value, cer.interval, cer.p_value),
        )


class _WithOthers:
    """Each of `metrics.OTHERS` is also an attribute: `scores.chrf`."""

    others: dict[str, float]

    def __getattr__(self, name: str) -> float:
        if name not in metrics.OTHERS:
            raise AttributeError(name)
        return self.others[name]


@dataclass
class DialectScores(_WithOthers):
    sentences: int
    bleu: float
    bleu_interval: tuple[float, float]
    others: dict[str, float]
    cer: float
    copy_bleu: float
    copy_cer: float
    against: Comparison | None = None


@dataclass
class Scores(_WithOthers):
    sentences: int
    macro_bleu: float
    macro_bleu_interval: tuple[float, float]
    others: dict[str, float]
    cer: float
    cer_interval: tuple[float, float]
    copy_macro_bleu: float
    copy_cer: float
    signature: str
    dialects: dict[str, DialectScores]
    against: Comparison | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self, dict_factory=_flattened)


def _flattened(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return dict(item for name, value in fields for item in (value.items() if name == "others" else [(name, value)]))


def score(
    dialects: Sequence[str],
    sources: Sequence[str],
    hypotheses: Sequence[str],
    references: Sequence[str],
    readings: Mapping[str, str] | None = None,
    against: Sequence[str] | None = None,
) -> Scores:
    """All texts are as written. `against` is another system's output."""
    comparable = Comparable(references, readings)
    hypotheses, references = comparable(hypotheses), comparable(references)
    rows_of = defaultdict(list)
    for row, dialect in enumerate(dialects):
        rows_of[dialect].append(row)

    def count(texts: Sequence[str]) -> dict[str, Ints]:
        table = metrics.count(texts, references)
        return {dialect: table[rows] for dialect, rows in sorted(rows_of.items())}

    own, copied = measure(count(hypotheses)), count(comparable(sources))
    other = None if against is None else measure(count(comparable(against)))
    results = {}
    for dialect, one in own.dialects.items():
        rows, copy = rows_of[dialect], copied[dialect].sum(0)
        results[dialect] = DialectScores(
            sentences=len(rows),
            bleu=one.bleu.value,
            bleu_interval=one.bleu.interval,
            others=_others([hypotheses[row] for row in rows], [references[row] for row in rows]),
            cer=one.cer.value,
            copy_bleu=metrics.bleu(copy),
            copy_cer=metrics.cer(copy),
            against=Comparison.of(one, other.dialects[dialect]) if other else None,
        )
    return Scores(
        sentences=len(references),
        macro_bleu=own.overall.bleu.value,
        macro_bleu_interval=own.overall.bleu.interval,
        others=_others(hypotheses, references),
        cer=own.overall.cer.value,
        cer_interval=own.overall.cer.interval,
        copy_macro_bleu=fmean(result.copy_bleu for result in results.values()),
        copy_cer=metrics.cer(np.vstack(list(copied.values())).sum(0)),
        signature=f"text:{'hiragana' if comparable.japanese else 'words'}|{metrics.SIGNATURE}",
        dialects=results,
        against=Comparison.of(own.overall, other.overall) if other else None,
    )


def _others(hypotheses: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    return {name: metric(hypotheses, references) for name, metric in metrics.OTHERS.items()}
