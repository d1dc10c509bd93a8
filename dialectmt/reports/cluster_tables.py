"""A confusion matrix as the paper lays it out."""

from dialectmt.clustering.scoring import Confusion
from dialectmt.reports.tables import ResultTable


def cluster_names(confusion: Confusion) -> list[str]:
    return [f"cluster {cluster}" for cluster in confusion.clusters if cluster is not None]


def confusion_table(confusion: Confusion, caption: str = "") -> ResultTable:
    """A row for each label; the n-th column of counts is the cluster matched to the n-th label that has one."""
    used = [column for column, cluster in enumerate(confusion.clusters) if cluster is not None]
    rows = [
        [label, cluster, *counts[used].tolist(), float(recall), None if cluster is None else float(precision)]
        for label, cluster, counts, recall, precision in zip(
            confusion.labels, confusion.clusters, confusion.counts, confusion.recall, confusion.precision, strict=False
        )
    ]
    return ResultTable(["dialect", "matched cluster", *cluster_names(confusion), "recall", "precision"], rows, caption)
