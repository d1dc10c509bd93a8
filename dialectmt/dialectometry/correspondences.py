"""Sound correspondences: how a form departs from its item's reference form, and how often each dialect does that."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from rapidfuzz.distance import Levenshtein

from dialectmt.dialectometry.answers import Answers, Item
from dialectmt.dialectometry.segments import split_segments
from dialectmt.ragged import Floats

_EDGE = "#"
_MAX_SPAN = 2
_MIN_ITEMS = 3  # fewer is a fact about words, not about sounds
_MAX_CORRESPONDENCES = 600
_COGNATE_DISTANCE = 0.6

Change = tuple[tuple[str, ...], tuple[str, ...]]


@dataclass(frozen=True)
class Correspondence:
    label: str
    changed: Floats  # per dialect, in how many items it occurs
    chances: Floats  # per dialect, in how many it could have
    cases: list[tuple[int, int]]  # (item, form) indices


def reference_form(item: Item, from_speech: bool) -> str:
    """The standard chunk; for a word list, which has none, the most widespread answer."""
    return item.name if from_speech else item.forms[0]


def find_correspondences(answers: Answers) -> list[Correspondence]:
    cases: defaultdict[Change, list[tuple[int, int]]] = defaultdict(list)
    holders: defaultdict[tuple[str, ...], set[int]] = defaultdict(set)
    shares = [item.shares for item in answers.items]
    cognate_shares = np.zeros((len(answers.items), len(answers.names)))
    for index, item in enumerate(answers.items):
        reference = split_segments(reference_form(item, answers.from_speech))
        edged = (_EDGE, *reference, _EDGE)
        for start in range(len(edged)):
            for length in range(1, _MAX_SPAN + 2):
                holders[edged[start : start + length]].add(index)
        for column, form in enumerate(map(split_segments, item.forms)):
            if Levenshtein.normalized_distance(reference, form) <= _COGNATE_DISTANCE:
                cognate_shares[index] += shares[index][:, column]
                for change in dict.fromkeys(changes(reference, form)):
                    cases[change].append((index, column))
    spread = {change: len({index for index, _ in found}) for change, found in cases.items()}
    common = sorted((change for change in cases if spread[change] >= _MIN_ITEMS), key=lambda change: -spread[change])
    return [
        Correspondence(
            f"{''.join(before)} → {''.join(after).strip(_EDGE) or '∅'}",
            np.sum([shares[index][:, column] for index, column in cases[before, after]], axis=0),
            cognate_shares[sorted(holders[before])].sum(axis=0),
            cases[before, after],
        )
        for before, after in common[:_MAX_CORRESPONDENCES]
    ]


def rate_table(correspondences: list[Correspondence], dialects: int) -> tuple[Floats, Floats]:
    """Their occurrences and their chances: [correspondence, dialect]."""
    table = np.reshape([(found.changed, found.chances) for found in correspondences], (-1, 2, dialects))
    return table[:, 0], table[:, 1]


def changes(reference: list[str], form: list[str]) -> Iterator[Change]:
    """The short stretches that differ. An insertion takes the segment before it; `#` marks an edge of the word."""
    before, after = [_EDGE, *reference, _EDGE], [_EDGE, *form, _EDGE]
    for equal, group in groupby(Levenshtein.opcodes(before, after), key=lambda step: step.tag == "equal"):
        steps = list(group)
        start, end, new_start, new_end = steps[0].src_start, steps[-1].src_end, steps[0].dest_start, steps[-1].dest_end
        if equal:
            continue
        if start == end:
            start, new_start = start - 1, new_start - 1
        if 0 < end - start <= _MAX_SPAN and new_end - new_start <= _MAX_SPAN + 1:
            final = end == len(before) - 1
            yield tuple(before[start : end + final]), tuple(after[new_start:new_end])
