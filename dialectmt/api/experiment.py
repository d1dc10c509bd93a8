"""`experiment`."""

from typing import TYPE_CHECKING, Any

from dialectmt.api.keys import Place, from_keys
from dialectmt.api.train import as_settings
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.registry import run_experiment

if TYPE_CHECKING:
    from dialectmt.reports.tables import Result


def experiment(name: str, corpus: Place, output: Place, **keys: Any) -> "Result":
    """Writes one of the papers' tables with its figure, and returns both. `model` is as in `train`."""
    if "model" in keys:
        keys["model"] = as_settings(keys["model"])
    return run_experiment(from_keys(ExperimentOptions, name=name, corpus=corpus, output=output, **keys))
