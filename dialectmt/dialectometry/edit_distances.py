"""Distances between dialects as the mean edit distance between their forms of the same item."""

from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from dialectmt.dialectometry.answers import Answers, Item
from dialectmt.dialectometry.distances import BLOCKS, Distances, pool
from dialectmt.dialectometry.segment_costs import SegmentCosts
from dialectmt.dialectometry.segments import Alphabet
from dialectmt.ragged import Floats


def edit_distances(answers: Answers, costs: str = "plain") -> Distances:
    unit = "standard chunks" if answers.from_speech else "items"
    learned = ", with segment costs learned by PMI" if costs == "pmi" else ""
    method = f"Mean edit distance by segments between the forms of {len(answers.items):,} {unit}{learned}."
    return pool(answers.names, *edit_evidence(answers, costs), method)


def edit_evidence(answers: Answers, costs: str) -> tuple[Floats, Floats]:
    """The weighted sums of the items' distances, and their weights: [block, pair]."""
    between = form_distances(answers.items, costs)
    first, second = np.triu_indices(len(answers.names), 1)
    sums, weights = np.zeros((2, min(BLOCKS, len(answers.items)) or BLOCKS, len(first)))
    for index, item in enumerate(answers.items):
        trust = answers.trust(item)
        weight = trust[first] * trust[second]
        sums[index % BLOCKS] += weight * energy_distances(item.shares, between(item.forms))[first, second]
        weights[index % BLOCKS] += weight
    return sums, weights


def form_distances(items: Sequence[Item], costs: str) -> Callable[[Sequence[str]], Floats]:
    """The function that gives the distances, from 0 to 1, among the forms of an item."""
    if costs == "pmi":
        return SegmentCosts(items).between
    alphabet = Alphabet()

    def between(forms: Sequence[str]) -> Floats:
        encoded = [alphabet.encode(form) for form in forms]
        return np.asarray(cdist(encoded, encoded, scorer=Levenshtein.normalized_distance, dtype=np.float64))

    return between


def energy_distances(shares: Floats, between_forms: Floats) -> Floats:
    """The expected distance between two dialects' answers, less the variation within each.

    With one answer each this is their edit distance; dialects that mix the same forms alike are at 0.
    """
    expected = shares @ between_forms @ shares.T
    within = expected.diagonal()
    distances: Floats = (expected - (within[:, None] + within) / 2).clip(min=0)
    return distances
