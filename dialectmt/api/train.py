"""`train`."""

from pathlib import Path
from typing import Any

from dialectmt.api.keys import Place, from_keys
from dialectmt.errors import UserError
from dialectmt.nmt.settings import ModelSettings
from dialectmt.pipeline.learning.job import TrainOptions, preset


def train(corpus: Place, run: Place, model: str | ModelSettings = "default", **keys: Any) -> Path:
    """Trains, and returns the run folder. `model` is a preset's name, or a changed one: `preset("paper", epochs=5)`."""
    options = from_keys(TrainOptions, corpus=corpus, run=run, **with_model(model, keys))
    from dialectmt.pipeline.learning.training import run_job  # loads torch

    return run_job(options)


def with_model(model: str | ModelSettings, keys: dict[str, Any]) -> dict[str, Any]:
    """The keys with their `model`. Those that the command line writes as `model.epochs` go into it."""
    settings = preset(model) if isinstance(model, str) else model
    for key in keys.keys() & vars(settings).keys():
        raise UserError(f"{key} is a setting of the model. Write model=dialectmt.preset({key}={keys[key]!r}).")
    changes = {key.removeprefix("model."): value for key, value in keys.items() if key.startswith("model.")}
    others = {key: value for key, value in keys.items() if not key.startswith("model.")}
    return others | {"model": from_keys(ModelSettings, **vars(settings) | changes)}
