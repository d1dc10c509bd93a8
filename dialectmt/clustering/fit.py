"""What either method hands back, and the steps that they share."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from dialectmt.errors import UserError
from dialectmt.ragged import Floats, Ints

PLOT_AXES = 4


@dataclass
class Fit:
    clusters: Ints
    scores: Floats  # texts by clusters: the higher, the more typical
    points: Floats  # texts by PLOT_AXES; NaN for texts that were not learnt from
    description: str
    correspondences: list[tuple[str, str]] = field(default_factory=list)
    # The settings that were tried, each with the score that chose between them.
    trials: list[dict[str, object]] = field(default_factory=list)


def sample(texts: Sequence[str], most: int, characters: int, seed: int) -> list[str]:
    """Distinct texts, drawn at random up to a limit. The order of the input makes no difference."""
    distinct = sorted(set(texts))
    drawn = [distinct[index] for index in np.random.default_rng(seed).permutation(len(distinct))[:most]]
    return drawn[: int(np.searchsorted(np.cumsum([len(text) for text in drawn]), characters)) + 1]


def check_enough(distinct: int, k: int | None) -> None:
    if distinct < (k or 1):
        remedy = "Lower k, or give more text." if distinct else "Give text in words."
        raise UserError(f"Too little to cluster: {distinct} different texts with letters for k={k or 'auto'}. {remedy}")


def unit_rows(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-300)
    return scaled


def k_means(points: Floats, k: int, starts: int, seed: int) -> Ints:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # fewer distinct points than k
        clusters: Ints = KMeans(k, n_init=starts, random_state=seed).fit_predict(points)
    return clusters


def principal_axes(vectors: Floats, count: int) -> tuple[Floats, Floats]:
    """The mean, and features by the `count` axes of most variance. Axes past the number of features are zero."""
    from sklearn.utils.extmath import randomized_svd

    mean = vectors.mean(axis=0)
    axes = randomized_svd(vectors - mean, count, n_oversamples=30, n_iter=7, random_state=0)[2].T
    return mean, np.pad(axes, [(0, 0), (0, count - axes.shape[1])])


def sums_by(owners: Ints, values: Floats, count: int) -> Floats:
    """The rows of `values` added up for each of `count` owners."""
    members = csr_array((np.ones(len(owners)), (owners, np.arange(len(owners)))), shape=(count, len(owners)))
    sums: Floats = members @ values
    return sums
