"""Train one translator for all the dialects of a corpus.

  dialectmt train corpus=sample run=runs/demo direction=both
  dialectmt train -m corpus=fieldwork.xlsx run=runs/sweep model.dropout=0.2,0.3 seed=1,2

corpus     A table with the columns dialect, text and standard, a folder of files, or the output of `prepare`.
run        The folder to write.
model      default, best, paper or paper_small. Keys such as model.epochs=20 change the preset.
direction  to_standard, to_dialect or both.
glossary   A word list with the columns text and standard, and perhaps dialect, to learn from as well.
standard_text  A file of standard text, from which words, their order and their spelling are learned.
init       An earlier run, to which the corpus adds its dialects.
resume     true goes on with an interrupted run. With run= alone, the run's own config is used.
overwrite  true replaces what the run folder holds.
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
