"""The scores of systems, as means over their seeds, and how tables show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from dialectmt.evaluation import metrics
from dialectmt.evaluation.bootstrap import RESAMPLES, Estimate
from dialectmt.evaluation.measures import Measures, measure
from dialectmt.experiments.lineup import System, describe_model
from dialectmt.experiments.runs import Output, Runs
from dialectmt.experiments.study import Study
from dialectmt.pipeline.evaluation import sides

FEW_SENTENCES = 5  # resampling fewer understates their spread; one sentence has none
DIFFERENCE = ["difference", "diff. low", "diff. high", "p"]
DIRECTION_NAMES = {"to_standard": "to standard", "to_dialect": "to dialect"}


@dataclass
class Scored:
    bleu: Estimate
    cer: float
    dialects: dict[str, Estimate]  # BLEU
    spread: float | None  # the standard deviation of BLEU between seeds

    @classmethod
    def of(cls, seeds: Sequence[Measures]) -> "Scored":
        bleus = [seed.overall.bleu for seed in seeds]
        dialects = {name: Estimate.mean(seed.dialects[name].bleu for seed in seeds) for name in seeds[0].dialects}
        spread = stdev(bleu.value for bleu in bleus) if seeds[1:] else None
        return cls(Estimate.mean(bleus), fmean(seed.overall.cer.value for seed in seeds), dialects, spread)


def score_systems(study: Study, systems: Sequence[System]) -> list[Scored]:
    return [
        Scored.of([_measure(study, system.direction, output) for output in outputs])
        for system, outputs in zip(systems, Runs(study).outputs(systems), strict=True)
    ]


def _measure(study: Study, direction: str, output: Output) -> Measures:
    counts = {}
    for dialect, lines in output.items():
        references = [sides(pair, direction)[1] for pair in study.test[dialect]]
        counts[dialect] = metrics.count(study.comparable(lines), study.comparable(references))
    return measure(counts)


def score_columns(study: Study) -> list[str]:
    return ["BLEU", "low", "high", *(["SD of seeds"] if study.options.seeds[1:] else []), "CER", *DIFFERENCE]


def score_cells(study: Study, own: Scored, base: Scored) -> list[object]:
    """With the difference in BLEU from `base`, if that is another system."""
    difference = difference_cells(own.bleu - base.bleu) if base is not own else [None] * len(DIFFERENCE)
    spread = [own.spread] if study.options.seeds[1:] else []
    return [own.bleu.value, *own.bleu.interval, *spread, own.cer, *difference]


def difference_cells(difference: Estimate) -> list[object]:
    return [difference.value, *difference.interval, f"{difference.p_value:.3f}"]


def caption(study: Study, subject: str) -> str:
    few = sum(len(pairs) < FEW_SENTENCES for pairs in study.test.values())
    doubt = f"Both are too sure here, as {few} dialects have under {FEW_SENTENCES} such sentences. " if few else ""
    return (
        f"{subject} Character BLEU, averaged over dialects. Low and high bound a 95% interval and p is from a paired "
        f"test, by {RESAMPLES:,} resamples of the scored sentences; neither covers the chance in training. "
        f"{doubt}{study.describe()}. {describe_model(study)}."
    )
