"""`experiment`."""

from typing import TYPE_CHECKING, Any

from dialectmt.api.keys import Place, from_keys
from dialectmt.api.train import with_model
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.registry import run_experiment

if TYPE_CHECKING:
    from dialectmt.reports.tables import Result


def experiment(name: str, corpus: Place, output: Place, **keys: Any) -> "Result":
    """Writes one of the papers' tables with its figure, and returns both. `model` is as in `train`."""
    keys = with_model(keys.pop("model", "paper_small"), keys)
    return run_experiment(from_keys(ExperimentOptions, name=name, corpus=corpus, output=output, **keys))
