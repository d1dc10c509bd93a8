"""`evaluate`, of one system or of several runs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from dialectmt.api.keys import Place, from_keys
from dialectmt.errors import UserError
from dialectmt.evaluation.scores import Scores
from dialectmt.files import extension, is_table, write_json, write_table
from dialectmt.pipeline.evaluation import EvaluateOptions, run_evaluation
from dialectmt.pipeline.ranking import rank_runs
from dialectmt.pipeline.run_folder import find_runs
from dialectmt.reports.score_rows import Rows, dialect_rows, ranking_rows


@dataclass(kw_only=True)
class EvaluateKeys(EvaluateOptions):
    output: str = "-"


def evaluate(corpus: Place | None = None, **keys: Any) -> Scores:
    """The scores of a `run` or of `hypotheses`, overall and by dialect."""
    options = _options(corpus=corpus, **keys)
    scores = run_evaluation(options)
    _save(options.output, scores.to_json(), dialect_rows(scores))
    return scores


def compare(run: Place | Iterable[Place], corpus: Place | None = None, **keys: Any) -> dict[str, Scores]:
    """The scores of each run in a folder, a glob or a list, best first. The others' `against` is their test with it."""
    options = _options(corpus=corpus, **keys)
    runs = find_runs(run) if isinstance(run, Place) else list(run)
    if not runs:
        raise UserError(f"{run}: holds no runs. Give the folder that a sweep of `dialectmt train` wrote.")
    ranking = rank_runs(list(map(str, runs)), options)
    _save(options.output, {"runs": {name: scores.to_json() for name, scores in ranking.items()}}, ranking_rows(ranking))
    return ranking


def _options(**keys: Any) -> EvaluateKeys:
    options = from_keys(EvaluateKeys, **keys)
    if options.output != "-" and extension(options.output) != ".json" and not is_table(options.output):
        raise UserError(f"output={options.output}: name a .json file or a table (.tsv, .csv, .xlsx, .jsonl).")
    return options


def _save(output: str, whole: object, rows: Rows) -> None:
    if extension(output) == ".json":
        write_json(output, whole)
    elif output != "-":
        write_table(output, list(rows[-1]), rows)
