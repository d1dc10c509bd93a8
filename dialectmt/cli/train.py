"""Train one translator for all the dialects of a corpus.

dialectmt train corpus=sample run=runs/demo direction=both
dialectmt train -m corpus=fieldwork.xlsx run=runs/sweep model.dropout=0.2,0.3 seed=1,2
"""

import logging
import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from dialectmt.files import local
from dialectmt.pipeline.learning.job import CONFIG, TrainOptions
from dialectmt.pipeline.run_folder import JOB

log = logging.getLogger(__name__)

Config = TrainOptions


def base_config(values: dict[str, str]) -> Path | None:
    stored = local(values.get("run", "")) / CONFIG
    return stored if "resume" in values and "run" in values and "corpus" not in values and stored.is_file() else None


def restartable(config: Config) -> Callable[[], None]:
    """For a cluster, which may stop the job and start it again: once the job has begun its run, it resumes."""
    record = local(config.run) / JOB

    def written() -> int | None:
        return record.stat().st_mtime_ns if record.is_file() else None

    before = written()
    return lambda: run(config if written() == before else replace(config, resume=True, overwrite=False))


def after_sweep(jobs: Sequence[Config]) -> None:
    if len(folders := {Path(job.run).parent for job in jobs}) == 1:
        log.info("To rank the runs: dialectmt evaluate run=%s split=dev", shlex.quote(str(*folders)))


def run(config: Config) -> None:
    from dialectmt.pipeline.learning.training import run_job  # loads torch

    run_job(config)
