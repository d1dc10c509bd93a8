"""Cluster a file, and write the rows, a summary and a report."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dialectmt.clustering.clusters import Clustering, cluster_texts
from dialectmt.clustering.options import ClusterOptions
from dialectmt.clustering.profiles import Profile, profiles
from dialectmt.clustering.scoring import Confusion
from dialectmt.corpus.columns import match_column
from dialectmt.corpus.inputs import Input, Record
from dialectmt.errors import UserError
from dialectmt.files import atomic_folder, display, write_json, write_table
from dialectmt.reports.cluster_figures import scatter_figure
from dialectmt.reports.cluster_tables import confusion_table
from dialectmt.reports.figures import save_figure
from dialectmt.reports.pages import write_page
from dialectmt.reports.tables import ResultTable

_ADDED = ("cluster", "too_short")
_MOST_LABELS_SHOWN = 200


@dataclass
class Summary:
    method: str
    k: int
    k_proposed: bool
    rows: int
    too_short: int
    min_letters: int
    accuracy: float | None  # over the rows that have a dialect
    labelled_rows: int
    correspondences: list[tuple[str, str]]
    clusters: list[Profile]
    trials: list[dict[str, object]]

    def describe(self) -> Iterator[str]:
        sizes = ", ".join(f"{profile.rows:,}" for profile in self.clusters)
        yield f"{self.rows:,} rows; k={self.k}{' (proposed)' if self.k_proposed else ''}, of sizes {sizes}."
        yield f"{self.method}."
        if self.too_short:
            yield f"{self.too_short:,} rows are marked too_short: they have under {self.min_letters} letters."
        if self.accuracy is not None:
            yield f"Accuracy {self.accuracy:.3f} on {self.labelled_rows:,} labelled rows, under the best matching."


class Clusters(NamedTuple):
    clusters: list[int | None]  # of each line: from 1, the largest first; None for a blank one
    too_short: list[bool]
    summary: Summary


def cluster_input(table: Input, output: str | Path | None, options: ClusterOptions, group: str | None) -> Clusters:
    """Writes clusters.tsv, summary.json, index.html and its figure into the folder `output`, if there is one."""
    source = table.path
    if group and table.columns is None:
        raise UserError(f"group={group}: {display(source)} is plain text and has no columns. Give a table.")
    group = group and match_column(table.columns or [], group, "group")
    records = list(table.records)
    texts = [record.text for record in records]
    if not any(map(str.strip, texts)):
        raise UserError(f"{display(source)}: there is no text to cluster. Give one sentence on each line or row.")
    clustering = cluster_texts(texts, options, [record.cells[group] for record in records] if group else None)

    scored = [
        (record.dialect, found) for record, found in zip(records, clustering.clusters, strict=True) if record.dialect
    ]
    confusion = Confusion.of([label for label, _ in scored], [found for _, found in scored]) if scored else None
    described, fit = profiles(texts, clustering), clustering.fit
    summary = Summary(
        fit.description, clustering.k, options.wanted is None, len(records),
        sum(profile.too_short for profile in described), options.threshold, confusion.accuracy if confusion else None,
        len(scored), fit.correspondences, described, fit.trials,
    )  # fmt: skip
    if output is not None:
        with atomic_folder(output) as folder:
            _write_rows(folder / "clusters.tsv", table.columns or ["text"], records, clustering)
            write_json(folder / "summary.json", asdict(summary))
            _write_report(folder, Path(display(source)).name, records, clustering, summary, confusion)
    return Clusters(clustering.clusters, clustering.too_short, summary)


def _write_rows(path: Path, columns: Sequence[str], records: Sequence[Record], clustering: Clustering) -> None:
    """An input column that is already called cluster or too_short is kept, under another name."""
    names = []
    for column in columns:
        name = column
        while name in _ADDED or (name != column and name in columns):
            name += "_old"
        names.append(name)
    header = [*names, *_ADDED]
    rows = (
        dict(zip(header, [*(record.cells.get(column, record.text) for column in columns), *added], strict=True))
        for record, *added in zip(records, clustering.clusters, clustering.too_short, strict=True)
    )
    write_table(path, header, rows)


def _write_report(
    folder: Path,
    name: str,
    records: Sequence[Record],
    result: Clustering,
    summary: Summary,
    confusion: Confusion | None,
) -> None:
    units, firsts = np.unique(result.units, return_index=True)
    rows = firsts[units >= 0]
    if confusion and len(confusion.labels) > _MOST_LABELS_SHOWN:
        confusion = None
    labels, clusters = [records[row].dialect for row in rows], [result.clusters[row] or 0 for row in rows]
    scatter = scatter_figure(result.fit.points, clusters, labels, confusion)
    trials = summary.trials
    write_page(
        folder / "index.html",
        "cluster.html",
        title=f"Clusters of {name}",
        summary=summary,
        scatter=save_figure(scatter, folder / "scatter"),
        confusion=confusion and confusion_table(confusion),
        trials=ResultTable(list(trials[0]), [list(trial.values()) for trial in trials]) if len(trials) > 1 else None,
    )
