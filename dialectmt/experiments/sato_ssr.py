"""Table 3: what the sequence sharing rate adds to divisive clustering."""

from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.sato_confusion import compare
from dialectmt.experiments.sato_data import best_trial, load
from dialectmt.reports.tables import Result


def run(options: ExperimentOptions) -> Result:
    data = load(options)
    results = {clusterer: best_trial(data, options, clusterer=clusterer) for clusterer in ("divisive", "ssr")}
    return compare(results, "clusterer", f"ssr is divisive clustering with the sequence sharing rate. {data.note}.")
