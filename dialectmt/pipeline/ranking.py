"""Ranks the runs of a sweep, and tests each against the best."""

import logging
from collections.abc import Sequence

from dialectmt.errors import UserError
from dialectmt.evaluation.scores import Scores
from dialectmt.pipeline.evaluation import EvaluateOptions, Exam

log = logging.getLogger(__name__)


def rank_runs(runs: Sequence[str], options: EvaluateOptions) -> dict[str, Scores]:
    """By macro BLEU, the best first."""
    if options.against or options.hypotheses:
        raise UserError("Several runs are tested against the best of them. Drop against= and hypotheses=.")
    exam = Exam.for_runs(runs, options)
    outputs = {}
    for number, run in enumerate(runs, 1):
        log.info("Scoring %s (%d of %d)", run, number, len(runs))
        outputs[run] = exam.translated_by(run)
    alone = {run: exam.score(output) for run, output in outputs.items()}
    best, *others = sorted(alone, key=lambda run: -alone[run].macro_bleu)
    return {best: alone[best]} | {run: exam.score(outputs[run], against=outputs[best]) for run in others}
