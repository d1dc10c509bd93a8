"""Table 1: how far apart the groups lie, and whether chance could put them so far."""

from itertools import combinations

import numpy as np
from scipy.stats import ttest_ind_from_stats

from dialectmt.clustering.paper.method import Space
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.sato_data import load
from dialectmt.ragged import Floats
from dialectmt.reports.cluster_figures import matrix_figure
from dialectmt.reports.tables import Result, ResultTable


def run(options: ExperimentOptions) -> Result:
    data = load(options)
    space = Space(data.sequences, options, float(np.median(options.kappa)))
    names, labels = data.names, np.array(data.labels)
    groups = [space.vectors[labels == name] for name in names]
    distances, written = np.zeros((len(names), len(names))), np.full((len(names), len(names)), "", object)
    rows = []
    for one, other in combinations(range(len(names)), 2):
        distance = float(np.linalg.norm(groups[one].mean(axis=0) - groups[other].mean(axis=0)))
        p = p_value(groups[one], groups[other])
        stars = "**" if p < 0.01 else "*" if p < 0.05 else ""
        distances[one, other] = distances[other, one] = distance
        written[one, other] = written[other, one] = f"{distance:.3f}{stars}"
        rows.append([names[one], names[other], distance, f"{max(p, 1e-300):.2g}", stars])
    caption = (
        f"Distance between the groups' mean vectors ({space.name}). p is from Welch's t-test on half of the texts, "
        f"along the direction between the means of the other half: * below 0.05, ** below 0.01. {data.note}."
    )
    figure = matrix_figure({"Distance between mean vectors": distances}, names, names, [written.tolist()])
    return Result(ResultTable(["dialect", "other", "distance", "p", "significance"], rows, caption), figure)


def p_value(one: Floats, other: Floats) -> float:
    """The direction comes from other rows than are tested: any two samples differ along their own difference."""
    if min(len(one), len(other)) < 4:
        return 1.0
    direction = one[::2].mean(axis=0) - other[::2].mean(axis=0)
    first, second = (
        (along.mean(), along.std(ddof=1) + 1e-12, len(along))
        for along in (one[1::2] @ direction, other[1::2] @ direction)
    )
    return float(ttest_ind_from_stats(*first, *second, equal_var=False, alternative="greater").pvalue)
