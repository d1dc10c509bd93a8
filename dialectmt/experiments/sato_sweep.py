"""Sections 5.2 and 5.5: how accuracy depends on the clusterer, kappa and the number of components."""

from collections import defaultdict

from dialectmt.clustering.options import CLUSTERERS
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.sato_data import load, scored_trials
from dialectmt.reports.cluster_figures import lines_figure
from dialectmt.reports.tables import Result, ResultTable


def run(options: ExperimentOptions) -> Result:
    data = load(options)
    rows = []
    panels: dict[str, dict[str, dict[int, float]]] = defaultdict(lambda: defaultdict(dict))
    for clusterer in CLUSTERERS:
        for trial, confusion in scored_trials(data, options, clusterer=clusterer):
            rows.append([clusterer, trial.space.name, trial.components, confusion.accuracy])
            panels[trial.space.name][clusterer][trial.components] = confusion.accuracy
    caption = f"Accuracy under the best matching of clusters to dialects. {data.note}."
    table = ResultTable(["clusterer", "encoding", "components", "accuracy"], rows, caption)
    return Result(table, lines_figure(panels, "components", "accuracy"))
