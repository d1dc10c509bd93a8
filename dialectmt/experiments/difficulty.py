"""Figure 3: each dialect's BLEU with and without labels, against how far the dialect is from the standard."""

from collections.abc import Sequence
from statistics import fmean

from rapidfuzz.distance import Levenshtein
from scipy.stats import pearsonr, spearmanr

from dialectmt.experiments.lineup import LABELLED, UNLABELLED
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.scoring import DIFFERENCE, caption, difference_cells, score_systems
from dialectmt.experiments.study import Study
from dialectmt.reports.score_figures import difficulty_figure
from dialectmt.reports.tables import Result, ResultTable


def run(options: ExperimentOptions) -> Result:
    study = Study(options)
    labelled, plain = score_systems(study, [LABELLED, UNLABELLED])
    distances = {dialect: _distance(study, dialect) for dialect in study.test}
    order = sorted(distances, key=distances.__getitem__)
    table = [(name, distances[name], labelled.dialects[name], plain.dialects[name]) for name in order]
    table.append(("mean", fmean(distances.values()), labelled.bleu, plain.bleu))
    rows = [
        [name, distance, own.value, *own.interval, other.value, *difference_cells(own - other)]
        for name, distance, own, other in table
    ]
    _, difficulty, *estimates = zip(*table[:-1], strict=True)
    with_labels, without = ([one.value for one in series] for series in estimates)
    correlation = _correlation(difficulty, with_labels)
    helped = sum(map(float.__gt__, with_labels, without))
    subject = (
        "Distance is the mean normalised edit distance from the standard, in percent, over all of a dialect's "
        f"sentences. Against BLEU with labels: {correlation}. Labels help {helped} of {len(order)} dialects."
    )
    columns = ["dialect", "distance", "BLEU, labels", "low", "high", "BLEU, no labels", *DIFFERENCE]
    figure = difficulty_figure(order, difficulty, {"with labels": with_labels, "without labels": without}, correlation)
    return Result(ResultTable(columns, rows, caption(study, subject), 2), figure)


def _distance(study: Study, dialect: str) -> float:
    pairs = [aligned.pair for aligned in study.part([dialect]).pairs]
    return 100 * fmean(Levenshtein.normalized_distance(*study.comparable([one.text, one.standard])) for one in pairs)


def _correlation(distances: Sequence[float], bleus: Sequence[float]) -> str:
    if min(len(set(distances)), len(set(bleus))) < 3:
        return "too few dialects differ for a correlation"
    pearson, spearman = pearsonr(distances, bleus), spearmanr(distances, bleus)
    return f"Pearson's r = {pearson.statistic:.2f} (p = {pearson.pvalue:.2g}), Spearman's = {spearman.statistic:.2f}"
