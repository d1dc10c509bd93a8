"""Decides which of the weighed spellings are sure enough to write."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container
from itertools import accumulate

from dialectmt.text.spelling.stems import Spelling

_CONFIDENCE = 0.7
_UNFAMILIAR_CONFIDENCE = 0.8  # the dictionary alone is surer than it should be
_WORTH_POOLING = 0.1
_SHORT_STEM = 3
_NEAR = 3


def choose_spellings(
    weights: dict[Spelling, float], garbled: list[float], chunks: list[str], familiar: Container[str]
) -> list[Spelling]:
    """Spellings in order, none overlapping.

    `garbled` is each kana's probability of being in no word, and `familiar` has the stems that the corpus writes.
    """
    likely = {spelling: weight for spelling, weight in weights.items() if weight > _WORTH_POOLING}
    bounds = [0, *accumulate(map(len, chunks))]
    by_edge: dict[int, list[Spelling]] = defaultdict(list)
    for spelling in likely:
        by_edge[spelling[0]].append(spelling)
        by_edge[spelling[1]].append(spelling)
    chosen: list[Spelling] = []
    for spelling in sorted(likely, key=lambda one: (one[0], -one[1], one[2])):
        start, end, stem = spelling
        if chosen and start < chosen[-1][1]:
            continue
        weight = likely[spelling] + sum(likely[one] for one in by_edge[start] + by_edge[end] if _is_part(spelling, one))
        if end - start <= _SHORT_STEM:
            # Any garble has pieces that happen to be short words.
            chunk = bisect_right(bounds, start)
            weight *= 1 - max(garbled[max(start - _NEAR, bounds[chunk - 1]) : min(end + _NEAR, bounds[chunk])])
        if weight > (_CONFIDENCE if stem in familiar else _UNFAMILIAR_CONFIDENCE):
            chosen.append(spelling)
    return chosen


def _is_part(part: Spelling, whole: Spelling) -> bool:
    """Whether a spelling begins or ends another: 交差点 as one word also speaks for 交差 and for 点."""
    begins = part[0] == whole[0] and part[1] < whole[1] and whole[2].startswith(part[2])
    ends = part[1] == whole[1] and part[0] > whole[0] and whole[2].endswith(part[2])
    return (begins or ends) and part[2] != whole[2]
