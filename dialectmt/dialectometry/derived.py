"""Distances from three views of a run, whose errors differ: its words, its sounds, and its network's scores."""

import numpy as np

from dialectmt.dialectometry.answers import Answers
from dialectmt.dialectometry.correspondences import find_correspondences, rate_table
from dialectmt.dialectometry.distances import Distances, cosine_evidence, pool
from dialectmt.dialectometry.edit_distances import edit_evidence
from dialectmt.ragged import Floats

_VIEW_WEIGHT = 0.3  # of sounds and of scores each, beside 1 for words
_PRIOR_CHANCES = 3  # a dialect's rate of a correspondence starts from the overall rate, with this much weight
_HALF_TRUST = 10  # a correspondence with this many chances per dialect counts half


def derived_distances(answers: Answers, scores: Floats | None, costs: str) -> Distances:
    sums, weights = edit_evidence(answers, costs)
    typical = float(sums.sum() / weights.sum()) if sums.any() else 1.0
    # Two dialects with no chunk in common are typically far apart in words; the other views decide.
    unknown = weights.sum(axis=0) == 0
    sums[:, unknown], weights[:, unknown] = typical, 1
    views = {"their sound correspondences": _sound_profiles(answers), "the network's scores of common forms": scores}
    used = [f"the dialects' forms of {len(answers.items):,} standard chunks"]
    for name, view in views.items():
        if view is not None and np.ptp(view, axis=0).any():
            # The direction in which a dialect departs from the average suffers less from thin data than how far.
            evidence = cosine_evidence(view - view.mean(axis=0), len(sums))
            sums += evidence * (_VIEW_WEIGHT * typical / evidence.sum(axis=0).mean()) * weights.sum(axis=0)
            used.append(name)
    sums /= 1 + _VIEW_WEIGHT * (len(used) - 1)
    return pool(answers.names, sums, weights, f"Derived from the run: {'; '.join(used)}.")


def _sound_profiles(answers: Answers) -> Floats:
    """[dialect, correspondence]. The root of a rate varies alike whether the rate is high or low."""
    changed, chances = rate_table(find_correspondences(answers), len(answers.names))
    overall = changed.sum(axis=1, keepdims=True) / chances.sum(axis=1, keepdims=True)
    rates = (changed + _PRIOR_CHANCES * overall) / (chances + _PRIOR_CHANCES)
    usual = chances.mean(axis=1, keepdims=True)
    profiles: Floats = np.sqrt(rates * usual / (usual + _HALF_TRUST)).T
    return profiles
