"""Syllable BLEU, chrF and CER by sacreBLEU's formulas, from per-sentence counts, which makes resampling cheap."""

from collections.abc import Callable, Sequence

import numpy as np
import sacrebleu
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from dialectmt.evaluation.overlap import overlap
from dialectmt.ragged import Ints, lengths_of

# The columns of a table of counts.
MATCHES, TOTALS, LENGTH, REFERENCE_LENGTH, EDITS, CHARACTERS = slice(0, 4), slice(4, 8), 8, 9, 10, 11

_CHRF = sacrebleu.CHRF()
SIGNATURE = f"bleu:macro|tok:char|eff:yes|smooth:exp|chrf:nc6,nw0|sacrebleu:{sacrebleu.__version__}"


def count(hypotheses: Sequence[str], references: Sequence[str]) -> Ints:
    """[sentences, counts]. Sum any rows to score them together."""
    edits = cpdist(hypotheses, references, scorer=Levenshtein.distance)
    matches, totals, wanted = overlap(hypotheses, references, MATCHES.stop)
    return np.column_stack([matches, totals, totals[:, 0], wanted[:, 0], edits, lengths_of(references)])


def bleu(counts: Ints) -> float:
    row = counts.tolist()
    # The effective order only matters where no line has four characters: a perfect answer would otherwise score 0.
    score = sacrebleu.BLEU.compute_bleu(
        row[MATCHES], row[TOTALS], row[LENGTH], row[REFERENCE_LENGTH], "exp", effective_order=True
    )
    return float(score.score)


def cer(counts: Ints) -> float:
    return float(100 * counts[EDITS] / max(counts[CHARACTERS], 1))


def chrf(hypotheses: Sequence[str], references: Sequence[str]) -> float:
    matches, totals, wanted = overlap(hypotheses, references, _CHRF.char_order)
    # sacreBLEU leaves out a hypothesis's n-grams of a length that its reference is too short for.
    statistics = np.column_stack([(totals * (wanted > 0)).sum(0), wanted.sum(0), matches.sum(0)])
    return float(_CHRF._compute_score_from_stats(statistics.ravel().tolist()).score)


# Beside BLEU and CER, which have intervals and tests. An entry here appears by dialect and overall, in every format.
OTHERS: dict[str, Callable[[Sequence[str], Sequence[str]], float]] = {"chrf": chrf}
