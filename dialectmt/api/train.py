"""`train`."""

from pathlib import Path
from typing import Any

from dialectmt.api.keys import Place, from_keys
from dialectmt.nmt.settings import ModelSettings
from dialectmt.pipeline.job import TrainOptions, preset


def train(corpus: Place, run: Place, model: str | ModelSettings = "default", **keys: Any) -> Path:
    """Trains, and returns the run folder. `model` is a preset's name, or a changed one: `preset("paper", epochs=5)`."""
    options = from_keys(TrainOptions, corpus=corpus, run=run, model=as_settings(model), **keys)
    from dialectmt.pipeline.training import run_job  # loads torch

    return run_job(options)


def as_settings(model: str | ModelSettings) -> ModelSettings:
    return preset(model) if isinstance(model, str) else model
