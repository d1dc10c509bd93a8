"""Figure 1: the sentences on their principal components, by dialect and by cluster."""

from dialectmt.clustering.fit import PLOT_AXES
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.sato_data import best_trial, load
from dialectmt.reports.cluster_figures import scatter_figure
from dialectmt.reports.tables import Result, ResultTable


def run(options: ExperimentOptions) -> Result:
    data = load(options)
    trial, confusion = best_trial(data, options)
    points, clusters = trial.space.points[:, :PLOT_AXES], (trial.clusters + 1).tolist()
    table = ResultTable(
        ["dialect", "cluster", *(f"component {number + 1}" for number in range(PLOT_AXES))],
        [
            [label, cluster, *point]
            for label, cluster, point in zip(data.labels, clusters, points.tolist(), strict=True)
        ],
        f"The points of the figure ({trial.name}, {options.clusterer}). {data.note}.",
    )
    return Result(table, scatter_figure(points, clusters, data.labels, confusion))
