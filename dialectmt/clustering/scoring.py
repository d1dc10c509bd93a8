"""Compare clusters with known labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dialectmt.ragged import Floats, Ints


@dataclass
class Confusion:
    """Labels by clusters. Column i is the cluster matched to label i; clusters without a label come last."""

    labels: list[str]
    clusters: list[int | None]  # None where there are more labels than clusters
    counts: Ints
    total: int  # rows without a cluster count too, as mistakes

    @classmethod
    def of(cls, labels: Sequence[str], clusters: Sequence[int | None]) -> "Confusion":
        """Under the one-to-one matching that gets the most rows right."""
        from scipy.optimize import linear_sum_assignment

        names = {name: row for row, name in enumerate(sorted(set(labels)))}
        found: list[int | None] = [*sorted({cluster for cluster in clusters if cluster is not None})]
        columns = {cluster: column for column, cluster in enumerate(found)}
        counts = np.zeros((len(names), len(found) + 1), int)  # the last column stays empty
        for label, cluster in zip(labels, clusters, strict=True):
            if cluster is not None:
                counts[names[label], columns[cluster]] += 1
        matched = dict(zip(*linear_sum_assignment(counts[:, :-1], maximize=True), strict=True))
        order = [matched.get(row, len(found)) for row in range(len(names))]
        order += sorted(set(range(len(found))) - set(order))
        return cls(list(names), [[*found, None][column] for column in order], counts[:, order], len(labels))

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.total)

    @property
    def recall(self) -> Floats:
        recall: Floats = self.counts.diagonal() / self.counts.sum(axis=1).clip(1)
        return recall

    @property
    def precision(self) -> Floats:
        precision: Floats = self.counts.diagonal() / self.counts.sum(axis=0)[: len(self.labels)].clip(1)
        return precision
