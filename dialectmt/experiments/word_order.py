"""Whether a translation moves words. The aligner cannot say, since it keeps the order by design."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from scipy.optimize import linear_sum_assignment

from dialectmt.text.kana import to_hiragana

ALIKE = 0.7  # the share of their letters that two chunks must have in common to be taken for the same word
STEM = 3  # letters. Shorter words resemble each other by chance
TOGETHER, LEAST_DICE = 3, 0.4  # two stems that keep such company in a dialect's sentences translate each other

Sides = tuple[Sequence[str], Sequence[str]]


def find_reordered(sentences: Sequence[Sides]) -> list[bool | None]:
    """For each of one dialect's sentences, whether more chunks pair up in free order than in fixed order.

    None where fewer than two pair up at all.
    """
    worded = [(_words(source), _words(target)) for source, target in sentences]
    partners = _partners(worded)
    return [_is_reordered(*sides, partners) for sides in worded]


def letters(chunk: str) -> str:
    return "".join(filter(str.isalnum, to_hiragana(chunk).lower()))


def _words(chunks: Sequence[str]) -> list[str]:
    return [word for word in map(letters, chunks) if len(word) >= STEM]


def _partners(sentences: Sequence[Sides]) -> set[tuple[str, str]]:
    stems = [[{word[:STEM] for word in side} for side in sides] for sides in sentences]
    sources, targets = (Counter(stem for sides in stems for stem in sides[side]) for side in (0, 1))
    together = Counter(pair for source, target in stems for pair in product(source, target))
    return {
        (source, target)
        for (source, target), count in together.items()
        if count >= TOGETHER and 2 * count >= LEAST_DICE * (sources[source] + targets[target])
    }


def _is_reordered(source: Sequence[str], target: Sequence[str], partners: set[tuple[str, str]]) -> bool | None:
    if min(len(source), len(target)) < 2:
        return None
    paired = cdist(source, target, scorer=Indel.normalized_similarity, score_cutoff=ALIKE) > 0
    paired |= np.array([[(one[:STEM], other[:STEM]) in partners for other in target] for one in source])
    free = paired[linear_sum_assignment(paired, maximize=True)].sum()
    in_order = np.zeros(len(target) + 1, int)  # the longest common subsequence, row by row
    for row in paired:
        in_order[1:] = np.maximum.accumulate(np.maximum(in_order[1:], in_order[:-1] + row))
    return bool(in_order[-1] < free) if free >= 2 else None
