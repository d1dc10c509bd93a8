"""Scores as the rows of a table."""

from collections.abc import Mapping

from dialectmt.evaluation.metrics import OTHERS
from dialectmt.evaluation.scores import Comparison, DialectScores, Scores

Rows = list[dict[str, object]]

SCORES = ["sentences", "bleu", "bleu_low", "bleu_high", *OTHERS, "cer", "copy_bleu", "copy_cer"]
DIFFERENCES = ["against_bleu", "bleu_diff", "diff_low", "diff_high", "bleu_p", "against_cer", "cer_diff", "cer_p"]


def dialect_rows(scores: Scores) -> Rows:
    named = [*scores.dialects.items(), ("all (macro BLEU)", _overall(scores))]
    return [{"dialect": name} | _cells(one) for name, one in named]


def ranking_rows(ranking: Mapping[str, Scores]) -> Rows:
    return [{"run": name} | _cells(_overall(scores)) for name, scores in ranking.items()]


def _overall(scores: Scores) -> DialectScores:
    return DialectScores(
        scores.sentences, scores.macro_bleu, scores.macro_bleu_interval, scores.others, scores.cer,
        scores.copy_macro_bleu, scores.copy_cer, scores.against,
    )  # fmt: skip


def _cells(one: DialectScores) -> dict[str, object]:
    values = [one.sentences, one.bleu, *one.bleu_interval, *one.others.values(), one.cer, one.copy_bleu, one.copy_cer]
    return dict(zip(SCORES, values, strict=True)) | (_differences(one.against) if one.against else {})


def _differences(one: Comparison) -> dict[str, object]:
    bleu = [one.bleu, one.bleu_difference, *one.bleu_difference_interval, one.bleu_p]
    return dict(zip(DIFFERENCES, [*bleu, one.cer, one.cer_difference, one.cer_p], strict=True))
