"""Syllable BLEU, chrF and CER from per-sentence counts, which makes resampling cheap."""

from collections.abc import Sequence

import numpy as np
import sacrebleu
from rapidfuzz.distance import Levenshtein

from dialectmt.ragged import Ints

# The columns of a table of counts.
MATCHES, TOTALS, LENGTH, REFERENCE_LENGTH, EDITS, CHARACTERS = slice(0, 4), slice(4, 8), 8, 9, 10, 11

# The effective order only matters where no line has four characters: a perfect answer would otherwise score 0.
_BLEU = sacrebleu.BLEU(tokenize="char", effective_order=True)
SIGNATURE = f"bleu:macro|tok:char|eff:yes|smooth:exp|chrf:nc6,nw0|sacrebleu:{sacrebleu.__version__}"


def count(hypotheses: Sequence[str], references: Sequence[str]) -> Ints:
    """[sentences, counts]. Sum any rows to score them together."""
    rows = []
    for hypothesis, reference in zip(hypotheses, references, strict=True):
        score = _BLEU.sentence_score(hypothesis, [reference])
        edits = Levenshtein.distance(hypothesis, reference)
        rows.append([*score.counts, *score.totals, score.sys_len, score.ref_len, edits, len(reference)])
    return np.array(rows)


def bleu(counts: Ints) -> float:
    row = counts.tolist()
    score = _BLEU.compute_bleu(
        row[MATCHES], row[TOTALS], row[LENGTH], row[REFERENCE_LENGTH], "exp", effective_order=True
    )
    return float(score.score)


def cer(counts: Ints) -> float:
    return float(100 * counts[EDITS] / max(counts[CHARACTERS], 1))


def chrf(hypotheses: Sequence[str], references: Sequence[str]) -> float:
    return float(sacrebleu.corpus_chrf(hypotheses, [references]).score)
