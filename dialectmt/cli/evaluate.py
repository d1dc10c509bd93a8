"""Score a run, or any system's output, by syllable BLEU, chrF and CER, with plain copying beside it.

dialectmt evaluate run=runs/demo
dialectmt evaluate corpus=pairs.tsv hypotheses=other_system.txt output=scores.json
dialectmt evaluate run=runs/sweep split=dev
"""

from collections.abc import Mapping

from dialectmt.api.evaluate import EvaluateKeys, compare, evaluate
from dialectmt.cli.printing import print_table
from dialectmt.evaluation.metrics import OTHERS
from dialectmt.evaluation.scores import Scores
from dialectmt.files import write_lines
from dialectmt.pipeline.run_folder import find_runs
from dialectmt.reports.score_rows import DIFFERENCES, SCORES, dialect_rows, ranking_rows

Config = EvaluateKeys


def run(config: Config) -> None:
    if config.run and find_runs(config.run):
        _print_ranking(compare(**vars(config)), config.split)
        return
    scores = evaluate(**vars(config))
    print_table(["dialect", *SCORES], dialect_rows(scores))
    if scores.against:
        write_lines("-", ["", f"This system minus {config.against}:"])
        print_table(["dialect", *DIFFERENCES], dialect_rows(scores))
    write_lines("-", [f"signature: {scores.signature}"])


def _print_ranking(ranking: Mapping[str, Scores], split: str) -> None:
    print_table(["run", "bleu", *OTHERS, "cer", "bleu_diff", "bleu_p", "cer_diff", "cer_p"], ranking_rows(ranking))
    best, scores = next(iter(ranking.items()))
    notes = [f"The best macro BLEU on {scores.sentences:,} {split} sentences: {best}"]
    if len(ranking) > 1:
        notes.append("Differences are from that run, with a paired bootstrap test.")
    if split == "test":
        notes.append("To choose a run, use split=dev: the best of several test scores flatters it.")
    write_lines("-", ["", *notes, f"signature: {scores.signature}"])
