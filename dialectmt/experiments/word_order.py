"""Whether a translation moves words. The aligner cannot say, since it keeps the order by design."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from scipy.optimize import linear_sum_assignment

from dialectmt.text.kana import to_hiragana

ALIKE = 0.7  # the share of their letters that two chunks must have in common to be taken for the same word
SHORTEST = 3  # shorter words resemble each other by chance


def is_reordered(source: Sequence[str], target: Sequence[str]) -> bool | None:
    """Whether more chunks can be paired by likeness in free order than in fixed order. None if under two can be."""
    sides = [[word for word in map(letters, side) if len(word) >= SHORTEST] for side in (source, target)]
    alike = cdist(*sides, scorer=Indel.normalized_similarity, score_cutoff=ALIKE) > 0
    free = alike[linear_sum_assignment(alike, maximize=True)].sum()
    if free < 2:
        return None
    in_order = np.zeros(alike.shape[1] + 1, int)  # the longest common subsequence, row by row
    for row in alike:
        in_order[1:] = np.maximum.accumulate(np.maximum(in_order[1:], in_order[:-1] + row))
    return bool(in_order[-1] < free)


def letters(chunk: str) -> str:
    return "".join(filter(str.isalnum, to_hiragana(chunk).lower()))
