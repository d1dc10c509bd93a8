"""Train one translator for all the dialects of a corpus.

dialectmt train corpus=sample run=runs/demo direction=both
dialectmt train -m corpus=fieldwork.xlsx run=runs/sweep model.dropout=0.2,0.3 seed=1,2
"""

from pathlib import Path

from dialectmt.files import local
from dialectmt.pipeline.job import CONFIG, TrainOptions

Config = TrainOptions


def base_config(values: dict[str, str]) -> Path | None:
    stored = local(values.get("run", "")) / CONFIG
    return stored if "resume" in values and "run" in values and "corpus" not in values and stored.is_file() else None


def run(config: Config) -> None:
    from dialectmt.pipeline.training import run_job  # loads torch

    run_job(config)
