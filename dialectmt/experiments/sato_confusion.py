"""Table 2: the clusters against the dialects."""

from collections.abc import Mapping

from dialectmt.clustering.paper.method import Trial
from dialectmt.clustering.scoring import Confusion
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.sato_data import best_trial, load
from dialectmt.reports.cluster_figures import matrix_figure
from dialectmt.reports.tables import Result, ResultTable


def run(options: ExperimentOptions) -> Result:
    data = load(options)
    result = best_trial(data, options)
    return compare({options.clusterer: result}, "clusterer", f"{data.note}.")


def compare(results: Mapping[str, tuple[Trial, Confusion]], heading: str, note: str) -> Result:
    """Confusion matrices of the same sentences, one under the other in the table and side by side in the figure."""
    rows, panels, written, settings = [], {}, [], []
    for name, (trial, confusion) in results.items():
        labels, counts = confusion.labels, confusion.counts
        for label, row, recall, precision in zip(labels, counts, confusion.recall, confusion.precision, strict=True):
            rows.append([name, label, *row.tolist(), float(recall), float(precision), confusion.accuracy])
        panels[f"{name}: accuracy {confusion.accuracy:.3f}"] = counts / counts.sum(axis=1, keepdims=True)
        written.append(counts.astype(str).tolist())
        settings.append(trial.name if trial.name.lower().startswith(name) else f"{name}: {trial.name}")
    matched = [f"as {label}" for label in labels]
    caption = (
        "Rows are the true groups, and columns the clusters matched to them. As in the paper, the settings are the "
        f"best by the labels ({'; '.join(settings)}). {note}"
    )
    table = ResultTable([heading, "dialect", *matched, "recall", "precision", "accuracy"], rows, caption)
    return Result(table, matrix_figure(panels, labels, matched, written))
